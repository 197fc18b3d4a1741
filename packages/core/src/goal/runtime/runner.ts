/** Puts a goal on the pipeline: how long it may take, and in which session it runs. */
import type { z } from 'zod';
import type { Definition, InputOf, Outcome } from '../../actions/action.ts';
import { fieldsOf } from '../../actions/input.ts';
import { type Call, execute, type Performed, type Scope, type Tool } from '../../dispatch/execute.ts';
import type { Engine } from '../../engine/engine.ts';
import { engineScope } from '../../engine/scope.ts';
import { checkedVisit } from '../../session/visits.ts';
import { CallQueue, cancelled } from '../../shared/call-queue.ts';
import { isObject } from '../../shared/objects.ts';
import { type Fields, invalid, type Result, TabwardenError, toFailure } from '../../shared/result.ts';
import { abortable } from '../../shared/waiting.ts';
import type { GoalContext } from './context.ts';
import { type SessionProvider, sessionsOf } from './session-provider.ts';
import type { GoalOptions } from './types.ts';

export interface Goal<
  Input extends z.ZodRawShape = z.ZodRawShape,
  Output extends z.ZodRawShape = z.ZodRawShape,
> extends Definition<Input, Output> {
  name: string;
  title: string;
  description: string;
  writes: boolean;
  run(context: GoalContext, input: InputOf<Input>): Promise<Outcome<NoInfer<Output>>>;
}

const MAX_WAITING = 100;
const MAX_CUTS = 3;
const LEAST_MS = 20_000;
const MOST_MS = 120_000;
/** Left to the caller, to use the result. */
const MARGIN_MS = 5000;
/** Left to us, to rank what was read. */
const FINISHING_MS = 1000;
/** A goal that leaves the queue with less time than this could not finish. */
const LEAST_AFTER_QUEUE_MS = 5000;

function goalFields({ name, input }: Goal, given: unknown): Fields {
  if (typeof given === 'string' ? given.trim().startsWith('{') : isObject(given)) return fieldsOf(given);
  throw invalid(`The input of ${name} must be an object with ${Object.keys(input).join(', ')}.`);
}

export class Runner {
  private readonly scope: Scope;
  private readonly provide: SessionProvider;

  constructor(
    private readonly engine: Engine,
    private readonly onStep: GoalOptions['onStep'],
  ) {
    const { reuseContext, concurrency } = engine.settings;
    this.scope = engineScope(engine, new CallQueue(reuseContext ? 1 : concurrency, MAX_WAITING));
    this.provide = sessionsOf(engine);
  }

  /** Never throws. */
  call(
    goal: Goal,
    given: unknown,
    { signal, deadlineAt, onStep, onApproval, binding }: GoalOptions = {},
  ): Promise<Result> {
    const remaining = Number(deadlineAt ?? Number.POSITIVE_INFINITY) - Date.now();
    /** The work stops here with what it has. Past the margin that follows, the call is cut off. */
    const endsAt = Date.now() + Math.min(remaining - MARGIN_MS, MOST_MS) - FINISHING_MS;
    const tool: Tool<Goal, Scope> = {
      name: goal.name,
      fieldsOf: (input) => goalFields(goal, input),
      lookUp: (fields) => ({ name: goal.name, definition: goal, fields }),
      admit: ({ steps: [step] }) => {
        if (signal?.aborted) throw cancelled();
        if (!step) return undefined;
        if (!(remaining >= LEAST_MS)) throw insufficientTime(remaining);
        const { policy, settings } = this.engine;
        const url = step.input.url as string;
        // A host that can be granted is asked for by the goal's session.
        if (settings.otherHosts === 'deny' || !policy.mayBeGranted(url)) checkedVisit(policy, url);
        return {
          signal,
          startBy: endsAt - LEAST_AFTER_QUEUE_MS,
          deadlineAt: endsAt + FINISHING_MS + MARGIN_MS,
        };
      },
      run: (_, call) => this.perform(goal, call, endsAt, { onStep, binding }),
    };
    return execute(tool, this.scope, given, { signal, onApproval });
  }

  private async perform(
    goal: Goal,
    call: Call<Goal>,
    endsAt: number,
    { onStep, binding }: GoalOptions,
  ): Promise<Performed> {
    // Loaded on first use, as the goals are.
    const { GoalContext } = await import('./context.ts');
    const lease = await this.provide(!goal.writes, call.info, binding);
    const context = new GoalContext(lease, call, endsAt, (step) => {
      this.onStep?.(step);
      onStep?.(step);
    });
    // What a goal found, or did not find, in a page that was cut off is no verdict on the whole page.
    const cuts = new Set<unknown>();
    const stopObserving = this.engine.observe((event) => {
      if (event.type === 'result' && event.call.parent === call.info.id && event.result.incomplete)
        cuts.add(event.result.incomplete);
    });
    const fields: Outcome = await abortable(goal.run(context, call.steps[0]?.input ?? {}), call.signal).catch(
      toFailure,
    );
    stopObserving();
    const cut = cuts.size > 0 && { incomplete: [...cuts].slice(0, MAX_CUTS).join(' ') };
    await lease.release(call.signal.aborted || context.outOfTime);
    return {
      outcome: { ok: true, ...fields, ...context.notices(), ...cut },
      output: goal.output,
      redact: context.redact,
    };
  }
}

function insufficientTime(remaining: number): TabwardenError {
  return new TabwardenError(
    'insufficient_time',
    `A goal needs at least ${LEAST_MS / 1000} s, and ${Math.max(0, Math.floor(remaining / 1000))} s are left. Nothing was started.`,
  );
}
