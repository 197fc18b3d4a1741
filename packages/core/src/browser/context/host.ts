import { createRequestRules, type Dial, type Policy } from '@tabwarden/policy';
import type { Settings } from '../../config/settings.ts';
import { TabwardenError, toFailure } from '../../shared/result.ts';
import { RETRY_START_MS } from '../../shared/time-limits.ts';
import type { LaunchSettings } from '../process/flags.ts';
import { type GuardedContext, openGuardedContext } from './guarded-context.ts';
import { type BrowserInstance, startInstance } from './instance.ts';
import { upstreamOf } from './network.ts';

/** Knows whether a browser can start, from how the last start went. */
class Readiness {
  /** The last start, unless its browser has crashed since. */
  private last: Promise<unknown> | undefined;
  private failure: { at: number; message: string } | undefined;

  constructor(private readonly log: (event: string, fields: object) => void) {}

  /** `signal` aborts if the start is called off, which is no failure of the browser's. */
  follow(start: Promise<{ crashed: Promise<boolean> }>, signal: AbortSignal): void {
    const forget = (): void => {
      if (this.last === start) this.last = undefined;
    };
    this.last = start;
    start.then(
      async ({ crashed }) => {
        this.failure = undefined;
        if (await crashed) forget();
      },
      (thrown) => {
        if (signal.aborted) return forget();
        const { error, message } = toFailure(thrown);
        if (message !== this.failure?.message) this.log('browser_failed', { error, message });
        this.failure = { at: Date.now(), message };
      },
    );
  }

  /** Rejects with the reason why no browser can start. It calls `start` when the last start proves nothing. */
  async check(start: () => Promise<unknown>): Promise<void> {
    const due = this.failure !== undefined && Date.now() - this.failure.at >= RETRY_START_MS;
    await (due || !this.last ? start() : this.last);
  }
}

export type { GuardedContext };

export interface HostOptions {
  settings: LaunchSettings;
  policy: Policy;
  dial?: Dial;
  log(event: string, fields: object): void;
}

interface ContextOptions {
  /** No rule lets a write out of it. */
  readOnly: boolean;
  /** `null`: the page is as large as its window. */
  viewport?: null;
  /** Hears of each origin that the context opens a tunnel to, which for a WebSocket is all that shows. */
  onTunnel?(origin: string): void;
}

/** One browser for all contexts. It starts on demand, and again after a crash or `close()`. */
export interface BrowserHost {
  openContext(options: ContextOptions): Promise<GuardedContext>;
  /** Rejects if the policy cannot be enforced in the browser of `browserEndpoint`. Starts nothing without one. */
  verify(): Promise<void>;
  /** Rejects if no browser can start. It starts one, unless the last start went well. */
  ready(): Promise<void>;
  close(): Promise<void>;
}

const isRecorded = ({ auditLog, consolePort }: Settings): boolean =>
  auditLog !== undefined || consolePort !== undefined;

export function createBrowserHost({ settings, policy, dial, log }: HostOptions): BrowserHost {
  const readOnlyRules = createRequestRules({ ...settings, readOnly: 'always' });
  const otherRules = createRequestRules(settings);
  // With nothing to decide or to record, writes are not held up to be looked at.
  const looksAtWrites = otherRules.scope !== 'none' || isRecorded(settings) || settings.dev;
  const upstream = upstreamOf(settings);
  const readiness = new Readiness(log);
  let current: Promise<BrowserInstance> | undefined;
  /** Aborts at the next `close`, which no start that was asked for before it may outlive. */
  let wanted = new AbortController();
  /** Those that are starting, running or on their way out. */
  const instances = new Set<Promise<BrowserInstance>>();

  function running(): Promise<BrowserInstance> {
    if (current) return current;
    const instance = startInstance(settings, log, wanted.signal);
    readiness.follow(instance, wanted.signal);
    const over = (): void => {
      if (current === instance) current = undefined;
    };
    instance.then(({ connection }) => connection.closed).then(over, over);
    const forget = (): void => void instances.delete(instance);
    instance.then(({ tidied }) => tidied).then(forget, forget);
    instances.add(instance);
    current = instance;
    return instance;
  }

  async function open(
    instance: BrowserInstance,
    { readOnly, onTunnel, ...overrides }: ContextOptions,
  ): Promise<GuardedContext> {
    const rules = readOnly ? readOnlyRules : looksAtWrites ? otherRules : undefined;
    if (rules && instance.readOnlyGap) throw instance.readOnlyGap;
    const mayOpenLoopback = settings.dev || settings.otherHosts === 'ask';
    const egress = { policy, dial, upstream, onTunnel, rules, mayOpenLoopback };
    return openGuardedContext(instance, egress, overrides);
  }

  return {
    async openContext(options) {
      const { signal } = wanted;
      const instance = await running();
      try {
        return await open(instance, options);
      } catch (error) {
        // A browser that died a moment ago is noticed only by using it.
        if (instance.connection.open || signal.aborted) throw error;
        return open(await running(), options);
      }
    },
    ready: () => readiness.check(running),
    async verify() {
      const gap = settings.browserEndpoint && (await running()).readOnlyGap;
      if (gap && looksAtWrites) throw gap;
    },
    async close() {
      current = undefined;
      wanted.abort(new TabwardenError('browser_crashed', 'The browser was closed as it started. Try again.'));
      wanted = new AbortController();
      await Promise.allSettled([...instances].map(async (instance) => (await instance).stop()));
    },
  };
}
