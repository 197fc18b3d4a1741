/** What differs between two readings of a page, in whole items. */

import { diffArrays } from 'diff';
import { commonEnds } from '../shared/common-ends.ts';
import { ELEMENT_MARK, MARK } from '../shared/marks.ts';
import { groupBy } from '../shared/objects.ts';
import { isItem, type Line, linesIn, subjectOf } from './lines.ts';

const CANDIDATE_ENDS = 3;

/** Where each line of `text` starts that is in no item. An item's opening mark counts as such a line. */
function* outerLines(text: string): Generator<number> {
  for (let at = 0, depth = 0; at < text.length; at = text.indexOf('\n', at) + 1 || text.length) {
    if (depth === 0) yield at;
    if (text[at] === MARK.item) depth += text[at + 1] === '\n' ? -1 : 1;
  }
}

/** Two pages without the lines that they start and end with alike. Items stay whole, and so does one line before. */
function differingParts(before: string, after: string): [string, string] {
  const { head, tail } = commonEnds(before, after);
  let [start, next] = [0, 0];
  const outerBefore = new Set<number>();
  for (const at of outerLines(before)) {
    if (at <= head) [start, next] = [next, at];
    if (at > before.length - tail && outerBefore.add(before.length - at).size === CANDIDATE_ENDS) break;
  }
  for (const at of outerLines(after.slice(start))) {
    const rest = after.length - start - at;
    if (outerBefore.has(rest)) return [before.slice(start, -rest), after.slice(start, -rest)];
  }
  return [before.slice(start), after.slice(start)];
}

const MAX_EDITS = 600;

/** An item is known by its first line, so that its other lines are not taken for those of its neighbours. */
export function nameOf({ item, text }: Line): string {
  const first = item?.lines[0]?.text ?? text;
  return first === text ? '' : (subjectOf(first) ?? first.replace(ELEMENT_MARK, ''));
}

/** A line with a ref is known by that, whatever has changed around it. */
export const keyOf = (line: Line): string => `${subjectOf(line.text) ? '' : nameOf(line)}\n${line.text}`;

function edits(before: Line[], after: Line[]): { gone: Line[]; come: Line[] } {
  const [oldKeys, newKeys] = [before.map(keyOf), after.map(keyOf)];
  const changes = diffArrays(oldKeys, newKeys, { maxEditLength: MAX_EDITS });
  if (!changes) {
    const [old, now] = [new Set(oldKeys), new Set(newKeys)];
    const come = after.filter((_, at) => !old.has(newKeys[at] as string));
    const gone = before.filter((_, at) => !now.has(oldKeys[at] as string));
    return { gone, come: come.length + gone.length > 0 ? come : after };
  }
  const [gone, come]: [Line[], Line[]] = [[], []];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of changes) {
    if (removed) gone.push(...before.slice(from, from + count));
    if (added) come.push(...after.slice(to, to + count));
    if (!added) from += count;
    if (!removed) to += count;
  }
  return { gone, come };
}

/** Which lines went and which came between two readings of a page. */
export interface Difference {
  after: Line[];
  gone: Line[];
  come: Line[];
  /** The lines that are the same in both, from the first reading to the second. */
  kept: Map<Line, Line>;
}

export function compare(beforeText: string, afterText: string): Difference {
  if (beforeText === afterText) return { after: [], gone: [], come: [], kept: new Map() };
  const near = compareWhole(...differingParts(beforeText, afterText));
  // Of a list that has lost items, the others are shown too.
  const items = new Set(near.gone.flatMap(({ within }) => within.filter(isItem)));
  return items.size > 1 ? compareWhole(beforeText, afterText) : near;
}

function compareWhole(beforeText: string, afterText: string): Difference {
  const [before, after] = [beforeText, afterText].map((page) => linesIn(page).filter(({ text }) => text)) as [
    Line[],
    Line[],
  ];
  const { gone, come } = edits(before, after);
  const [went, came] = [new Set(gone), new Set(come)];
  // A line has not changed just because what is around it has become an item, or has ceased to be one.
  const byText = groupBy(gone, ({ text }) => text);
  for (const line of come) {
    const same = byText
      .get(line.text)
      ?.find((old) => went.has(old) && !nameOf(old) !== !nameOf(line) && !(old.item && line.item));
    if (same && went.delete(same)) came.delete(line);
  }
  const staying = groupBy(
    after.filter((line) => !came.has(line)),
    ({ text }) => text,
  );
  const pairs = before
    .filter((line) => !went.has(line))
    .map((line) => [line, staying.get(line.text)?.shift()]);
  return {
    after,
    gone: [...went],
    come: [...came],
    kept: new Map(pairs.filter(([, now]) => now) as [Line, Line][]),
  };
}
