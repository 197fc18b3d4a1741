import type { Browser } from 'playwright-core';
import type { Settings } from '../config/settings.ts';
import { causeOf, TabwardenError } from '../result.ts';
import { Guard } from './guard/guard.ts';
import { launchBrowser } from './launch.ts';
import { Link, type Wire } from './link.ts';
import { type StorageEditor, storageEditor } from './local-storage.ts';
import { loadChromium } from './playwright.ts';
import { connectBrowser } from './remote/connect.ts';
import { proveGuards, readOnlyGap } from './remote/probe.ts';
import type { Route } from './remote/relay.ts';
import { createRunFolder, removeLeftovers, removeRunFolder } from './run-folder.ts';
import { tune } from './tuning.ts';

/** One life of a browser, from its start to its stop or crash. */
export interface Run {
  browser: Browser;
  link: Link;
  guard: Guard;
  editStorage: StorageEditor;
  /** Present when the browser is remote. */
  route: Route | undefined;
  /** Why this browser cannot hold a read-only context. */
  readOnlyGap?: TabwardenError;
  /** Whether its end was asked for. */
  stopped: boolean;
  stop(): Promise<void>;
}

const START_MS = 30_000;

export async function startRun(
  settings: Settings,
  log: (event: string, fields: object) => void,
): Promise<Run> {
  const folder = await createRunFolder();
  const { wire, route } = await reachBrowser(settings, folder).catch(async (error) => {
    await removeRunFolder(folder);
    throw error;
  });
  const link = new Link(wire);
  const guard = new Guard(link);
  tune(link);
  const tidied = Promise.all([removeLeftovers(), link.closed.then(() => removeRunFolder(folder))]);
  async function end(): Promise<void> {
    await link.close();
    await tidied;
  }

  try {
    const browser = await loadChromium().connectOverCDP(link.transport, {
      artifactsDir: folder,
      noDefaults: true,
      timeout: START_MS,
    });
    const run: Run = {
      browser,
      link,
      guard,
      editStorage: storageEditor(link),
      route,
      stopped: false,
      stop() {
        run.stopped = true;
        return end();
      },
    };
    if (route) {
      [, run.readOnlyGap] = await Promise.all([proveGuards(run), readOnlyGap(run)]);
      if (settings.readOnly && run.readOnlyGap) throw run.readOnlyGap;
    }
    log('browser_started', { version: browser.version() });
    void link.closed.then(() => log(run.stopped ? 'browser_stopped' : 'browser_crashed', {}));
    return run;
  } catch (error) {
    const cause = link.open ? error : await link.closed;
    await end();
    if (cause instanceof TabwardenError) throw cause;
    throw new TabwardenError(
      'browser_crashed',
      `The browser did not get ready (${causeOf(cause)}). Try again.`,
    );
  }
}

async function reachBrowser(settings: Settings, folder: string): Promise<{ wire: Wire; route?: Route }> {
  if (settings.browserEndpoint) return connectBrowser(settings.browserEndpoint);
  return { wire: await launchBrowser(settings, folder) };
}
