import { setTimeout as delay } from 'node:timers/promises';
import type { Dial, Policy } from '@tabwarden/policy';
import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import type { Settings } from '../config/settings.ts';
import type { TabwardenError } from '../result.ts';
import { openEgress, type RefusedRequest } from './guard/egress.ts';
import { readOnlyRules } from './guard/read-only.ts';
import { type Run, startRun } from './run.ts';

export interface HostOptions {
  settings: Settings;
  policy: Policy;
  dial?: Dial;
  log(event: string, fields: object): void;
}

export interface ContextOptions {
  readOnly: boolean;
  storageState?: BrowserContextOptions['storageState'];
}

export interface GuardedContext {
  context: BrowserContext;
  /** The listener hears of a refusal before the browser does. */
  onRefusal(listener: (refused: RefusedRequest) => void): void;
  /** Why the proxy last refused, or could not reach, this URL's host. */
  failureOf(url: string): TabwardenError | undefined;
  /** Never hangs or throws. */
  close(): Promise<void>;
}

/** One browser for all contexts. It starts on demand, and again after a crash or `close()`. */
export interface BrowserHost {
  openContext(options: ContextOptions): Promise<GuardedContext>;
  /** Rejects if the policy cannot be enforced in the browser of `browserEndpoint`. Starts nothing without one. */
  verify(): Promise<void>;
  close(): Promise<void>;
}

const CLOSE_MS = 3000;

export function createBrowserHost({ settings, policy, dial, log }: HostOptions): BrowserHost {
  const rules = readOnlyRules(settings.allowPost);
  let current: Promise<Run> | undefined;

  function running(): Promise<Run> {
    if (current) return current;
    const run = startRun(settings, policy, log);
    const over = (): void => {
      if (current === run) current = undefined;
    };
    run.then(({ link }) => link.closed).then(over, over);
    current = run;
    return run;
  }

  async function open(run: Run, { readOnly, storageState }: ContextOptions): Promise<GuardedContext> {
    const egress = await openEgress({ settings, policy, dial, readOnly: readOnly ? rules : undefined });
    let context: BrowserContext | undefined;
    let closing: Promise<void> | undefined;
    const close = (): Promise<void> => {
      closing ??= (async () => {
        // Sockets first: the context would wait for its requests.
        await egress.close();
        await Promise.race([context?.close().catch(() => {}), delay(CLOSE_MS, undefined, { ref: false })]);
        run.guard.remove(egress);
      })();
      return closing;
    };
    try {
      await run.guard.add(egress);
      context = await run.browser.newContext({
        proxy: { server: egress.proxyUrl },
        viewport: { width: 1280, height: 720 },
        acceptDownloads: true,
        storageState,
      });
    } catch (error) {
      await close();
      throw run.link.open ? error : await run.link.closed;
    }
    context.once('close', close);
    return { context, onRefusal: egress.onRefusal, failureOf: egress.failureOf, close };
  }

  return {
    async openContext(options) {
      const run = await running();
      try {
        return await open(run, options);
      } catch (error) {
        // A browser that died a moment ago is noticed only by using it.
        if (run.link.open || run.stopped) throw error;
        return open(await running(), options);
      }
    },
    async verify() {
      if (settings.browserEndpoint) await running();
    },
    async close() {
      const run = current;
      current = undefined;
      await run?.then(
        ({ stop }) => stop(),
        () => {},
      );
    },
  };
}
