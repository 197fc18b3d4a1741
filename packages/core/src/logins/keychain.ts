/** Profile keys in the system's keychain: Keychain on macOS, Credential Manager on Windows, Secret Service on Linux. */
import type { AsyncEntry } from '@napi-rs/keyring';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { abortable } from '../shared/waiting.ts';

/** A locked keychain may ask a person for its password. */
const PATIENCE_MS = 30_000;

async function withEntry<T>(account: string, use: (entry: AsyncEntry) => Promise<T>): Promise<T> {
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Left to choose, it would fall back on the kernel's keyring, which forgets its keys at a restart.
    const entry = new AsyncEntry('tabwarden', account, { linux: { store: 'secret-service' } });
    return await abortable(use(entry), AbortSignal.timeout(PATIENCE_MS));
  } catch (error) {
    throw new TabwardenError(
      'storage_failed',
      `--encrypt-profile needs the system's keychain, which cannot be used (${causeOf(error)}). The profile was left as it is. Unlock the keychain; on a machine without one, set TABWARDEN_PROFILE_KEY instead.`,
    );
  }
}

export async function readKey(account: string): Promise<string | undefined> {
  return (await withEntry(account, (entry) => entry.getPassword())) ?? undefined;
}

export function storeKey(account: string, key: string): Promise<void> {
  return withEntry(account, async (entry) => {
    await entry.setPassword(key);
    // A profile under a key that was not kept would be lost.
    if ((await entry.getPassword()) !== key) throw new Error('it did not keep the key');
  });
}
