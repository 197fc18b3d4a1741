import type { CDPSession, Page } from 'playwright-core';

async function runInProcess(cdp: CDPSession, source: string): Promise<void> {
  const { identifier } = await cdp.send('Page.addScriptToEvaluateOnNewDocument', {
    source,
    runImmediately: true,
  });
  cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(() => {});
}

/**
 * Runs a script in the own world of every document of a page, hidden and cross-site ones too. Playwright's
 * `evaluate` would count as a user's gesture, which lets an advertisement's frame open windows or leave the page.
 */
export async function runInEveryDocument(page: Page, main: CDPSession, source: string): Promise<void> {
  const children = page.frames().filter((frame) => frame.parentFrame());
  await Promise.allSettled([
    runInProcess(main, source),
    ...children.map(async (frame) => {
      // Playwright refuses a session for a frame that shares its parent's process, and so its parent's run.
      const cdp = await page.context().newCDPSession(frame);
      await runInProcess(cdp, source).finally(() => void cdp.detach().catch(() => {}));
    }),
  ]);
}
