import type { Policy } from '@tabwarden/policy';
import type { Action } from '../actions/action.ts';
import type {
  Operation,
  OperationInput,
  OperationOutput,
  Operations,
} from '../actions/operations/operation.ts';
import { picturePart } from '../actions/operations/picture.ts';
import {
  listControls,
  loginHosts,
  openUrl,
  readContent,
  revealMore,
  typeSearch,
} from '../actions/operations/reading.ts';
import { finishWrites, followSending } from '../actions/operations/sending.ts';
import type { Fetcher } from '../browser/cdp/fetcher.ts';
import type { Settings } from '../config/settings.ts';
import { browser, internalTool } from '../dispatch/call-execution.ts';
import { type ExecuteOptions, execute, type Tool } from '../dispatch/execute.ts';
import type { Fence } from '../session/fence.ts';
import { isUnaccepted } from '../session/own-writes.ts';
import type { SessionState } from '../session/state.ts';
import { cancelled } from '../shared/call-queue.ts';
import { type Result, toFailure } from '../shared/result.ts';
import { until } from '../shared/waiting.ts';

export type { Fence, FencedRequest } from '../session/fence.ts';

export interface SessionCallOptions extends ExecuteOptions {
  /**
   * With it, the call waits for the operator, where it would answer `approval_pending`. It hears of each wait for a
   * decision. What is undecided at the deadline is dropped.
   */
  onHeld?(): void;
}

/** A session's cookies and storage. They are in the clear, and of use only to `openSession`. */
export type CopiedLogins = ReadonlyMap<string, unknown>;

/** One caller's browser: a context that starts on demand, with its own tabs, refs and files. */
export interface Session {
  readonly settings: Settings;
  readonly policy: Policy;
  readonly readOnly: boolean;
  /** False before the first call, and after the `close` action. */
  readonly holdsContext: boolean;
  /** The active tab's address, not redacted. */
  readonly url: string;
  /** A call of the `browser` tool. Calls run one at a time, and never throw. */
  call(input: unknown, options?: SessionCallOptions): Promise<Result>;
  /** The same for an operation, which no model is offered. */
  perform<Name extends keyof Operations>(
    name: Name,
    input: OperationInput<Name>,
    options?: SessionCallOptions,
  ): Promise<Result<OperationOutput<Name>>>;
  /** Its answers are not redacted. `options` are for starting the context, and there is no fetcher if that fails. */
  openFetcher(origin: string, options?: SessionCallOptions): Promise<Fetcher | undefined>;
  /** From now on, `fence` hears of requests before the guards do. It can only refuse more than they would. */
  setFence(fence: Fence | undefined): void;
  /** The writes that its input has sent since that time, oldest first. One without an answer is not accepted. */
  writesSince(time: number): { method: string; url: string; accepted: boolean }[];
  wasApproved(approval: string): boolean;
  /** Nothing if it has no context. */
  copyLogins(): Promise<CopiedLogins | undefined>;
  /** Hides the operator's secrets, and this session's cookies and passwords. */
  redact(text: string): string;
  /** Ends the session. Calls that are running or waiting return `aborted` at once, and pending writes get 8 s, or none with `atOnce`. It takes at most 10 s. */
  close(options?: { atOnce?: boolean }): Promise<void>;
}

const OPERATIONS: { [Name in keyof Operations]: Operation<Name> } = {
  ...{ openUrl, readContent, revealMore, typeSearch, picturePart },
  ...{ listControls, followSending, loginHosts, finishWrites },
};

/** Makes a call when no person has the session, and gives what it came to once its held requests were decided. */
async function callAndWait(
  state: SessionState,
  tool: Tool<Action, SessionState>,
  input: unknown,
  options: SessionCallOptions,
): Promise<Result> {
  const { supervisor, control } = state;
  const { signal, deadlineAt, onApproval, parent } = options;
  const waitUntil = (condition: () => boolean): Promise<boolean> =>
    until(condition, (deadlineAt ?? Number.POSITIVE_INFINITY) - Date.now(), signal);
  await waitUntil(() => !control.turn);
  const first = await execute(tool, state, input, options);
  let result = first;
  while (result.error === 'approval_pending') {
    const approval = supervisor.approval(String(result.approval));
    // A step that a take-over has stopped was not done, so waiting would not finish it.
    if (!approval || approval === control.turn) break;
    // One click may send several.
    const held = supervisor.holds.all.filter(({ inAction }) => inAction);
    const all = [approval, ...held.map((hold) => hold.approval)];
    options.onHeld?.();
    await waitUntil(() => all.every(({ fate }) => fate));
    for (const undecided of all) undecided.decide('dropped');
    const denial = all.map((one) => one.denial()).find(Boolean);
    if (denial) return toFailure(denial);
    await waitUntil(() => !control.turn);
    const waiting = { action: 'wait_for', approval: approval.id };
    result = await execute(browser, state, waiting, { signal, deadlineAt, onApproval, parent, denied: [] });
  }
  if (first.ok || !result.ok || !tool.internal) return result;
  // An operation that was cut short gave no fields. Only one that went to a page has done its work all the same.
  const isDone = tool.name === openUrl.summary && !supervisor.approval(String(first.approval))?.isUnsent;
  return isDone ? result : callAndWait(state, tool, input, options);
}

const states = new WeakMap<Session, SessionState>();

/** For a flow, which watches the writes of its session. */
export const stateOf = (session: Session): SessionState => states.get(session) as SessionState;

export function publicSession(state: SessionState): Session {
  const { settings, readOnly, redact, supervisor } = state;
  const { policy } = state.hosts;
  const run = (
    tool: Tool<Action, SessionState>,
    input: unknown,
    options?: SessionCallOptions,
  ): Promise<Result> =>
    options?.onHeld
      ? callAndWait(state, tool, input, options).catch((error) =>
          toFailure(options.signal?.aborted ? cancelled() : error),
        )
      : execute(tool, state, input, options);
  function perform<Name extends keyof Operations>(
    name: Name,
    input: OperationInput<Name>,
    options?: SessionCallOptions,
  ): Promise<Result<OperationOutput<Name>>> {
    const operation = OPERATIONS[name];
    const action: Action = {
      input: {},
      output: {},
      ...operation,
      run: (context) => operation.run(context, input),
    };
    return run(internalTool(action), {}, options) as Promise<Result<OperationOutput<Name>>>;
  }
  const session: Session = {
    ...{ settings, policy, readOnly, redact, perform },
    get holdsContext() {
      return state.browser.holdsContext;
    },
    get url() {
      return state.browser.tabs?.activeUrl ?? '';
    },
    call: (input, options) => run(browser, input, options),
    async openFetcher(origin, options) {
      // Only a call starts a context, and this one does nothing else.
      if (!state.browser.tabs) await perform('loginHosts', {}, options);
      return state.browser.tabs?.guarded.openFetcher(origin);
    },
    setFence(fence) {
      state.fence.current = fence;
    },
    writesSince: (time) =>
      state.writes
        .all((_, { startedAt }) => startedAt >= time)
        .map((write) => ({
          method: write.request.method,
          url: write.request.url,
          accepted: write.fate !== 'open' && !isUnaccepted(write),
        })),
    wasApproved: (approval) => supervisor.approval(approval)?.fate === 'approved',
    copyLogins: () => state.logins.copy(),
    close: (options) => state.close(undefined, options?.atOnce),
  };
  states.set(session, state);
  return session;
}
