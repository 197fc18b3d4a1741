import type { Policy } from '@tabwarden/policy';
import type { Browser } from 'playwright-core';
import type { Settings } from '../config/settings.ts';
import { causeOf, TabwardenError } from '../result.ts';
import { Guard } from './guard/guard.ts';
import { launchBrowser } from './launch.ts';
import { Link } from './link.ts';
import { createRunFolder, removeLeftovers, removeRunFolder } from './run-folder.ts';

/** One life of a browser, from its start to its stop or crash. */
export interface Run {
  browser: Browser;
  link: Link;
  guard: Guard;
  /** Whether its end was asked for. */
  stopped: boolean;
  stop(): Promise<void>;
}

const START_MS = 30_000;

export async function startRun(
  settings: Settings,
  policy: Policy,
  log: (event: string, fields: object) => void,
): Promise<Run> {
  if (settings.browserEndpoint)
    throw new TabwardenError('invalid_setting', 'The policy cannot be enforced in a remote browser.');
  const folder = await createRunFolder();
  const wire = await launchBrowser(settings, folder).catch(async (error) => {
    await removeRunFolder(folder);
    throw error;
  });
  const link = new Link(wire);
  const guard = new Guard(link, policy);
  const swept = removeLeftovers();
  const ended = link.closed.then(() => removeRunFolder(folder));
  const stop = async (): Promise<void> => {
    await link.close();
    await Promise.all([ended, swept]);
  };

  try {
    const { chromium } = await import('playwright-core');
    const browser = await chromium.connectOverCDP(link.transport, {
      artifactsDir: folder,
      noDefaults: true,
      timeout: START_MS,
    });
    log('browser_started', { version: browser.version() });
    const run: Run = {
      browser,
      link,
      guard,
      stopped: false,
      stop() {
        run.stopped = true;
        return stop();
      },
    };
    void link.closed.then(() => log(run.stopped ? 'browser_stopped' : 'browser_crashed', {}));
    return run;
  } catch (error) {
    const cause = link.open ? error : await link.closed;
    await stop();
    if (cause instanceof TabwardenError) throw cause;
    throw new TabwardenError(
      'browser_crashed',
      `The browser did not answer after its start (${causeOf(cause)}). Try again.`,
    );
  }
}
