import { causeOf, TabwardenError } from '../../shared/result.ts';
import { CdpConnection, type CdpTransport } from '../cdp/connection.ts';
import { HiddenPages } from '../cdp/hidden-page.ts';
import { Initiators } from '../cdp/initiators.ts';
import { Interception } from '../cdp/interception.ts';
import { connectPlaywright, loadChromium } from '../cdp/playwright.ts';
import { Guard } from '../guard/guard.ts';
import type { LaunchSettings } from '../process/flags.ts';
import { createInstanceFolder, removeInstanceFolder, removeLeftovers } from '../process/instance-folder.ts';
import { launchBrowser } from '../process/launch.ts';
import { refuseIfManaged } from '../process/managed.ts';
import { connectBrowser, type Route } from '../process/remote.ts';
import type { GuardedBrowser } from './guarded-context.ts';
import { PostedDocuments } from './posted.ts';
import { proveGuards, readOnlyGap } from './probe.ts';
import { frozenAfterMs, Watchdog } from './watchdog.ts';

/** One life of a browser, from its start to its stop or crash. */
export interface BrowserInstance extends GuardedBrowser {
  /** Why this browser cannot hold a read-only context. */
  readOnlyGap?: TabwardenError;
  /** Whether its end was asked for. */
  stopped: boolean;
  /** Resolves at its end, with whether that was a crash. */
  crashed: Promise<boolean>;
  /** Resolves when its processes and its folder are gone. */
  tidied: Promise<unknown>;
  stop(): Promise<void>;
}

export async function startInstance(
  settings: LaunchSettings,
  log: (event: string, fields: object) => void,
  /** Calls the start off. */
  signal: AbortSignal,
): Promise<BrowserInstance> {
  const folder = createInstanceFolder();
  const { transport, route } = await reachBrowser(settings, folder, signal).catch(async (error) => {
    await removeInstanceFolder(folder);
    throw error;
  });
  const connection = new CdpConnection(transport);
  const watchdog = new Watchdog(connection, transport, frozenAfterMs(settings));
  const gone = connection.closed.then(() => connection.close());
  const tidied = Promise.all([removeLeftovers(), gone.then(() => removeInstanceFolder(folder))]);
  async function end(): Promise<void> {
    await connection.close();
    connection.abandon(new TabwardenError('browser_crashed', 'The browser was closed. Try again.'));
    await tidied;
  }

  const callOff = (): void => connection.abandon(signal.reason);
  signal.addEventListener('abort', callOff);
  try {
    signal.throwIfAborted();
    if (!route) {
      // Playwright loads while the browser starts.
      loadChromium();
      await refuseIfManaged(connection);
    }
    const interception = new Interception(connection);
    const hiddenPages = new HiddenPages(connection, interception, settings);
    const [guard, posted] = [new Guard(connection), new PostedDocuments()];
    const initiators = new Initiators(connection);
    const [browser] = await connection.whileOpen(
      Promise.all([
        connectPlaywright(connection, guard, folder),
        interception.add(initiators),
        interception.add(guard),
        interception.add(posted),
      ]),
    );
    const instance: BrowserInstance = {
      ...{ browser, connection, guard, watchdog, settings, interception, hiddenPages, posted, route },
      initiators,
      stopped: false,
      crashed: connection.closed.then(() => !instance.stopped),
      tidied,
      stop() {
        instance.stopped ||= connection.open;
        return end();
      },
    };
    if (route) {
      [, instance.readOnlyGap] = await connection.whileOpen(
        Promise.all([proveGuards(instance), readOnlyGap(instance)]),
      );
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
  } finally {
    signal.removeEventListener('abort', callOff);
  }
}

async function reachBrowser(
  settings: LaunchSettings,
  folder: string,
  signal: AbortSignal,
): Promise<{ transport: CdpTransport; route?: Route }> {
  if (settings.browserEndpoint) return connectBrowser(settings.browserEndpoint, signal);
  return { transport: await launchBrowser(settings, folder) };
}
