import type { BrowserContext } from 'playwright-core';
import { defineAction } from '../../actions/action.ts';
import { internalTool } from '../../dispatch/call-execution.ts';
import { execute } from '../../dispatch/execute.ts';
import type { Engine } from '../../engine/engine.ts';
import { stateOf } from '../../engine/session.ts';
import type { CallerBinding } from '../../session/binding.ts';
import type { SessionOptions, SessionState } from '../../session/state.ts';
import type { CallInfo } from '../../shared/events.ts';

type State = Awaited<ReturnType<BrowserContext['storageState']>>;

/** The sessions of one goal. */
export interface SessionLease {
  session: SessionState;
  /** The hosts whose storage earlier goals have left in it. */
  inherited: string[];
  /** Opens a read-only session that has no login. It ends with the lease. */
  signedOut(): SessionState;
  /** `interrupted`: the goal was cancelled or ran out of time, so the session may be in the middle of anything. */
  release(interrupted: boolean): Promise<void>;
}

export type SessionProvider = (
  readOnly: boolean,
  goal: CallInfo,
  binding: CallerBinding | undefined,
) => Promise<SessionLease>;

type Open = (options: SessionOptions) => SessionState;
type Provider = (readOnly: boolean, goal: CallInfo, open: Open) => Promise<Omit<SessionLease, 'signedOut'>>;

const STATE_MS = 3000;

export function sessionsOf(engine: Engine): SessionProvider {
  const provide = engine.settings.reuseContext ? sharedSession() : freshSessions(engine);
  return async (readOnly, goal, binding) => {
    const open: Open = (options) => stateOf(engine.openSession({ ...options, binding }));
    const lease = await provide(readOnly, goal, open);
    let second: SessionState | undefined;
    return {
      ...lease,
      signedOut: () => (second ??= open({ readOnly: true, withoutLogins: true })),
      release(interrupted) {
        void second?.close(undefined, true);
        return lease.release(interrupted);
      },
    };
  };
}

/** A fresh context for every goal. Nobody waits for its teardown. */
function freshSessions(engine: Engine): Provider {
  return async (readOnly, _, open) => {
    const session = open({ readOnly });
    return {
      session,
      inherited: [],
      async release(interrupted) {
        void session.close(undefined, interrupted);
        engine.warmUp({ readOnly });
      },
    };
  };
}

/**
 * One session for all goals, which must take turns. A context is read-only or not for life, so a change
 * between the two, like a cancelled goal, starts a new one with the old one's cookies and storage.
 */
function sharedSession(): Provider {
  let current: SessionState | undefined;
  let state: State | undefined;
  let given: string[] = [];
  const save = defineAction({
    summary: 'Remember cookies and storage',
    input: {},
    output: {},
    effect: 'reads',
    async run({ tabs, session }) {
      given = session.logins.given;
      state = await tabs.context.storageState();
      return {};
    },
  });
  const restore = defineAction({
    summary: 'Bring cookies and storage back',
    input: {},
    output: {},
    effect: 'reads',
    async run({ tabs, session }) {
      // Given only at the next visit, the saved logins would replace the newer ones.
      await Promise.all(given.map((site) => session.logins.give(site)));
      if (state) await tabs.context.setStorageState(state);
      return {};
    },
  });

  return async (readOnly, parent, open) => {
    if (current?.readOnly !== readOnly) {
      void current?.close();
      current = open({ readOnly });
      if (state)
        await execute(internalTool(restore), current, {}, { parent, deadlineAt: Date.now() + 2 * STATE_MS });
    }
    const session = current;
    // The last goal's fence has stayed up until now, since its page has.
    session.supervisor.fence = undefined;
    return {
      session,
      inherited: state?.origins.map(({ origin }) => new URL(origin).hostname) ?? [],
      async release(interrupted) {
        if (!interrupted)
          return void (await execute(
            internalTool(save),
            session,
            {},
            { parent, deadlineAt: Date.now() + STATE_MS },
          ));
        current = undefined;
        void session.close(undefined, true);
      },
    };
  };
}
