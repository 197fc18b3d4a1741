import { randomBytes } from 'node:crypto';
import { type CallerBinding, join, newBinding } from '../session/binding.ts';
import { isObject } from '../shared/objects.ts';
import { type CallOptions, type ErrorCode, type Result, TabwardenError } from '../shared/result.ts';
import { IDLE_SESSION_SECONDS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import type { Engine } from './engine.ts';
import type { Session, SessionCallOptions } from './session.ts';

type CallerOptions = CallOptions & Pick<SessionCallOptions, 'onProgress'>;

/** A client that the transport can tell from others. Calls without a handle go to its own session. */
export interface Caller {
  /** For its goals. */
  readonly binding: CallerBinding;
  call(input: unknown, options?: CallerOptions): Promise<Result>;
  /** Ends its own session. Handles that it opened live on. */
  close(): Promise<void>;
}

/** The sessions of a server: who may reach which, how many there are, and how long they live. */
export interface SessionRegistry {
  /** Unknown clients cannot be told apart, so together they are the engine's own caller. */
  readonly binding: CallerBinding;
  /** A call by an unknown client. Without a handle it gets a new session, and the result names it. */
  call(input: unknown, options?: CallerOptions): Promise<Result>;
  /** `owner` is the one client of a stdio server, whose logins are kept. */
  connect(options?: { owner?: boolean }): Caller;
  /** A new unguessable id, which starts with the replica's name. */
  mint(): string;
  /** How many sessions count against `maxSessions`. */
  count(): number;
}

interface Slot {
  session: Session;
  binding: CallerBinding;
  calls: number;
  idleSeconds?: number;
  timer?: NodeJS.Timeout;
  forget(): void;
}

function fieldOf(input: unknown, name: string): unknown {
  const value = isObject(input) ? input[name] : undefined;
  return typeof value === 'string' ? value.trim() || undefined : (value ?? undefined);
}

export function createSessionRegistry(engine: Engine): SessionRegistry {
  const { maxSessions, idleTimeout, replica } = engine.settings;
  const idleSeconds = idleTimeout ?? IDLE_SESSION_SECONDS;
  const byHandle = new Map<string, Slot>();
  /** Slots that hold a browser context. After `close` a slot keeps its handle, but leaves this set. */
  const open = new Set<Slot>();
  const refusals = engine.openToolQueue(1);

  /** A call that gets no session passes the pipeline all the same, so that observers hear of it. */
  function refuse(input: unknown, code: ErrorCode, message: string): Promise<Result> {
    const fail = (): never => {
      throw new TabwardenError(code, message);
    };
    return refusals({ name: 'browser', input: {}, output: {}, check: fail, run: fail }, input);
  }

  function mint(): string {
    return (replica ? `${replica}.` : '') + randomBytes(16).toString('base64url');
  }

  function end(slot: Slot): Promise<void> {
    clearTimeout(slot.timer);
    slot.idleSeconds = undefined;
    open.delete(slot);
    slot.forget();
    return slot.session.close();
  }

  async function run(slot: Slot, input: unknown, options?: CallerOptions): Promise<Result> {
    const wasOpen = open.has(slot);
    if (!wasOpen && open.size >= maxSessions && fieldOf(input, 'action') !== 'close') {
      return refuse(
        input,
        'busy',
        `All ${maxSessions} sessions are in use (--max-sessions). Close one, or try again later.`,
      );
    }
    open.add(slot);
    clearTimeout(slot.timer);
    slot.calls++;
    // An agent SDK passes options of its own along, and none of them may lift `--deny-action`.
    const { signal, deadlineAt, onApproval, onProgress } = options ?? {};
    const result = await slot.session.call(input, { signal, deadlineAt, onApproval, onProgress });
    if (--slot.calls > 0) return result;
    // A session whose browser crashed keeps its place.
    if (!slot.session.holdsContext && (result.ok || !wasOpen || result.error === 'aborted'))
      open.delete(slot);
    if (slot.idleSeconds) slot.timer = setTimeout(() => end(slot), slot.idleSeconds * 1000).unref();
    return result;
  }

  async function runInNew(binding: CallerBinding, input: unknown, options?: CallerOptions): Promise<Result> {
    const session = mint();
    const slot = {
      session: engine.openSession({ binding }),
      binding,
      calls: 0,
      idleSeconds,
      forget: () => byHandle.delete(session),
    };
    byHandle.set(session, slot);
    const result = await run(slot, input, options);

    // Retries would otherwise fill the server with sessions that nobody comes back to.
    const wanted =
      result.ok ||
      result.error === 'approval_pending' ||
      fieldOf(input, 'session') === 'new' ||
      'results' in result;
    if (wanted && open.has(slot) && !options?.signal?.aborted) return { ...result, session };
    await within(end(slot), (options?.deadlineAt ?? Number.POSITIVE_INFINITY) - Date.now(), undefined);
    return result;
  }

  async function call(binding: CallerBinding, input: unknown, options?: CallerOptions): Promise<Result> {
    const session = fieldOf(input, 'session') ?? 'new';
    if (session === 'new') return runInNew(binding, input, options);
    if (typeof session !== 'string') {
      return refuse(
        input,
        'invalid_input',
        'session must be "new", or the handle that an earlier result gave.',
      );
    }
    const slot = byHandle.get(session);
    if (slot && !join(binding, slot.binding)) {
      const message =
        'That session is signed in at another site than this client. One agent has both only with --allow-host (allowHosts).';
      return refuse(input, 'host_not_allowed', message);
    }
    if (slot) return { ...(await run(slot, input, options)), session };
    return refuse(
      input,
      'unknown_session',
      `No session has this handle; one ends after ${idleSeconds} s without a call. Open another with session "new".`,
    );
  }

  function connect({ owner = false } = {}): Caller {
    let own: Slot | undefined;
    let expired = false;
    const binding = owner ? engine.binding : newBinding();
    return {
      binding,
      async call(input, options) {
        if (fieldOf(input, 'session') !== undefined) return call(binding, input, options);
        own ??= {
          session: engine.openSession({ keepLogins: owner, binding }),
          binding,
          calls: 0,
          idleSeconds: owner ? idleTimeout : idleSeconds,
          forget() {
            expired = true;
            own = undefined;
          },
        };
        const notice = expired ? { session_expired: true } : {};
        expired = false;
        return { ...(await run(own, input, options)), ...notice };
      },
      close: async () => own && end(own),
    };
  }

  const { binding } = engine;
  return {
    binding,
    call: (input, options) => call(binding, input, options),
    connect,
    mint,
    count: () => open.size,
  };
}
