import { unescape as percentDecode } from 'node:querystring';
import { TOTP } from 'otpauth';

/** Shorter ones are a code or a recovery code, given by mistake. The shortest seeds in use have 80 bits. */
const SHORTEST_SEED_BYTES = 10;

const NO_SEED =
  'Give the setup key that the site shows beside its QR code (16 or more of A-Z and 2-7), or the otpauth://totp/ URL inside that code.';

/** The parameters that decide the code, and the values that each may have. */
const PARAMETERS = {
  algorithm: [/^SHA-?(1|224|256|384|512)$/i, 'SHA1, SHA224, SHA256, SHA384 or SHA512'],
  digits: [/^([1-9]|10)$/, 'a number from 1 to 10'],
  period: [/^[1-9]\d{0,5}$/, 'a number of seconds'],
} as const;

function totpOf(secret: string, options: ConstructorParameters<typeof TOTP>[0] = {}): TOTP | undefined {
  const base32 = secret.replace(/[\s+-]/g, '');
  if (!/^[a-z2-7]+=*$/i.test(base32)) return undefined;
  const totp = new TOTP({ ...options, secret: base32 });
  return totp.secret.bytes.length >= SHORTEST_SEED_BYTES ? totp : undefined;
}

/** Sites put `&`, `?`, `#` and `%` into labels and issuers as they are, so only the parameters that count are looked for. */
function fromUrl(url: string): TOTP | string {
  if (/^otpauth-migration:/i.test(url))
    return `That URL is an authenticator's export of accounts. ${NO_SEED}`;
  const given = new Map<string, string>();
  const wanted = /[?&](?:amp;)?(secret|algorithm|digits|period|encoder)=([^?&#]+)/gi;
  for (const [, key = '', written = ''] of url.matchAll(wanted)) {
    const [name, value] = [key.toLowerCase(), percentDecode(written).trim()];
    if ((given.get(name) ?? value) !== value) return `Its URL has two values for ${name}. Keep one.`;
    given.set(name, value);
  }
  if (!/^[\w-]+:\/\/totp[/?]/i.test(url) || given.has('encoder'))
    return "Its URL is for another kind of code, such as HOTP or Steam's. Only otpauth://totp/ works.";
  for (const [name, [pattern, allowed]] of Object.entries(PARAMETERS)) {
    const value = given.get(name);
    if (value !== undefined && !pattern.test(value)) return `In its URL, ${name} must be ${allowed}.`;
  }
  const { secret = '', algorithm = 'SHA1', digits = 6, period = 30 } = Object.fromEntries(given);
  return (
    totpOf(secret, { algorithm, digits: Number(digits), period: Number(period) }) ??
    'Its URL needs secret= with 16 or more of A-Z and 2-7. In a shell, put quotes around the URL.'
  );
}

/**
 * Reads a seed as sites show it: base32 in any letter case and grouping, or the `otpauth:` URL of a QR code.
 * Otherwise it says what is wrong, and quotes none of it.
 */
export function readTotp(text: string): TOTP | string {
  const seed = text.trim();
  return /^(apple-)?otpauth(-migration)?:/i.test(seed) ? fromUrl(seed) : (totpOf(seed) ?? NO_SEED);
}

export function parseTotp(text: string): TOTP | undefined {
  const totp = readTotp(text);
  return typeof totp === 'string' ? undefined : totp;
}
