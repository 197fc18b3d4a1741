import { commonEnds } from '../shared/common-ends.ts';
import { MARK } from '../shared/marks.ts';

/** A list's item, a table's row or a card, as lines of a page. */
export interface Item {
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

const CANDIDATE_ENDS = 3;
const MAX_ITEM_LINES = 12;
const MAX_ITEM_CHARS = 1000;

const isSmall = ({ lines }: Item): boolean =>
  lines.length <= MAX_ITEM_LINES && lines.reduce((sum, { text }) => sum + text.length, 0) <= MAX_ITEM_CHARS;

/** Where each line of `text` starts that is in no item. An item's opening mark counts as such a line. */
function* outerLines(text: string): Generator<number> {
  for (let at = 0, depth = 0; at < text.length; at = text.indexOf('\n', at) + 1 || text.length) {
    if (depth === 0) yield at;
    if (text[at] === MARK.item) depth += text[at + 1] === '\n' ? -1 : 1;
  }
}

/** Two pages without the lines that they start and end with alike. Items stay whole, and so does one line before. */
export function differingParts(before: string, after: string): [string, string] {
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

/** The lines of a page that was rendered with its items marked. */
export function linesIn(page: string): Line[] {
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
