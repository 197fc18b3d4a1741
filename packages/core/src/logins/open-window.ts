import type { Page } from 'playwright-core';
import { PageStorage } from '../browser/cdp/page-storage.ts';
import { netErrorOf } from '../browser/cdp/playwright.ts';
import type { GuardedContext } from '../browser/context/host.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import type { StorageCache } from './storage-cache.ts';

/** Shows `url` in a tab that a person may drive. `closed` resolves when they have closed the last tab. */
export async function openWindow(
  guarded: GuardedContext,
  cache: StorageCache,
  url: string,
): Promise<{ page: Page; closed: Promise<unknown> }> {
  const { context } = guarded;
  const watch = async (page: Page): Promise<void> => cache.watch(page, await PageStorage.of(page));
  // With no listener, Playwright would dismiss dialogs before the person saw them.
  context.on('dialog', () => {});
  const first = await context.newPage();
  await watch(first);
  const closed = new Promise<unknown>((resolve) => {
    const endWithLast = (page: Page): unknown =>
      page.on('close', () => context.pages().length === 0 && resolve(page));
    endWithLast(first);
    context.on('page', (page) => {
      endWithLast(page);
      watch(page).catch(() => {});
    });
    context.on('close', resolve);
  });
  await first.goto(url, { waitUntil: 'commit' }).catch((error) => {
    // A refused redirect or an HTTP password prompt is the person's to deal with; so is a window closed early.
    const failure = guarded.failureOf(url);
    if (failure) throw failure;
    const netError = netErrorOf(error);
    if (netError && netError !== 'ERR_ABORTED' && netError !== 'ERR_INVALID_AUTH_CREDENTIALS')
      throw new TabwardenError('navigation_failed', `${causeOf(error)}. Check the URL.`);
  });
  return { page: first, closed };
}
