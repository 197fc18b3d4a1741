import type { Dial, Policy, PolicyOptions } from '@tabwarden/policy';
import { entries } from '../actions/table.ts';
import { createBrowserHost } from '../browser/context/host.ts';
import { policyOf } from '../browser/context/network.ts';
import { ContextPool } from '../browser/tab/context-pool.ts';
import type { Settings } from '../config/settings.ts';
import { logTo } from '../dispatch/log.ts';
import { Profile } from '../logins/profile.ts';
import { readStorageState } from '../logins/storage-state.ts';
import { Secrets } from '../session/secrets.ts';
import { type SessionOptions, SessionState } from '../session/state.ts';
import { type EngineEvent, Observers, redacted } from '../shared/events.ts';
import { TabwardenError } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { OBSERVERS } from './scope.ts';
import { publicSession, type Session } from './session.ts';

export interface EngineOptions {
  /** Stands in for DNS. */
  resolve?: PolicyOptions['resolve'];
  /** Stands in for opening a TCP connection. */
  dial?: Dial;
  log?(event: string, fields: object): void;
}

/** One guarded browser, shared by any number of sessions. */
export interface Engine {
  readonly settings: Settings;
  readonly policy: Policy;
  /** Costs nothing until its first call. */
  openSession(options?: SessionOptions): Session;
  /**
   * Tells `observer` of every call, step, result and refusal. Returns the function that stops that.
   *
   * @example
   * engine.observe((event) => event.type === 'result' && console.log(event.call.tool, event.ms));
   */
  observe(observer: (event: EngineEvent) => void): () => void;
  /** From now on, keeps an unused context ready for the next session. */
  warmUp(options?: { readOnly?: boolean }): void;
  /** Hides the operator's secrets, for text that goes to a log. */
  redact(text: string): string;
  /** Rejects if the `storageState` file is unusable, or the policy cannot be enforced in a remote browser. */
  verify(): Promise<void>;
  /** Rejects with the cause if no browser can start. It starts one, unless the last start went well. */
  ready(): Promise<void>;
  /** Ends every session and the browser. It takes at most 20 s, whatever the browser does. */
  close(): Promise<void>;
}

function checkDenied({ denyActions }: Settings): void {
  const unknown = denyActions.find((name) => !Object.hasOwn(entries, name));
  if (unknown === undefined) return;
  const hint = didYouMean(unknown, Object.keys(entries));
  throw new TabwardenError(
    'invalid_setting',
    `--deny-action (denyActions) names "${unknown}", which is no action.${hint}`,
  );
}

/**
 * @example
 * const engine = createEngine(resolveSettings({ allowHosts: ['example.com'] }));
 * await engine.openSession().call({ action: 'navigate', url: 'example.com' });
 * await engine.close();
 */
export function createEngine(settings: Settings, { resolve, dial, log: write }: EngineOptions = {}): Engine {
  checkDenied(settings);
  const { redact } = new Secrets(settings).redactor;
  const observers = new Observers();
  if (write) observers.add(logTo(write));
  const log = (name: string, fields: object): void =>
    observers.emit(redacted({ type: 'notice', session: undefined, name, fields }, redact));
  const profile = settings.profile ? new Profile(settings.profile, settings) : undefined;
  const policy = policyOf(settings, { resolve });
  const host = createBrowserHost({ settings, policy, dial, log });
  const contexts = new ContextPool(host, settings);
  const sessions = new Set<SessionState>();
  let closed = false;
  return {
    ...{ settings, policy, [OBSERVERS]: observers },
    openSession(options = {}) {
      const onClose = (): void => void sessions.delete(session);
      const session = new SessionState({ settings, policy, contexts, profile, observers, onClose }, options);
      sessions.add(session);
      if (closed) void session.close();
      return publicSession(session);
    },
    observe: (observer) => observers.add(observer),
    warmUp: ({ readOnly = false } = {}) => contexts.keepSpare(readOnly || settings.readOnly),
    redact,
    async verify() {
      if (settings.storageState) await readStorageState(settings.storageState);
      await host.verify();
    },
    ready: () =>
      closed ? Promise.reject(new TabwardenError('aborted', 'The engine was closed.')) : host.ready(),
    async close() {
      closed = true;
      await Promise.all([...sessions].map((session) => session.close()));
      await contexts.close();
    },
  };
}
