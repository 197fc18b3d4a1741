import type { Policy } from '@tabwarden/policy';
import type { Settings } from '../config/settings.ts';
import { browser } from '../dispatch/call-execution.ts';
import { execute } from '../dispatch/execute.ts';
import type { SessionState } from '../session/state.ts';
import type { CallOptions, Result } from '../shared/result.ts';
import { type DeprecatedMembers, withDeprecatedMembers } from './deprecated.ts';

/** One caller's browser: a context that starts on demand, with its own tabs, refs and files. */
export interface Session extends DeprecatedMembers {
  readonly settings: Settings;
  readonly policy: Policy;
  readonly readOnly: boolean;
  /** False before the first call, and after the `close` action. */
  readonly holdsContext: boolean;
  /** A call of the `browser` tool. Calls run one at a time, and never throw. */
  call(input: unknown, options?: CallOptions): Promise<Result>;
  /** Hides the operator's secrets, and this session's cookies and passwords. */
  redact(text: string): string;
  /** Ends the session. Calls that are running or waiting return `aborted` at once, and pending writes get 8 s. It takes at most 10 s. */
  close(): Promise<void>;
}

/** A property and not a WeakMap, so that it survives a caller's wrapping of the session. */
const STATE = Symbol('state');

export function publicSession(state: SessionState): Session {
  const { settings, policy, readOnly, redact } = state;
  return withDeprecatedMembers(state, {
    ...{ settings, policy, readOnly, redact, [STATE]: state },
    get holdsContext() {
      return state.holdsContext;
    },
    call: (input: unknown, { signal, deadlineAt, onApproval }: CallOptions = {}) =>
      execute(browser, state, input, { signal, deadlineAt, onApproval }),
    close: () => state.close(),
  });
}

/** For goals, which run actions of their own. */
export const stateOf = (session: Session): SessionState => Reflect.get(session, STATE);
