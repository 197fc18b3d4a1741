import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { createPolicy, type Policy } from '@tabwarden/policy';
import type { Page } from 'playwright-core';
import { createBrowserHost } from '../../browser/context/host.ts';
import { policyOf } from '../../browser/context/network.ts';
import type { Settings } from '../../config/settings.ts';
import { type Result, TabwardenError, toFailure } from '../../shared/result.ts';
import { withScheme } from '../../shared/url.ts';
import { within } from '../../shared/waiting.ts';
import { openWindow } from '../open-window.ts';
import { Profile } from '../profile.ts';
import { StorageCache } from '../storage-cache.ts';
import { readStorageState } from '../storage-state.ts';
import type { LoginOptions } from '../window.ts';
import { allowlistFor, type Learned } from './allowlist.ts';
import { Traffic } from './traffic.ts';

const LOOPBACK = ['127.0.0.0/8', '::1'];
const LOCAL_NETWORKS = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7'];
const QUIET_MS = 1500;
/** A page that polls or streams is never quiet. */
const BUSY_MS = 10_000;
const SCROLL_THROUGH = `(async () => {
  for (let screen = 0; screen < 30 && scrollY + innerHeight < document.documentElement.scrollHeight; screen++) {
    scrollBy({ top: innerHeight, behavior: 'instant' });
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
})()`;

/** Any public https host. A URL that is itself http, loopback or a local address opens others of its kind. */
function policyForLearning(settings: Settings, url: string): Policy {
  const isOpenWith = (allowAddresses: string[]): boolean =>
    createPolicy({ allowHttp: true, allowAddresses }).checkUrl(url).allowed;
  const ownKind = [[], LOOPBACK, LOCAL_NETWORKS].find(isOpenWith) ?? [];
  return policyOf(settings, {
    allowHosts: [...settings.allowHosts, '*'],
    allowHttp: settings.allowHttp || /^http:/i.test(url),
    allowAddresses: [...settings.allowAddresses, ...ownKind],
  });
}

/** With nobody to use the page, it is left to load, and scrolled through for what it loads late. */
async function letLoad(page: Page, traffic: Traffic, settings: Settings): Promise<void> {
  async function quiet(): Promise<void> {
    const end = Date.now() + BUSY_MS;
    while (traffic.quietMs < QUIET_MS && Date.now() < end && !page.isClosed()) await delay(100);
  }
  await page.waitForLoadState('load', { timeout: settings.navigationTimeout * 1000 }).catch(() => {});
  await quiet();
  await within(page.evaluate(SCROLL_THROUGH), BUSY_MS, null).catch(() => {});
  await quiet();
}

async function watchSite(
  settings: Settings,
  url: string,
  { signal, onMessage }: LoginOptions,
): Promise<Learned> {
  const policy = policyForLearning(settings, url);
  const decision = await policy.check(url);
  if (!decision.allowed) throw new TabwardenError(decision.code, decision.reason);
  const { storageState, profile, headless } = settings;
  const saved = await (storageState
    ? readStorageState(storageState)
    : profile && new Profile(profile, settings).open());

  const traffic = new Traffic();
  // The guard asks this of a tab's own navigations, and of nothing else.
  const check: Policy['check'] = (visit, use) => {
    traffic.onVisit(visit);
    return policy.check(visit, use);
  };
  const host = createBrowserHost({
    settings: { ...settings, forPerson: !headless },
    policy: { ...policy, check },
    log: () => {},
  });
  try {
    const guarded = await host.openContext({
      readOnly: false,
      onTunnel: (origin) => traffic.onTunnel(origin),
      ...(!headless && { viewport: null }),
    });
    await guarded.tap(traffic);
    if (headless) guarded.context.on('dialog', (dialog) => dialog.dismiss().catch(() => {}));
    const cache = new StorageCache(guarded);
    await cache.load(saved || new Map());
    const stopped = signal && (signal.aborted ? Promise.resolve() : once(signal, 'abort'));
    const used = openWindow(guarded, cache, decision.url).then(({ page, closed }) => {
      if (headless) return letLoad(page, traffic, settings);
      onMessage?.('Use the site as the agent will, then close the window.');
      return closed;
    });
    await Promise.race(stopped ? [used, stopped] : [used]);
    await guarded.close();
  } finally {
    await host.close();
  }
  const learned = await allowlistFor(traffic.origins, settings, policy);
  if (learned.settings.allowHosts.length > 0) return learned;
  throw new TabwardenError('aborted', 'It was stopped before a page had opened. Run it again.');
}

/**
 * Opens a site, in a window unless `headless` is set, and gives the settings with the hosts that it needed.
 *
 * @example
 * const { settings, left_out } = await learnHosts(resolveSettings(), 'https://portal.example.com');
 */
export function learnHosts(
  settings: Settings,
  url: string,
  options: LoginOptions = {},
): Promise<Result<Learned>> {
  return watchSite(settings, withScheme(url.trim()), options).then(
    (learned) => ({ ok: true, ...learned, content_trusted: false }),
    toFailure,
  );
}
