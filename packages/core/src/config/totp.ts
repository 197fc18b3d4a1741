import { TOTP, URI } from 'otpauth';

/** Shorter ones are a code or a recovery code, given by mistake. The shortest seeds in use have 80 bits. */
const SHORTEST_SEED_BYTES = 10;

/**
 * Reads a seed as sites show it: base32 in any letter case and grouping, or the `otpauth:` URL of a QR code.
 * Nothing if it is neither. The library's own message would quote the seed.
 */
export function parseTotp(text: string): TOTP | undefined {
  try {
    const seed = text.trim();
    const otp = /^otpauth:/i.test(seed) ? URI.parse(seed) : new TOTP({ secret: seed.replace(/[\s-]/g, '') });
    return otp instanceof TOTP && otp.secret.bytes.length >= SHORTEST_SEED_BYTES ? otp : undefined;
  } catch {
    return undefined;
  }
}
