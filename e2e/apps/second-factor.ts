import { createHmac } from 'node:crypto';
import type { Login } from './app.ts';

const STEP_MS = 30_000;

/** The code that an authenticator app shows (RFC 6238). */
function codeAt(seed: string, time: number): string {
  const bits = [...seed].map((letter) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'),
  );
  const key = Buffer.from((bits.join('').match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(time / STEP_MS)));
  const digest = createHmac('sha1', key).update(counter).digest();
  return String((digest.readUInt32BE(digest.readUInt8(19) & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

/** Switches a Gitea user's second factor on through its pages, as it has no API for that. Gives their phone. */
export async function enrolSecondFactor(
  origin: string,
  { username, password }: Login,
): Promise<() => string> {
  const cookies = new Map<string, string>();
  async function ask(path: string, form?: Record<string, string>): Promise<string> {
    const response = await fetch(origin + path, {
      redirect: 'manual',
      headers: { cookie: [...cookies].map((cookie) => cookie.join('=')).join('; ') },
      ...(form && {
        method: 'POST',
        body: new URLSearchParams({ ...form, _csrf: cookies.get('_csrf') ?? '' }),
      }),
    });
    for (const cookie of response.headers.getSetCookie()) {
      const [name = '', value = ''] = cookie.split(/[=;]/);
      cookies.set(name, value);
    }
    return response.text();
  }
  const ENROL = '/user/settings/security/two_factor/enroll';
  await ask('/user/login', { user_name: username, password });
  const seed = /\b[A-Z2-7]{32,}\b/.exec((await ask(ENROL)).replace(/data:image[^"]*/g, ''))?.[0];
  if (!seed) throw new Error('Gitea showed no seed for a second factor.');
  await ask(ENROL, { passcode: codeAt(seed, Date.now()) });
  // A code counts once, and the next one is already accepted.
  return () => codeAt(seed, Date.now() + STEP_MS);
}
