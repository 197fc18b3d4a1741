/** An encrypted profile: the text of a plain one under AES-256-GCM, with a key from scrypt. */
import { createCipheriv, createDecipheriv, randomBytes, scrypt } from 'node:crypto';
import type { AsyncEntry } from '@napi-rs/keyring';
import * as z from 'zod';
import { loadUnbundled } from '../shared/packages.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { KEYCHAIN_MS } from '../shared/time-limits.ts';
import { abortable } from '../shared/waiting.ts';

export const ENCRYPTED_VERSION = 3;
/** One of the costs that OWASP recommends. The version fixes it, so no file can ask for another. */
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 2 ** 20 };
const CIPHER = 'aes-256-gcm';

const envelope = z.object({
  version: z.literal(ENCRYPTED_VERSION),
  /** Where the key comes from. */
  key: z.enum(['variable', 'keychain']),
  salt: z.hex().length(32),
  iv: z.hex().length(24),
  tag: z.hex().length(32),
  data: z.string(),
});
type Header = Pick<z.output<typeof envelope>, 'key' | 'salt'>;

interface KeySources {
  /** The value of TABWARDEN_PROFILE_KEY. */
  variable?: string;
  keychain?: boolean;
}

/** A key that is missing or does not fit. Its message continues "The profile's file …". */
export class KeyError extends Error {
  constructor(
    state: string,
    readonly remedy: string,
  ) {
    super(state);
  }
}

/** Named by the salt, so a profile keeps its key when it is moved, and no other profile can replace it. */
const accountOf = (salt: string): string => `profile-${salt}`;
const authenticated = ({ key, salt }: Header): Buffer => Buffer.from(`${ENCRYPTED_VERSION} ${key} ${salt}`);

/** That is Keychain on macOS, Credential Manager on Windows, and Secret Service on Linux. */
async function inKeychain<T>(salt: string, use: (entry: AsyncEntry) => Promise<T>): Promise<T> {
  try {
    const { AsyncEntry } = loadUnbundled<typeof import('@napi-rs/keyring')>('@napi-rs/keyring');
    // Left to choose, it would fall back on the kernel's keyring, which forgets its keys at a restart.
    const entry = new AsyncEntry('tabwarden', accountOf(salt), { linux: { store: 'secret-service' } });
    return await abortable(use(entry), AbortSignal.timeout(KEYCHAIN_MS));
  } catch (error) {
    throw new TabwardenError(
      'storage_failed',
      `--encrypt-profile needs the system's keychain, which cannot be used (${causeOf(error)}). The profile was left as it is. Unlock the keychain; on a machine without one, set TABWARDEN_PROFILE_KEY instead.`,
    );
  }
}

function derive(secret: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(secret.normalize(), Buffer.from(salt, 'hex'), 32, COST, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

function parseEnvelope(json: unknown): z.output<typeof envelope> {
  const { data } = envelope.safeParse(json);
  if (!data) throw new Error('its encryption header is incomplete');
  return data;
}

/** Encrypts and decrypts one profile. Getting the key is slow, so that is done apart, and once. */
export class ProfileCipher {
  private current: (Header & { bytes: Buffer }) | undefined;

  constructor(private readonly sources: KeySources) {}

  /** Whether the profile is to be written encrypted. */
  get wanted(): boolean {
    return Boolean(this.sources.variable || this.sources.keychain);
  }

  /** Gets the key of this file, for `decrypt`. */
  async unlock(json: unknown): Promise<void> {
    const { key, salt } = parseEnvelope(json);
    if (this.current?.salt === salt) return;
    this.current = { key, salt, bytes: await derive(await this.secretFor({ key, salt }), salt) };
  }

  decrypt(json: unknown): string {
    const file = parseEnvelope(json);
    if (this.current?.salt !== file.salt) throw new KeyError('has just been encrypted', 'Try again');
    const decipher = createDecipheriv(CIPHER, this.current.bytes, Buffer.from(file.iv, 'hex'));
    decipher.setAAD(authenticated(file)).setAuthTag(Buffer.from(file.tag, 'hex'));
    try {
      return Buffer.concat([decipher.update(file.data, 'base64'), decipher.final()]).toString();
    } catch {
      const source = file.key === 'variable' ? 'TABWARDEN_PROFILE_KEY' : "the keychain's key";
      throw new KeyError(
        `cannot be decrypted with ${source} (the key is wrong, or the file is damaged)`,
        'Give the key that it was encrypted with',
      );
    }
  }

  /** The file's JSON, in parts as it is given. */
  async *encrypt(parts: Iterable<string>): AsyncGenerator<string> {
    this.current ??= await this.createKey();
    const { bytes, ...header } = this.current;
    const iv = randomBytes(12);
    const cipher = createCipheriv(CIPHER, bytes, iv).setAAD(authenticated(header));
    const head = JSON.stringify({ version: ENCRYPTED_VERSION, ...header, iv: iv.toString('hex') });
    yield `${head.slice(0, -1)},"data":"`;
    for (const part of parts) yield cipher.update(part, 'utf8', 'base64');
    yield `${cipher.final('base64')}","tag":"${cipher.getAuthTag().toString('hex')}"}`;
  }

  private async secretFor({ key, salt }: Header): Promise<string> {
    const { variable, keychain } = this.sources;
    if (key === 'variable') {
      if (variable) return variable;
      throw new KeyError('is encrypted', 'Set TABWARDEN_PROFILE_KEY to its key');
    }
    if (!keychain)
      throw new KeyError("is encrypted with a key in the system's keychain", 'Add --encrypt-profile');
    const kept = await inKeychain(salt, (entry) => entry.getPassword());
    if (kept) return kept;
    throw new KeyError(
      `is encrypted with the key ${accountOf(salt)}, which this keychain does not hold`,
      'Open it as the user and on the machine that encrypted it',
    );
  }

  /** A key for the keychain is stored there before any file depends on it. */
  private async createKey(): Promise<Header & { bytes: Buffer }> {
    const { variable } = this.sources;
    const salt = randomBytes(16).toString('hex');
    const secret = variable || randomBytes(32).toString('base64');
    if (!variable) {
      await inKeychain(salt, async (entry) => {
        await entry.setPassword(secret);
        // A profile under a key that was not kept would be lost.
        if ((await entry.getPassword()) !== secret) throw new Error('it did not keep the key');
      });
    }
    return { key: variable ? 'variable' : 'keychain', salt, bytes: await derive(secret, salt) };
  }
}
