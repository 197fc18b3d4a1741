import type { CDPSession, Disposable, Page } from 'playwright-core';

/** Runs a script in each document of one process, and in those to come until the returned function is called. */
function runInProcess(cdp: CDPSession, source: string): { ran: Promise<unknown>; stop(): void } {
  const ran = cdp.send('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately: true });
  const stop = (): void =>
    void ran.then((script) => cdp.send('Page.removeScriptToEvaluateOnNewDocument', script)).catch(() => {});
  return { ran: ran.catch(() => {}), stop };
}

async function runOnce(cdp: CDPSession, source: string): Promise<void> {
  const { ran, stop } = runInProcess(cdp, source);
  stop();
  await ran;
}

function runInOtherProcesses(page: Page, source: string): Promise<unknown> {
  const children = page.frames().filter((frame) => frame.parentFrame());
  return Promise.allSettled(
    children.map(async (frame) => {
      // Playwright refuses a session for a frame that shares its parent's process, and so its parent's run.
      const cdp = await page.context().newCDPSession(frame);
      await runOnce(cdp, source).finally(() => void cdp.detach().catch(() => {}));
    }),
  );
}

export interface Spread {
  /** Resolves once it has run in the documents that there are. */
  started: Promise<unknown>;
  /** Stops it, and runs a last script in the documents that there are. */
  end(source: string): Promise<unknown>;
}

/**
 * Runs a script in the own world of every document of a page: hidden ones, cross-site ones and those to come.
 * Playwright's `evaluate` would count as a user's gesture, which lets an advertisement's frame open windows or
 * leave the page.
 */
export function runInEveryDocument(page: Page, main: CDPSession, source: string): Spread {
  const own = runInProcess(main, source);
  let later: Promise<Disposable | undefined> | undefined;
  // Only Playwright reaches a new process before its scripts do. A frame is attached before it moves to one.
  const reachNewProcesses = (): unknown => (later ??= page.addInitScript(source).catch(() => undefined));
  page.on('frameattached', reachNewProcesses);
  const hasFrames = page.frames().length > 1;
  return {
    started: Promise.all([own.ran, hasFrames && reachNewProcesses(), runInOtherProcesses(page, source)]),
    async end(last) {
      page.off('frameattached', reachNewProcesses);
      own.stop();
      await own.ran;
      if (later) await (await later)?.dispose().catch(() => {});
      else return void main.send('Runtime.evaluate', { expression: last }).catch(() => {});
      return Promise.all([runOnce(main, last), runInOtherProcesses(page, last)]);
    },
  };
}
