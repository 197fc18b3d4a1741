/** Puts a goal on the pipeline: how long it may take, and in which session it runs. */
import type { z } from 'zod';
import type { Engine } from '../../engine/engine.ts';
import type { CopiedLogins, Session } from '../../engine/session.ts';
import { checkedVisit, type InputOf, type Outcome } from '../../engine/toolkit.ts';
import { cancelled, type Timing } from '../../shared/call-queue.ts';
import { isObject } from '../../shared/objects.ts';
import { type Fields, invalid, type Result, TabwardenError, toFailure } from '../../shared/result.ts';
import {
  FINISHING_MS,
  GOAL_MARGIN_MS,
  LEAST_AFTER_QUEUE_MS,
  LEAST_GOAL_MS,
  LONGEST_GOAL_MS,
} from '../../shared/time-limits.ts';
import { abortable } from '../../shared/waiting.ts';
import { type GoalCall, GoalContext } from './context.ts';
import type { GoalOptions, GoalStep } from './types.ts';

export interface Goal<
  Input extends z.ZodRawShape = z.ZodRawShape,
  Output extends z.ZodRawShape = z.ZodRawShape,
> {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: Output;
  writes: boolean;
  deniedWith?: string;
  run(context: GoalContext, input: InputOf<Input>): Promise<Outcome<NoInfer<Output>>>;
}

const MAX_WAITING = 100;

function checkIsObject({ name, input }: Goal, given: unknown): void {
  if (!(typeof given === 'string' ? given.trim().startsWith('{') : isObject(given)))
    throw invalid(`The input of ${name} must be an object with ${Object.keys(input).join(', ')}.`);
}

export class Runner {
  private readonly queue: ReturnType<Engine['openToolQueue']>;
  /** With `reuseContext`, the session in which goals take turns, and what the last of them left in it. */
  private shared: Session | undefined;
  private logins: CopiedLogins | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly onStep: GoalOptions['onStep'],
  ) {
    const { reuseContext, concurrency } = engine.settings;
    this.queue = engine.openToolQueue(reuseContext ? 1 : concurrency, MAX_WAITING);
  }

  /** Never throws. The goal's time counts from `calledAt`, which may be before this code was loaded. */
  call(goal: Goal, given: unknown, calledAt: number, options: GoalOptions = {}): Promise<Result> {
    const { signal, deadlineAt, onApproval, binding } = options;
    const remaining = Number(deadlineAt ?? Number.POSITIVE_INFINITY) - calledAt;
    /** The work stops here with what it has. Past the margin that follows, the call is cut off. */
    const endsAt = calledAt + Math.min(remaining - GOAL_MARGIN_MS, LONGEST_GOAL_MS) - FINISHING_MS;
    const admit = (input: Fields | undefined): Timing | undefined => {
      if (signal?.aborted) throw cancelled();
      if (!input) return undefined;
      if (!(remaining >= LEAST_GOAL_MS)) throw insufficientTime(remaining);
      const { policy, settings } = this.engine;
      const url = input.url as string;
      // A host that can be granted is asked for by the goal's session.
      if (settings.otherHosts === 'deny' || !policy.mayBeGranted(url)) checkedVisit(policy, url);
      return {
        signal,
        startBy: endsAt - LEAST_AFTER_QUEUE_MS,
        deadlineAt: endsAt + FINISHING_MS + GOAL_MARGIN_MS,
      };
    };
    const onStep = (step: GoalStep): void => {
      this.onStep?.(step);
      options.onStep?.(step);
    };
    return this.queue(
      {
        ...goal,
        check: () => checkIsObject(goal, given),
        admit,
        run: (input, call) => this.perform(goal, input, { ...call, endsAt, onStep, onApproval, binding }),
      },
      given,
      signal,
    );
  }

  private async perform(
    goal: Goal,
    input: Fields,
    call: GoalCall,
  ): Promise<{ outcome: Fields; redact: GoalContext['redact'] }> {
    const session = this.take(!goal.writes, call.binding);
    const context = new GoalContext(this.engine, session, call);
    const fields: Outcome = await abortable(goal.run(context, input), call.signal).catch(toFailure);
    context.end();
    await this.release(session, call.signal.aborted || context.outOfTime);
    return { outcome: { ok: true, ...fields, ...context.notices() }, redact: context.redact };
  }

  /** A context is read-only or not for life, so a change between the two starts a new one with the old one's logins. */
  private take(readOnly: boolean, binding: GoalCall['binding']): Session {
    const { engine, logins } = this;
    if (!engine.settings.reuseContext) return engine.openSession({ readOnly, binding });
    if (this.shared?.readOnly !== readOnly) {
      void this.shared?.close();
      this.shared = engine.openSession({ readOnly, binding, logins });
    }
    // The last goal's fence has stayed up until now, since its page has.
    this.shared.setFence(undefined);
    return this.shared;
  }

  /** `interrupted`: the goal was cancelled or ran out of time, so the session may be in the middle of anything. */
  private async release(session: Session, interrupted: boolean): Promise<void> {
    if (session === this.shared && !interrupted) {
      this.logins = (await session.copyLogins()) ?? this.logins;
      return;
    }
    // Nobody waits for the teardown.
    void session.close({ atOnce: interrupted });
    if (session === this.shared) this.shared = undefined;
    else void this.engine.warmUp({ readOnly: session.readOnly });
  }
}

function insufficientTime(remaining: number): TabwardenError {
  return new TabwardenError(
    'insufficient_time',
    `A goal needs at least ${LEAST_GOAL_MS / 1000} s, and ${Math.max(0, Math.floor(remaining / 1000))} s are left. Nothing was started.`,
  );
}
