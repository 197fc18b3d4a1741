/** What differs between two readings of a page, in whole items. */

import { diffArrays } from 'diff';
import { commonEnds } from '../shared/common-ends.ts';
import { ELEMENT_MARK, MARK } from '../shared/marks.ts';
import { groupBy } from '../shared/objects.ts';

/** A list's item, a table's row or a card, as lines of a page. */
interface Item {
  /** The same for the items of one list. */
  list: string;
  lines: Line[];
}

export interface Line {
  text: string;
  /** The items that it is in, the outermost first. */
  within: Item[];
  /** The largest of them that is small enough to be reported whole. */
  item?: Item | undefined;
}

const MAX_ITEM_LINES = 12;
const MAX_ITEM_CHARS = 1000;

const isSmall = ({ lines }: Item): boolean =>
  lines.length <= MAX_ITEM_LINES && lines.reduce((sum, { text }) => sum + text.length, 0) <= MAX_ITEM_CHARS;

/** The lines of a page that was rendered with its items marked. */
function linesIn(page: string): Line[] {
  const lines: Line[] = [];
  let within: Item[] = [];
  for (const text of page.split('\n')) {
    if (text === MARK.item) within = within.slice(0, -1);
    else if (text.startsWith(MARK.item)) within = [...within, { list: text, lines: [] }];
    else if (text) {
      const line = { text, within };
      lines.push(line);
      for (const item of within) item.lines.push(line);
    }
  }
  for (const line of lines) line.item = line.within.find(isSmall);
  return lines;
}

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

const MAX_GONE = 8;
const MAX_EDITS = 600;
const GONE_LENGTH = 100;
/** A list that lost this many items, or half as many as it kept, is shown as it is now. */
const MANY_ITEMS = 10;
const MAX_LEFT_LINES = 30;

/** The element that a control's line is about. */
const subjectOf = (text: string): string | undefined => /^\[(\uFDD0[\d.]+)/.exec(text)?.[1];

/** What a line need not repeat, such as a dropdown's options. */
const DETAIL = new RegExp(`${MARK.detail}[^${MARK.detailEnd}]*${MARK.detailEnd}`, 'g');

/** A line that has gone is shown short, and without refs that would not work. */
export function goneLine(line: string): string {
  const bare = line
    .replace(DETAIL, '')
    .replace(ELEMENT_MARK, '')
    .replaceAll('[] ', '')
    .replaceAll(']()', ']');
  return `- ${bare.length > GONE_LENGTH ? `${bare.slice(0, GONE_LENGTH)}…` : bare}`;
}

/** An item is known by its first line, so that its other lines are not taken for those of its neighbours. */
function nameOf({ item, text }: Line): string {
  const first = item?.lines[0]?.text ?? text;
  return first === text ? '' : (subjectOf(first) ?? first.replace(ELEMENT_MARK, ''));
}

const keyOf = (line: Line): string => `${nameOf(line)}\n${line.text}`;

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
  const items = new Set(near.gone.flatMap(({ within }) => within));
  return items.size > 1 ? compareWhole(beforeText, afterText) : near;
}

function compareWhole(beforeText: string, afterText: string): Difference {
  const [before, after] = [linesIn(beforeText), linesIn(afterText)];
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

/** What is left of each list that lost much, since a filter's outcome is the rows that it kept. */
function whatIsLeft({ gone, come, kept }: Difference): string[] {
  const [went, came] = [new Set(gone), new Set(come.map(({ item }) => item))];
  const isLost = (item: Item): boolean => item.lines.every((line) => went.has(line));
  const lost = groupBy(new Set(gone.flatMap(({ within }) => within.find(isLost) ?? [])), ({ list }) => list);
  return [...lost].flatMap(([list, { length }]) => {
    if (length < 2) return [];
    const itemOf = ({ within }: Line): Item | undefined => within.find((item) => item.list === list);
    const left = [...kept].filter(([old, now]) => itemOf(old) && !came.has(now.item));
    const items = new Set(left.map(([old]) => itemOf(old))).size;
    if (items === 0 || (length < MANY_ITEMS && length < items / 2) || left.some(([old]) => !old.item))
      return [];
    const last = left[MAX_LEFT_LINES - 1]?.[0].item;
    const shown = left
      .filter(([old], at) => at < MAX_LEFT_LINES || old.item === last)
      .map(([, now]) => `= ${now.text}`);
    return left.length > shown.length
      ? [...shown, `= (and ${left.length - shown.length} more lines)`]
      : shown;
  });
}

function placeOf(line: Line, lines: Line[]): string {
  const previous = lines[lines.indexOf(line) - 1];
  return previous ? `; now after: ${goneLine(previous.text).slice(2)}` : ' to the top';
}

/** The lines that appeared (+), changed or moved (~), stayed (=) and went (-), in whole items. */
export function describeChanges(difference: Difference): string {
  const { after, gone, come } = difference;
  const identityOf = (line: Line): string => subjectOf(line.text) ?? keyOf(line);
  const old = new Map(gone.map((line) => [identityOf(line), line]));
  const isNew = (line: Line): boolean => !old.has(identityOf(line));
  const came = new Set(come);
  // Of an item with new words, the lines that stayed say which item it is.
  const reworded = new Set(
    come.filter((line) => isNew(line) && !subjectOf(line.text)).map(({ item }) => item),
  );

  function tell(line: Line): string {
    const { text } = line;
    const was = old.get(identityOf(line));
    if (!came.has(line)) return `= ${text.replace(DETAIL, '')}`;
    if (!was || (was.text === text && nameOf(was) !== nameOf(line))) return `+ ${text}`;
    if (was.text !== text)
      return `~ ${text.replace(DETAIL, (detail) => (was.text.includes(detail) ? '' : detail))}`;
    if (nameOf(line)) return `~ ${text}`;
    return `~ ${text} (moved${come.length < 20 ? placeOf(line, after) : ''})`;
  }

  const told = after.filter((line) => came.has(line) || (line.item && reworded.has(line.item))).map(tell);
  const present = [...whatIsLeft(difference), ...told];
  // A control that only got a new ref has not gone.
  const stays = new Set(
    come.flatMap((line) => [identityOf(line), ...(subjectOf(line.text) ? [goneLine(line.text)] : [])]),
  );
  const went = gone.filter((line) => !stays.has(identityOf(line)) && !stays.has(goneLine(line.text)));
  const shown = (went.length > MAX_GONE ? went.slice(0, MAX_GONE / 2) : went).map(({ text }) =>
    goneLine(text),
  );
  const more = went.length > shown.length ? [`- (and ${went.length - shown.length} more lines)`] : [];
  // A single line reads best before the one that took its place.
  const lines =
    went.length === 1 && present.length <= MAX_GONE
      ? [...shown, ...present]
      : [...present, ...shown, ...more];
  return lines.map((line) => `${line}\n`).join('');
}
