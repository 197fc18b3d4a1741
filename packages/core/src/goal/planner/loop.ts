import { unfence } from '@tabwarden/policy';
import * as z from 'zod';
import type { Settings } from '../../config/settings.ts';
import type { SessionCallOptions } from '../../engine/session.ts';
import { fieldsOf, parseInput } from '../../engine/toolkit.ts';
import { clip } from '../../shared/marks.ts';
import type { PageContent } from '../../shared/page-content.ts';
import {
  causeOf,
  type Fields,
  invalid,
  type Result,
  TabwardenError,
  toFailure,
} from '../../shared/result.ts';
import type { Answer } from '../browse/browse.ts';
import type { Status } from '../rank/verdict.ts';
import type { GoalContext } from '../runtime/context.ts';
import { readTab } from '../runtime/pages.ts';
import { Evidence } from './evidence.ts';
import { History } from './history.ts';
import type { LinkSteps } from './link-steps.ts';
import type { Planner, PlannerCall } from './model.ts';
import { plannerSettings, plannerTools, systemPrompt } from './prompt.ts';

/** One thing that the model did. What it typed is left out, since that may be a password. */
interface TakenStep {
  action: string;
  target?: string;
  error?: string;
}

const CLAIM = {
  status: z.enum(['found', 'partial', 'not_found']),
  quotes: z.array(z.string().max(5000)).max(20).optional(),
};
/** Steps in a row that bring nothing new, before the run is stopped. */
const MAX_IDLE = 3;
const MAX_MALFORMED = 3;
const REF = /\[e\d+\]|\(e\d+\)/g;

/** One run of a model towards a goal, within its budgets. */
export class PlannerLoop {
  readonly steps: TakenStep[] = [];
  readonly evidence: Evidence;
  /** The page that the tab shows. */
  current: PageContent;
  private readonly settings: Settings;
  private readonly history: History;
  private readonly outcomes = new Set<string>();
  private turns = 0;
  private tokens = 0;
  private readonly startedAt = Date.now();
  private idle = 0;
  private malformed = 0;
  /** Whether the model's last reply ended at its provider's limit. */
  private cutOff = false;
  private warned = false;

  constructor(
    private readonly context: GoalContext,
    private readonly planner: Planner,
    first: PageContent,
    private readonly links?: LinkSteps,
  ) {
    this.current = first;
    this.evidence = new Evidence(first);
    this.settings = plannerSettings(context.settings);
    this.history = new History(context.settings.maxChars);
  }

  /** The model's answer, checked; or why it was stopped. */
  async run(task: string): Promise<Answer | string> {
    const input = { action: 'snapshot' };
    this.history.add({ name: 'browser', input }, await this.context.call(input));
    while (true) {
      const stop = this.reasonToStop();
      if (stop) return stop;
      for (const call of await this.ask(task)) {
        if (this.reasonToStop() && call.name !== 'finish') break;
        this.turns++;
        const answer = await this.perform(call);
        if (answer) return answer;
      }
    }
  }

  private reasonToStop(): string | undefined {
    const { maxSteps, maxTokens } = this.settings;
    if (this.malformed >= MAX_MALFORMED) {
      throw new TabwardenError(
        'model_failed',
        this.cutOff
          ? "The model's replies end at its limit on output before they hold a whole call. Raise that limit, or lower its reasoning effort."
          : `The model made ${MAX_MALFORMED} malformed calls in a row. Use a model that can call tools.`,
      );
    }
    if (this.context.outOfTime) return 'Time ran out';
    if (this.idle >= MAX_IDLE) return 'The model made no progress';
    if (this.turns >= maxSteps) return `The model used its ${maxSteps} steps (maxSteps)`;
    return this.tokens >= maxTokens ? `The model used its ${maxTokens} tokens (maxTokens)` : undefined;
  }

  private async ask(task: string): Promise<PlannerCall[]> {
    const { context, settings } = this;
    const patienceMs = 2 * settings.navigationTimeout * 1000;
    const system = systemPrompt(context.session.readOnly);
    const request = { system, task, history: this.history.forNextRequest(), tools: plannerTools(settings) };
    try {
      const {
        calls,
        tokens,
        cutOff = false,
      } = await context.limited((signal) => this.planner({ ...request, signal }), patienceMs);
      this.cutOff = cutOff;
      this.tokens += tokens || JSON.stringify([request, calls]).length / 4;
      return calls.length > 0 ? calls : [{ name: '', input: {} }];
    } catch (error) {
      context.signal.throwIfAborted();
      if (context.outOfTime && this.turns > 0) return [];
      const cause = causeOf(error).replace(/\.$/, '');
      throw new TabwardenError(
        'model_failed',
        `The model failed: ${cause}. Check its URL, name and key, or try again.`,
      );
    }
  }

