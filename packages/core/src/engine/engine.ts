import type { Dial, Policy, PolicyOptions } from '@tabwarden/policy';
import { entries } from '../actions/table.ts';
import { createBrowserHost } from '../browser/context/host.ts';
import { policyOf } from '../browser/context/network.ts';
import { isOwnPort } from '../browser/guard/own-ports.ts';
import { ContextPool } from '../browser/tab/context-pool.ts';
import type { Settings } from '../config/settings.ts';
import { auditTo } from '../dispatch/audit.ts';
import { recordTo } from '../flows/recorder.ts';
import type { Entries } from '../logins/entries.ts';
import { Profile } from '../logins/profile.ts';
import { readStorageState } from '../logins/storage-state.ts';
import { ApprovalDesk } from '../session/approval.ts';
import { AuditTrail } from '../session/audit-trail.ts';
import { type CallerBinding, newBinding } from '../session/binding.ts';
import { Secrets } from '../session/secrets.ts';
import { isSealed, type SessionOptions, SessionState } from '../session/state.ts';
import { CallQueue } from '../shared/call-queue.ts';
import { type EngineEvent, type Observer, Observers, redacted } from '../shared/events.ts';
import type { Approver } from '../shared/oversight.ts';
import { TabwardenError } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { type Operator, operatorOf } from './operator.ts';
import { engineScope, type ToolQueue, toolQueueIn } from './own-tools.ts';
import { type CopiedLogins, publicSession, type Session } from './session.ts';

/** Writes the refusals and notices of an engine to its operator's log. */
function logTo(write: (event: string, fields: object) => void): Observer {
  return (event) => {
    if (event.type === 'refusal') write('refused', { url: event.url, error: event.error });
    if (event.type === 'notice') write(event.name, event.fields);
  };
}

export interface EngineOptions {
  /** Stands in for DNS. */
  resolve?: PolicyOptions['resolve'];
  /** Stands in for opening a TCP connection. */
  dial?: Dial;
  log?(event: string, fields: object): void;
  /** A `record` file that was written since this time, in milliseconds since the epoch, is continued. */
  recordingSince?: number;
  /** Decides the requests that an `ask` rule holds, and the hosts that are asked for. */
  onApproval?: Approver;
  /** The site that an earlier engine of the same caller was bound to. */
  boundTo?: string | undefined;
}

/** One guarded browser, shared by any number of sessions. */
export interface Engine {
  readonly settings: Settings;
  readonly policy: Policy;
  /** Of the engine's own caller, whose a session is unless it is opened for another. */
  readonly binding: CallerBinding;
  /** For a console. */
  readonly operator: Operator;
  /** Costs nothing until its first call. With `logins` from another session, it starts with those in the place of the saved ones. */
  openSession(options?: SessionOptions & { logins?: CopiedLogins | undefined }): Session;
  /** For tools of one's own. Their calls are parsed, queued, observed, redacted and capped as a session's are. */
  openToolQueue(concurrency: number, maxWaiting?: number): ToolQueue;
  /**
   * Tells `observer` of every call, step, result and refusal. Returns the function that stops that.
   *
   * @example
   * engine.observe((event) => event.type === 'result' && console.log(event.call.tool, event.ms));
   */
  observe(observer: (event: EngineEvent) => void): () => void;
  /**
   * From now on, keeps an unused context ready for the next session. It never rejects, and need not be awaited.
   * It resolves once a starting browser can go on alone, which is the best time to load more code.
   */
  warmUp(options?: { readOnly?: boolean }): Promise<void>;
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
export function createEngine(
  settings: Settings,
  { resolve, dial, log: write, onApproval, recordingSince, boundTo }: EngineOptions = {},
): Engine {
  checkDenied(settings);
  const secrets = new Secrets(settings);
  const { redact } = secrets;
  const observers = new Observers();
  if (write) observers.add(logTo(write));
  const emit = (event: EngineEvent): void => observers.emit(redacted(event, redact));
  const log = (name: string, fields: object): void =>
    emit({ type: 'notice', session: undefined, name, fields });
  const profile = settings.profile ? new Profile(settings.profile, settings) : undefined;
  const desk = new ApprovalDesk(onApproval);
  const trail = new AuditTrail(settings.auditLog, (message) => log('audit_log_failed', { message }));
  const closedPorts = { has: (port: number) => isOwnPort(port, settings) || desk.consoles.has(port) };
  const grants = { grantedOrigins: desk.granted, allowLoopback: settings.dev };
  const policy = policyOf(settings, { resolve, closedPorts, ...grants });
  const binding = newBinding(boundTo);
  const host = createBrowserHost({ settings, policy, dial, log });
  const contexts = new ContextPool(host, settings);
  const sessions = new Set<SessionState>();
  const secretsIn = (id?: number): Secrets => [...sessions].find((one) => one.id === id)?.secrets ?? secrets;
  observers.add(auditTo(trail, (id) => secretsIn(id).redact));
  if (settings.record) observers.add(recordTo(settings.record, settings, secretsIn, recordingSince));
  let closed = false;
  return {
    ...{ settings, policy, binding },
    operator: operatorOf(sessions, desk, trail, policy),
    openSession({ logins, ...options } = {}) {
      const onClose = (): void => void sessions.delete(session);
      const session = new SessionState(
        { settings, policy, contexts, profile, observers, desk, trail, binding, onClose },
        options,
      );
      if (logins) session.logins.startWith(logins as Entries);
      sessions.add(session);
      if (closed) void session.close();
      return publicSession(session);
    },
    openToolQueue: (concurrency, maxWaiting) =>
      toolQueueIn(engineScope({ settings, redact, emit }, new CallQueue(concurrency, maxWaiting))),
    observe: (observer) => observers.add(observer),
    warmUp: ({ readOnly = false } = {}) => contexts.keepSpare(isSealed(settings, readOnly)),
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
