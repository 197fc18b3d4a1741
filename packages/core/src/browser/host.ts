import type { Dial, Policy } from '@tabwarden/policy';
import type { BrowserContextOptions } from 'playwright-core';
import type { Settings } from '../config/settings.ts';
import { readOnlyRules } from './guard/read-only.ts';
import { type GuardedContext, openGuardedContext } from './guarded-context.ts';
import { type Run, startRun } from './run.ts';

export type { GuardedContext };

export interface HostOptions {
  settings: Settings;
  policy: Policy;
  dial?: Dial;
  log(event: string, fields: object): void;
}

export interface ContextOptions {
  readOnly: boolean;
  storageState?: BrowserContextOptions['storageState'];
  /** `null`: the page is as large as its window. */
  viewport?: null;
}

/** One browser for all contexts. It starts on demand, and again after a crash or `close()`. */
export interface BrowserHost {
  openContext(options: ContextOptions): Promise<GuardedContext>;
  /** Rejects if the policy cannot be enforced in the browser of `browserEndpoint`. Starts nothing without one. */
  verify(): Promise<void>;
  close(): Promise<void>;
}

export function createBrowserHost({ settings, policy, dial, log }: HostOptions): BrowserHost {
  const rules = readOnlyRules(settings.allowPost);
  let current: Promise<Run> | undefined;

  function running(): Promise<Run> {
    if (current) return current;
    const run = startRun(settings, log);
    const over = (): void => {
      if (current === run) current = undefined;
    };
    run.then(({ link }) => link.closed).then(over, over);
    current = run;
    return run;
  }

  async function open(run: Run, { readOnly, ...overrides }: ContextOptions): Promise<GuardedContext> {
    if (readOnly && run.readOnlyGap) throw run.readOnlyGap;
    const egress = { policy, dial, upstream: settings.proxy, readOnly: readOnly ? rules : undefined };
    return openGuardedContext(run, egress, overrides);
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
