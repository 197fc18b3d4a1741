import type { Browser } from 'playwright-core';
import type { Settings } from '../../config/settings.ts';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { CdpConnection, type CdpTransport } from '../cdp/connection.ts';
import { type StorageEditor, storageEditor } from '../cdp/local-storage.ts';
import { loadChromium } from '../cdp/playwright.ts';
import { tune } from '../cdp/tuning.ts';
import { Guard } from '../guard/guard.ts';
import { launchBrowser } from '../process/launch.ts';
import { createRunFolder, removeLeftovers, removeRunFolder } from '../process/run-folder.ts';
import { connectBrowser } from '../remote/connect.ts';
import { proveGuards, readOnlyGap } from '../remote/probe.ts';
import type { Route } from '../remote/relay.ts';

/** One life of a browser, from its start to its stop or crash. */
export interface BrowserInstance {
  browser: Browser;
  connection: CdpConnection;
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

export async function startInstance(
  settings: Settings,
  log: (event: string, fields: object) => void,
): Promise<BrowserInstance> {
  const folder = await createRunFolder();
  const { wire, route } = await reachBrowser(settings, folder).catch(async (error) => {
    await removeRunFolder(folder);
    throw error;
  });
  const connection = new CdpConnection(wire);
  const guard = new Guard(connection);
  tune(connection);
  const tidied = Promise.all([removeLeftovers(), connection.closed.then(() => removeRunFolder(folder))]);
  async function end(): Promise<void> {
    await connection.close();
    await tidied;
  }

  try {
    const browser = await loadChromium().connectOverCDP(connection.transport, {
      artifactsDir: folder,
      noDefaults: true,
      timeout: START_MS,
    });
    const instance: BrowserInstance = {
      browser,
      connection,
      guard,
      editStorage: storageEditor(connection),
      route,
      stopped: false,
      stop() {
        instance.stopped = true;
        return end();
      },
    };
    if (route) {
      [, instance.readOnlyGap] = await Promise.all([proveGuards(instance), readOnlyGap(instance)]);
      if (settings.readOnly && instance.readOnlyGap) throw instance.readOnlyGap;
    }
    log('browser_started', { version: browser.version() });
    void connection.closed.then(() => log(instance.stopped ? 'browser_stopped' : 'browser_crashed', {}));
    return instance;
  } catch (error) {
    const cause = connection.open ? error : await connection.closed;
    await end();
    if (cause instanceof TabwardenError) throw cause;
    throw new TabwardenError(
      'browser_crashed',
      `The browser did not get ready (${causeOf(cause)}). Try again.`,
    );
  }
}

async function reachBrowser(
  settings: Settings,
  folder: string,
): Promise<{ wire: CdpTransport; route?: Route }> {
  if (settings.browserEndpoint) return connectBrowser(settings.browserEndpoint);
  return { wire: await launchBrowser(settings, folder) };
}
