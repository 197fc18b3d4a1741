import { createPolicy, type Dial, type Policy, type PolicyOptions } from '@tabwarden/policy';
import { entries } from '../actions/table.ts';
import { createBrowserHost } from '../browser/context/host.ts';
import { ContextPool } from '../browser/tab/context-pool.ts';
import type { Settings } from '../config/settings.ts';
import { Profile } from '../logins/profile.ts';
import { readStorageState } from '../logins/storage-state.ts';
import { Secrets } from '../session/secrets.ts';
import { Session, type SessionOptions } from '../session/state.ts';
import { mapStrings } from '../shared/objects.ts';
import { TabwardenError } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';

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
  /** From now on, keeps an unused context ready for the next session. */
  warmUp(options?: { readOnly?: boolean }): void;
  /** Hides the operator's secrets, for text that goes to a log. */
  redact(text: string): string;
  /** Rejects if the `storageState` file is unusable, or the policy cannot be enforced in a remote browser. */
  verify(): Promise<void>;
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
  const log = (event: string, fields: object): void => write?.(event, mapStrings(fields, redact));
  const profile = settings.profile ? new Profile(settings.profile) : undefined;
  const policy = createPolicy({ ...settings, resolve });
  const host = createBrowserHost({ settings, policy, dial, log });
  const contexts = new ContextPool(host, settings);
  const sessions = new Set<Session>();
  let closed = false;
  return {
    settings,
    policy,
    openSession(options = {}) {
      const session = new Session(
        { settings, policy, contexts, profile, log, onClose: () => sessions.delete(session) },
        options,
      );
      sessions.add(session);
      if (closed) void session.close();
      return session;
    },
    warmUp: ({ readOnly = false } = {}) => contexts.keepSpare(readOnly || settings.readOnly),
    redact,
    async verify() {
      if (settings.storageState) await readStorageState(settings.storageState);
      await host.verify();
    },
    async close() {
      closed = true;
      await Promise.all([...sessions].map((session) => session.close()));
      await contexts.stop();
    },
  };
}