  private async perform({ name, input, memo }: PlannerCall): Promise<Answer | undefined> {
    const known = name === 'finish' ? name : 'browser';
    let fields: Fields = {};
    let result: Result;
    try {
      if (name !== known) throw invalid('Answer with a call of the browser tool or of finish.');
      fields = fieldsOf(input);
      if (name === 'finish') return this.check(parseInput(name, { input: CLAIM }, fields));
      result = await this.act(fields);
    } catch (error) {
      if (!(error instanceof TabwardenError)) throw error;
      result = toFailure(error);
    }
    this.malformed = result.error === 'invalid_input' ? this.malformed + 1 : 0;
    if (this.malformed > 0 && this.cutOff)
      result = toFailure(
        invalid('Your reply was cut off at its length limit. Make the call in fewer words.'),
      );
    const kept = JSON.stringify(fields).length > 2000 ? { action: fields.action } : fields;
    this.history.add({ name: known, input: kept, memo }, result);
    return undefined;
  }

  private async act(input: Fields): Promise<Result> {
    const { context } = this;
    const action = String(input.action);
    const target = [input.url, input.ref].find((value) => typeof value === 'string');
    let started = false;
    const options: SessionCallOptions = {
      denied: this.settings.denyActions,
      onStart() {
        if (!started) context.announce(`${action} ${target ?? ''}`.trim());
        started = true;
      },
    };
    const result = await (this.links?.take(input, this.current, options) ?? context.call(input, options));
    if (!started) return result;
    this.steps.push({
      action,
      target: target && clip(context.redact(target), 80),
      error: result.ok ? undefined : result.error,
    });
    const visit = await readTab(context).catch(() => undefined);
    const grew = visit !== undefined && this.evidence.add(visit.page);
    this.current = visit?.page ?? this.current;
    // Cursors and refs differ between two showings of the same thing.
    const { content = '', next_cursor: _, ...fields } = result;
    const [shown] = unfence(String(content));
    const outcome = JSON.stringify([fields, shown?.text.replace(REF, '')]);
    const useless = !result.ok || result.changed === false || this.outcomes.has(outcome);
    this.outcomes.add(outcome);
    this.idle = useless && !grew ? this.idle + 1 : 0;
    return result;
  }

  /** A claim counts as far as its quotes stand on visited pages. The model gets one chance to correct them. */
  private check(claim: Fields): Answer {
    const { status, quotes = [] } = claim as { status: Status; quotes?: string[] };
    const found = quotes.map((quote) => this.evidence.find(quote));
    const passages = found.flat();
    const unproven = quotes.length === 0 || found.some((some) => some.length === 0);
    if (status === 'not_found') return { status, passages };
    if (unproven && !this.warned) {
      this.warned = true;
      throw invalid(
        'Give quotes that stand on a page that you saw, word for word, or finish with not_found.',
      );
    }
    const doubt = unproven
      ? 'The model gave quotes that stand on no visited page, or none.'
      : this.doubtOf(quotes);
    if (!doubt) return { status, passages };
    return { status: passages.length > 0 ? 'partial' : 'not_found', passages, note: doubt };
  }

  private doubtOf(quotes: string[]): string | undefined {
    if (this.idle >= MAX_IDLE - 1) return 'The model claimed success after steps that had no effect.';
    const { session } = this.context;
    const { readOnly } = session;
    const sent = readOnly ? [] : session.writesSince(this.startedAt);
    // The model may have corrected what the server refused, so the last write to each address decides.
    const last = new Map(sent.map((one) => [`${one.method} ${one.url}`, one]));
    const write = [...last.values()].find(({ accepted }) => !accepted);
    if (write)
      return `The model claimed success, but a ${write.method} to ${clip(write.url, 100)} was not accepted.`;
    const nothingNew = !readOnly && quotes.every((quote) => this.evidence.stoodAtTheStart(quote));
    return nothingNew ? 'All that the model quoted stood on the page before it acted.' : undefined;
  }
}
