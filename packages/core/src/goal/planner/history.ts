import { cap } from '@tabwarden/policy';
import { type Result, resultText } from '../../shared/result.ts';
import type { PlannerCall, PlannerRequest } from './model.ts';

type Entry = PlannerRequest['history'][number];

/** How many results of the largest size a conversation may hold. */
const FULL_RESULTS = 2.5;
const MAX_EARLIER = 20;
const MAX_BRIEF = 200;

/**
 * What the model is shown of its calls. Providers sign a model's reasoning together with all that came before it, so
 * a conversation is only added to. When it is too long, a new one starts with a summary and without that reasoning.
 */
export class History {
  /** Of earlier conversations. */
  private earlier: Entry[] = [];
  private current: { entry: Entry; brief: string }[] = [];
  /** How many of `current` the model has been shown. */
  private shown = 0;

  constructor(private readonly maxChars: number) {}

  add(call: PlannerCall, result: Result): void {
    const brief = cap(resultText({ ...result, content: undefined }), MAX_BRIEF);
    this.current.push({ entry: { ...call, result: resultText(result) }, brief });
  }

  forNextRequest(): Entry[] {
    const size = this.current.reduce((sum, { entry }) => sum + entry.result.length, 0);
    if (size > FULL_RESULTS * this.maxChars) this.startOver();
    this.shown = this.current.length;
    return [...this.earlier, ...this.current.map(({ entry }) => entry)];
  }

  private startOver(): void {
    const all = this.current.map(({ entry: { memo: _, ...entry }, brief }) => ({ entry, brief }));
    const seen = all.slice(0, this.shown).map(({ entry, brief }) => ({ ...entry, result: brief }));
    this.earlier = [...this.earlier, ...seen].slice(-MAX_EARLIER);
    this.current = all.slice(this.shown);
  }
}
