import type { BrowserContext } from 'playwright-core';
import { defineAction } from '../../actions/action.ts';
import { internalTool } from '../../dispatch/call-execution.ts';
import { execute } from '../../dispatch/execute.ts';
import type { Engine } from '../../engine/engine.ts';
import { stateOf } from '../../engine/session.ts';
import type { SessionState } from '../../session/state.ts';
import type { CallInfo } from '../../shared/events.ts';

type State = Awaited<ReturnType<BrowserContext['storageState']>>;

/** A session, for the length of one goal. */
export interface SessionLease {
  session: SessionState;
  /** `interrupted`: the goal was cancelled or ran out of time, so the session may be in the middle of anything. */
  release(interrupted: boolean): Promise<void>;
}

export type SessionProvider = (readOnly: boolean, goal: CallInfo) => Promise<SessionLease>;

const STATE_MS = 3000;

/** A fresh context for every goal. Nobody waits for its teardown. */
export function freshSessions(engine: Engine): SessionProvider {
  return async (readOnly) => {
    const session = stateOf(engine.openSession({ readOnly }));
    return {
      session,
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
export function sharedSession(engine: Engine): SessionProvider {
  let current: SessionState | undefined;
  let state: State | undefined;
  const save = defineAction({
    summary: 'Remember cookies and storage',
    input: {},
    output: {},
    effect: 'reads',
    async run({ tabs }) {
      state = await tabs.context.storageState();
      return {};
    },
  });
  const restore = defineAction({
    summary: 'Bring cookies and storage back',
    input: {},
    output: {},
    effect: 'reads',
    async run({ tabs }) {
      if (state) await tabs.context.setStorageState(state);
      return {};
    },
  });

  return async (readOnly, parent) => {
    if (current?.readOnly !== readOnly) {
      void current?.close();
      current = stateOf(engine.openSession({ readOnly }));
      if (state)
        await execute(internalTool(restore), current, {}, { parent, deadlineAt: Date.now() + 2 * STATE_MS });
    }
    const session = current;
    return {
      session,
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
