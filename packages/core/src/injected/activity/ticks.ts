/** Notes which numbers in the page's texts tick by themselves, as those of a clock do. */

import { TICK_PAUSE_MS } from '../../shared/time-limits.ts';
import { isText, textsIn } from '../dom/tree.ts';

/** Stands for a number that ticks. Page text cannot hold it. */
const TICK = '\uFDE0';

const NUMBER = /\d+(?:[.,:]\d+)*/g;
/** A number ticks once it has changed by itself this often. */
const TIMES = 3;
/** The most texts of one redraw that are paired with those which they replace. */
const MAX_TEXTS = 1000;

interface Ticks {
  times: number;
  lastAt: number;
}

const NEVER: Ticks = { times: 0, lastAt: 0 };

/** How each number in a text has changed by itself. */
const counts = new WeakMap<Text, Ticks[]>();

function carry(from: Text, old: string, to: Text, unprompted: boolean): void {
  const before = counts.get(from);
  if (!before && (!unprompted || old === to.data)) return;
  counts.delete(from);
  if (old.replace(NUMBER, TICK) !== to.data.replace(NUMBER, TICK)) return;
  const numbers = to.data.match(NUMBER) ?? [];
  const now = performance.now();
  function count(number: string, at: number): Ticks {
    const last = before?.[at] ?? NEVER;
    if (number === numbers[at]) return last;
    return {
      times: now - last.lastAt > TICK_PAUSE_MS ? Number(unprompted) : last.times + Number(unprompted),
      lastAt: now,
    };
  }
  counts.set(to, (old.match(NUMBER) ?? []).map(count));
}

function firstTexts(lists: NodeList[]): Text[] {
  const texts: Text[] = [];
  for (const root of lists.flatMap((list) => [...list]))
    for (const text of textsIn(root)) if (texts.push(text) === MAX_TEXTS) return texts;
  return texts;
}

/** Takes in mutations that came together. `unprompted` holds the targets of those that the page made by itself. */
export function noteTicks(records: MutationRecord[], unprompted: Set<Node>): void {
  const texts = records.filter(({ type }) => type !== 'attributes');
  for (const [target, changes] of Map.groupBy(texts, (record) => record.target)) {
    if (isText(target)) carry(target, changes[0]?.oldValue ?? '', target, unprompted.has(target));
    const gone = firstTexts(changes.map(({ removedNodes }) => removedNodes));
    const come = gone.length > 0 ? firstTexts(changes.map(({ addedNodes }) => addedNodes)) : [];
    if (come.length !== gone.length) continue;
    for (const [at, old] of gone.entries()) carry(old, old.data, come[at] as Text, unprompted.has(target));
  }
}

/** The text with `TICK` for the numbers that were seen to tick again and again. Nothing if it has none. */
export function withTicks(text: Text): string | undefined {
  const ticks = counts.get(text);
  if (!ticks?.some(({ times }) => times >= TIMES)) return undefined;
  let at = 0;
  return text.data.replace(NUMBER, (number) => ((ticks[at++]?.times ?? 0) >= TIMES ? TICK : number));
}

/** Whether `text` is what `withTicks` gave, with any numbers in the places of those that tick. */
export function fitsTicks(text: string, ticking: string): boolean {
  const literal = ticking.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.replaceAll(TICK, NUMBER.source)}$`).test(text);
}
