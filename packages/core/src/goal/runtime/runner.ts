/** What every goal tool does around its work: parse, deadline, queue, session, abort. */
import type { z } from 'zod';
import { fieldsOf, invalid, parseInput } from '../../actions/input.ts';
import type { Engine } from '../../engine/engine.ts';
import {
  type CallOptions,
  type Fields,
  type Result,
  TabwardenError,
  toFailure,
} from '../../shared/result.ts';
import { abortable } from '../../shared/waiting.ts';
import type { GoalContext, GoalStep } from './context.ts';
import { Queue } from './queue.ts';
import { freshSessions, type SessionProvider, sharedSession } from './session-provider.ts';

export interface GoalOptions extends CallOptions {
  onStep?(step: GoalStep): void;
}

export interface Goal<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  input: Shape;
  writes: boolean;
  run(context: GoalContext, input: z.output<z.ZodObject<Shape>>): Promise<Result>;
}

const LEAST_MS = 20_000;
const MOST_MS = 120_000;
/** Left to the caller, to use the result. */
const MARGIN_MS = 5000;
/** Left to us, to rank what was read. */
const FINISHING_MS = 1000;
/** A goal that leaves the queue with less time than this could not finish. */
const LEAST_AFTER_QUEUE_MS = 5000;

function inputOf({ name, input: shape }: Goal, given: unknown): Fields {
  const isObject =
    typeof given === 'string' ? given.trim().startsWith('{') : given && typeof given === 'object';
  if (!isObject || Array.isArray(given)) {
    throw invalid(`The input of ${name} must be an object with ${Object.keys(shape).join(', ')}.`);
  }
  return parseInput(name, { input: shape }, fieldsOf(given), new Set());
}

function endOf(deadlineAt = Number.POSITIVE_INFINITY): number {
  const remaining = Number(deadlineAt) - Date.now();
  if (remaining >= LEAST_MS) return Date.now() + Math.min(remaining - MARGIN_MS, MOST_MS) - FINISHING_MS;
  throw new TabwardenError(
    'insufficient_time',
    `A goal needs at least ${LEAST_MS / 1000} s, and ${Math.max(0, Math.floor(remaining / 1000))} s are left. Nothing was started.`,
  );
}

export class Runner {
  private readonly queue: Queue;
  private readonly lend: SessionProvider;

  constructor(
    private readonly engine: Engine,
    private readonly onStep: GoalOptions['onStep'],
  ) {
    const { reuseContext, concurrency } = engine.settings;
    this.queue = new Queue(reuseContext ? 1 : concurrency);
    this.lend = reuseContext ? sharedSession(engine) : freshSessions(engine);
  }

  /** Never throws. */
  async call(goal: Goal, given: unknown, options: GoalOptions = {}): Promise<Result> {
    const signal = options.signal ?? new AbortController().signal;
    try {
      signal.throwIfAborted();
      const endsAt = endOf(options.deadlineAt ?? undefined);
      const input = inputOf(goal, given);
      const visit = this.engine.policy.checkUrl(input.url as string);
      if (!visit.allowed) throw new TabwardenError(visit.code, visit.reason);
      const leave = await this.admit(signal, endsAt);
      return await abortable(
        this.perform(goal, input, { ...options, signal }, endsAt).finally(leave),
        signal,
      );
    } catch (error) {
      return toFailure(signal.aborted ? new TabwardenError('aborted', 'The call was cancelled.') : error);
    }
  }

  private async admit(signal: AbortSignal, endsAt: number): Promise<() => void> {
    const tooLate = new AbortController();
    const busy =
      'Other goals kept the browser busy until there was no time left. Try again, or raise concurrency.';
    const timer = setTimeout(
      () => tooLate.abort(new TabwardenError('busy', busy)),
      endsAt - Date.now() - LEAST_AFTER_QUEUE_MS,
    );
    return this.queue.enter(AbortSignal.any([signal, tooLate.signal])).finally(() => clearTimeout(timer));
  }

  private async perform(
    goal: Goal,
    input: Fields,
    { signal, onStep }: GoalOptions & { signal: AbortSignal },
    endsAt: number,
  ): Promise<Result> {
    // Loaded on first use, as the goals are.
    const { GoalContext } = await import('./context.ts');
    const { session, release } = await this.lend(!goal.writes);
    const context = new GoalContext(session, signal, endsAt, (step) => {
      this.onStep?.(step);
      onStep?.(step);
    });
    try {
      return await abortable(goal.run(context, input), signal);
    } catch (error) {
      return context.report(toFailure(error));
    } finally {
      await release(signal.aborted || context.outOfTime);
    }
  }
}
