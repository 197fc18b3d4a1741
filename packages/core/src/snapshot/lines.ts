/** The lines of a page that was rendered with its groups marked, and the record that each is in. */
import { GROUP, MARK, MAX_RECORD } from '../shared/marks.ts';
import { groupBy } from '../shared/objects.ts';

export interface Group {
  /** One of `GROUP`. */
  kind: string;
  /** The same for the items of one list. */
  list: string;
  lines: Line[];
  /** The items inside it, at any depth. */
  inner: Group[];
}

export interface Line {
  text: string;
  /** The groups that it is in, the outermost first. */
  within: Group[];
  /** Its record: the largest of them that is small, and is no list of records itself. */
  item?: Group | undefined;
}

const MAX_RECORD_LINES = 16;
const REF_AND_ROLE = /\[\uFDD0[\d.]+\uFDD1\] \w+:|\uFDD6.*?\uFDD7/g;

export const isItem = ({ kind }: Group): boolean => kind === GROUP.item || kind === GROUP.control;

/** The element that a control's line is about. */
export const subjectOf = (text: string): string | undefined => /^\[(\uFDD0[\d.]+)/.exec(text)?.[1];

function isRecord(group: Group): boolean {
  const { kind, lines, inner } = group;
  if (!isItem(group) || lines.length > MAX_RECORD_LINES) return false;
  if (lines.reduce((sum, { text }) => sum + text.replace(REF_AND_ROLE, '').length, 0) > MAX_RECORD)
    return false;
  const records = inner.filter((item) => item.lines.length > 1 || item.lines[0]?.text.includes(MARK.cell));
  // Two like boxes in a clickable row are its columns.
  const most = kind === GROUP.control ? 2 : 1;
  return [...groupBy(records, ({ list }) => list).values()].every(({ length }) => length <= most);
}

/** A text that ends with a line break has an empty last line. */
export function linesIn(page: string): Line[] {
  const lines: Line[] = [];
  const groups: Group[] = [];
  let within: Group[] = [];
  for (const text of page.split('\n')) {
    if (text === MARK.item) within = within.slice(0, -1);
    else if (text.startsWith(MARK.item)) {
      const group = { kind: text[1] as string, list: text.slice(2), lines: [], inner: [] };
      if (isItem(group))
        for (const outer of within) if (outer.lines.length <= MAX_RECORD_LINES) outer.inner.push(group);
      groups.push(group);
      within = [...within, group];
    } else {
      const line = { text, within };
      lines.push(line);
      if (text) for (const group of within) group.lines.push(line);
    }
  }
  for (const group of groups)
    if (!group.lines[0]?.item && isRecord(group)) for (const line of group.lines) line.item = group;
  return lines;
}
