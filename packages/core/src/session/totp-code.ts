import { setTimeout as delay } from 'node:timers/promises';
import type { TOTP } from 'otpauth';

/** A code with less time than this may run out before the form is sent. */
const LAST_SECONDS = 5;

/** Waits for the next code if the current one is in its last seconds. */
export async function untilFresh(totp: TOTP, signal: AbortSignal): Promise<void> {
  const margin = Math.min(LAST_SECONDS, totp.period / 2) * 1000;
  // A timer may fire a moment early, so the clock is read again.
  while (totp.remaining() < margin)
    await delay(totp.remaining(), undefined, { signal }).catch(() => signal.throwIfAborted());
}

/** The seed as sites show it: whole, and in groups of four. */
export function spellingsOfSeed({ secret: { base32 } }: TOTP): string[] {
  return [base32, base32.replace(/.{4}(?=.)/g, '$& ')];
}
