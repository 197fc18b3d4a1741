/** What a browser says of its own settings. It knows, wherever a policy came from: a file, the registry or a cloud. */
import type { Attached, CdpConnection } from './connection.ts';

interface Preference {
  value: unknown;
  /** A policy has set it. */
  managed: boolean;
}

/** By a name such as `net.quic_allowed`. Nothing if this browser has no such preference. */
export type Preferences = (name: string) => Preference | undefined;

interface Branch {
  [name: string]: Branch | undefined;
}

const TEXT_ONCE_LOADED = `new Promise((loaded) => document.readyState === 'complete' ? loaded() : onload = loaded)
  .then(() => document.querySelector('pre').textContent)`;

/**
 * False if the browser's statistics show that it has no policy, which it tells without starting a renderer.
 * The headless shell reads no policies, and has no such statistics at all.
 */
export async function mayHavePolicies(connection: CdpConnection): Promise<boolean> {
  const { histograms } = await connection.call<{ histograms: { name: string }[] }>('Browser.getHistograms', {
    query: 'Enterprise.',
  });
  const has = (pattern: RegExp): boolean => histograms.some(({ name }) => pattern.test(name));
  return has(/\.(With)?Policies$/) || (histograms.length > 0 && !has(/\.WithoutPolicies$/));
}

/** Reads them from a page of the browser's own. Rejects if the browser opens no tab, or lets no program attach to one. */
export async function readPreferences(connection: CdpConnection): Promise<Preferences> {
  const { targetId } = await connection.call<{ targetId: string }>('Target.createTarget', {
    url: 'about:blank',
    background: true,
  });
  const { sessionId } = await connection.call<Attached>('Target.attachToTarget', { targetId, flatten: true });
  await connection.call('Page.navigate', { url: 'chrome://prefs-internals' }, sessionId);
  const { result } = await connection.call<{ result: { value?: string } }>(
    'Runtime.evaluate',
    { expression: TEXT_ONCE_LOADED, awaitPromise: true },
    sessionId,
  );
  await connection.call('Target.closeTarget', { targetId });
  if (!result.value) throw new Error('it does not show chrome://prefs-internals');
  const tree: Branch = JSON.parse(result.value);
  return (name) => {
    const leaf = name.split('.').reduce<Branch | undefined>((branch, part) => branch?.[part], tree);
    return leaf && { value: leaf.value, managed: String(leaf.metadata).split(',').includes('managed') };
  };
}
