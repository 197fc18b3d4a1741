/** The one way in, for every call, batch and goal: parse, permit, queue, run, redact, cap, mark. */
import type * as z from 'zod';
import type { Definition, Outcome } from '../actions/action.ts';
import { fieldsOf } from '../actions/input.ts';
import type { Permissions } from '../actions/table.ts';
import type { Settings } from '../config/settings.ts';
import { VisitRefused } from '../session/visits.ts';
import { type CallQueue, DeadlinePassed, type Timing } from '../shared/call-queue.ts';
import type { CallInfo, EngineEvent } from '../shared/events.ts';
import { isObject, mapStrings } from '../shared/objects.ts';
import { type CallOptions, type Fields, type Result, TabwardenError, toFailure } from '../shared/result.ts';
import { CALL_MARGIN_SECONDS, LAST_WORDS_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import { fit, OWN_FAILURE, type Recipient } from './fitting.ts';
import { parseRequest, type Request, type Vocabulary } from './request.ts';

/** Where calls take turns and their results are kept: a session, or an engine's goals. */
export interface Scope extends Omit<Recipient, 'maxChars'>, Pick<Permissions, 'settings' | 'readOnly'> {
  /** A session's number. */
  readonly id?: number;
  readonly queue: CallQueue;
  /** Gets the scope ready for a call whose turn has come, and runs it. */
  during<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T>;
  /** Gives up what a call that is stuck was using, so that the next one works. */
  recover?(): void;
  /** Brings `redact` up to date. */
  learnSecrets(): Promise<void>;
  emit(event: EngineEvent): void;
}

export interface ExecuteOptions extends CallOptions {
  /** The `id` of the call that makes this one, such as a goal. */
  parent?: number;
  /** In the place of `--deny-action`. */
  denied?: readonly string[];
  /** The caller was shown no refs, so messages name elements without them. */
  withoutRefs?: boolean;
  /** Nobody looks at its result before going on, so it waits for the answers to its writes, as a flow's steps do. */
  awaitsWrites?: boolean;
  /** The call was accepted, and has left the queue. */
  onStart?(): void;
  /** Hears which step is beginning, in words that are all our own. */
  onProgress?: ((message: string) => void) | undefined;
}

/** A call whose turn has come. */
export interface Call<D extends Definition> extends Request<D> {
  readonly info: CallInfo;
  readonly signal: AbortSignal;
  readonly options: ExecuteOptions;
  /** When it was made, in milliseconds since the epoch. */
  readonly calledAt: number;
  /** If the deadline passes, the call answers with what `account` gives at that moment. */
  atDeadline(account: () => Performed): void;
  /** Tells the observers that a step has ended, and of what it threw if it failed. */
  stepEnded(name: string, error?: unknown, details?: StepDetails): void;
}

export type StepDetails = Pick<Extract<EngineEvent, { type: 'step' }>, 'step' | 'target' | 'url' | 'replay'>;

export interface Performed {
  outcome: Outcome;
  /** The schema of its fields. */
  output: z.ZodRawShape;
  /** The page that its text came from. */
  url?: string;
  /** In the place of the scope's, if the call ran in a session of its own. */
  redact?: Recipient['redact'];
}

export interface Tool<D extends Definition, S extends Scope> extends Vocabulary<D> {
  name: string;
  /** Its results go to our own code and to no caller, so nothing is left out of them. */
  internal?: boolean;
  /** Comes first, with the input as it was given. Throws to refuse the call. */
  check?(input: unknown): void;
  /** How long the call may wait and run, if not as the caller says. Its deadline replaces the limit on each step. Throws if it should not start. */
  admit?(request: Request<D>): Timing | undefined;
  /** Runs the steps, and settles after each. */
  run(scope: S, call: Call<D>): Promise<Performed>;
}

let calls = 0;

/** Never throws. */
export async function execute<D extends Definition, S extends Scope>(
  tool: Tool<D, S>,
  scope: S,
  input: unknown,
  options: ExecuteOptions = {},
): Promise<Result> {
  const [started, calledAt] = [performance.now(), Date.now()];
  const { settings, readOnly, refs, cursors, redact } = scope;
  const action =
    isObject(input) && typeof input.action === 'string' ? redact(input.action).slice(0, 20) : undefined;
  const info: CallInfo = {
    id: ++calls,
    tool: tool.name,
    action,
    session: scope.id,
    parent: options.parent,
  };
  const maxChars = tool.internal ? Number.POSITIVE_INFINITY : settings.maxChars;
  const recipient: Recipient = { maxChars, refs, cursors, redact };

  let limit: TimeLimit | undefined;
  let cutShort: Performed | undefined;

  function noteRefusal(error: unknown): void {
    if (error instanceof VisitRefused)
      scope.emit({ type: 'refusal', session: scope.id, url: error.url, error: error.code, askedBy: info });
  }

  function stepEnded(name: string, error?: unknown, details?: StepDetails): void {
    limit?.next();
    noteRefusal(error);
    const failure = error === undefined ? undefined : toFailure(error);
    const { replay, ...where } = details ?? {};
    scope.emit({
      type: 'step',
      call: info,
      action: name,
      error: failure?.error,
      ...mapStrings(where, redact),
      ...(replay && { replay, approval: failure?.approval as string | undefined }),
    });
  }

  async function perform(request: Request<D>, signal: AbortSignal): Promise<Result> {
    scope.emit({ type: 'call', call: info });
    options.onStart?.();
    const atDeadline = (account: () => Performed): void =>
      signal.addEventListener('abort', () => {
        if (signal.reason instanceof DeadlinePassed) cutShort = account();
      });
    try {
      if (request.cursor) return await cursors.follow(request.cursor, scope.learnSecrets());
      const done = await tool.run(scope, {
        ...request,
        info,
        signal,
        options,
        calledAt,
        atDeadline,
        stepEnded,
      });
      return await fit(done.outcome, done.output, { ...recipient, redact: done.redact ?? redact }, done.url);
    } catch (error) {
      signal.throwIfAborted();
      return fit(toFailure(error), {}, recipient);
    }
  }

  let result: Result;
  try {
    tool.check?.(input);
    const request = parseRequest(tool, fieldsOf(input), { settings, readOnly, denied: options.denied });
    const admitted = tool.admit?.(request);
    result = await scope.queue.run(admitted ?? options, (signal, abort) => {
      if (admitted?.deadlineAt === undefined) {
        limit = new TimeLimit(settings, request.steps, (overrun) => {
          abort(overrun);
          scope.recover?.();
        });
        limit.next();
      }
      return scope.during(signal, () => perform(request, signal));
    });
  } catch (error) {
    noteRefusal(error);
    if (cutShort) await within(scope.learnSecrets(), LAST_WORDS_MS, undefined).catch(() => {});
    result = cutShort
      ? await fit(cutShort.outcome, cutShort.output, recipient, cutShort.url)
      : // No page had a say in a call that was refused, turned away or cancelled.
        await fit(toFailure(error), OWN_FAILURE, recipient);
  }
  limit?.stop();
  scope.emit({ type: 'result', call: info, result, ms: Math.round(performance.now() - started) });
  return result;
}

const secondsIn = (field: unknown): number => (typeof field === 'number' ? field : 0);

/** Room for an element, a page, what that page leads to, and the report; and for the wait that the step asks for. */
function limitOf({ elementTimeout, navigationTimeout }: Settings, input: Fields = {}): number {
  const asked = Math.max(secondsIn(input.time), secondsIn(input.timeout));
  return 2 * (elementTimeout + navigationTimeout) + CALL_MARGIN_SECONDS + asked;
}

/** The last bound on a call. It gives each step its own time, so that a batch that is stuck ends as soon as a single action would. */
export class TimeLimit {
  private timer: NodeJS.Timeout | undefined;
  private step = 0;
  private stopped = false;

  constructor(
    private readonly settings: Settings,
    private readonly steps: { input: Fields }[],
    private readonly onOverrun: (error: TabwardenError) => void,
  ) {}

  /** Starts the time of the next step. The report after the last step counts as that step's. */
  next(): void {
    if (this.stopped || (this.step > 0 && this.step >= this.steps.length)) return;
    const seconds = limitOf(this.settings, this.steps[this.step++]?.input);
    const what = this.steps.length > 1 ? `Step ${this.step} of ${this.steps.length}` : 'The call';
    const message = `${what} did not end within ${seconds} s, so the tabs were closed. How much of it was done is unknown. Navigate again, and look before you repeat it.`;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.onOverrun(new TabwardenError('timeout', message)), seconds * 1000);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }
}
