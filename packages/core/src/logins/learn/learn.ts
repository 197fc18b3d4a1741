import type { Policy } from '@tabwarden/policy';
import type { Page } from 'playwright-core';
import { createBrowserHost } from '../../browser/context/host.ts';
import type { Settings } from '../../config/settings.ts';
import { LEARN_BUSY_MS, LEARN_QUIET_MS } from '../../shared/time-limits.ts';
import { abortable, until, within } from '../../shared/waiting.ts';
import { openWindow } from '../open-window.ts';
import { Profile } from '../profile.ts';
import { StorageCache } from '../storage-cache.ts';
import { readStorageState } from '../storage-state.ts';
import type { LoginOptions } from '../window.ts';
import { type OriginUse, Traffic } from './traffic.ts';

const SCROLL_THROUGH = `(async () => {
  for (let screen = 0; screen < 30 && scrollY + innerHeight < document.documentElement.scrollHeight; screen++) {
    scrollBy({ top: innerHeight, behavior: 'instant' });
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
})()`;

/** With nobody to use the page, it is left to load, and scrolled through for what it loads late. */
async function letLoad(page: Page, traffic: Traffic, settings: Settings): Promise<void> {
  const quiet = (): Promise<boolean> =>
    until(() => traffic.quietMs >= LEARN_QUIET_MS || page.isClosed(), LEARN_BUSY_MS);
  await page.waitForLoadState('load', { timeout: settings.navigationTimeout * 1000 }).catch(() => {});
  await quiet();
  await within(page.evaluate(SCROLL_THROUGH), LEARN_BUSY_MS, null).catch(() => {});
  await quiet();
}

/** Opens a site, in a window unless `headless` is set, and tells what it did with each origin. */
export async function watchSite(
  settings: Settings,
  policy: Policy,
  url: string,
  { signal, onMessage }: LoginOptions,
): Promise<Map<string, OriginUse>> {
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
    await guarded.intercept(traffic);
    if (headless) guarded.context.on('dialog', (dialog) => dialog.dismiss().catch(() => {}));
    const cache = new StorageCache(guarded);
    await cache.load(saved || new Map());
    const used = openWindow(guarded, cache, url).then(({ page, closed }) => {
      if (headless) return letLoad(page, traffic, settings);
      onMessage?.('Use the site as the agent will, then close the window.');
      return closed;
    });
    await abortable(used, signal).catch((error) => signal?.aborted || Promise.reject(error));
    await guarded.close();
  } finally {
    await host.close();
  }
  return traffic.origins;
}
