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

const MAX_ITEM_LINES = 12;
const MAX_ITEM_CHARS = 1000;

const isSmall = ({ lines }: Item): boolean =>
  lines.length <= MAX_ITEM_LINES && lines.reduce((sum, { text }) => sum + text.length, 0) <= MAX_ITEM_CHARS;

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
