/**
 * Structure travels from the page as Unicode noncharacters, which are stripped from page text first.
 * So a page cannot forge a ref, and its text can be redacted before anything in it is escaped or cut.
 */
export const MARK = {
  open: '\uFDD0',
  close: '\uFDD1',
  /** Starts a line that stands for a frame's content. */
  frame: '\uFDD2',
  cell: '\uFDD3',
  /** Starts a heading's line. */
  heading: '\uFDD4',
  /** Parts a control from the words that tell it from its namesakes, and those from its name. */
  context: '\uFDD5',
  /** Around a part of a control's line that a report of changes need not repeat. */
  detail: '\uFDD6',
  detailEnd: '\uFDD7',
  /** Ends a control's name, so that its line can be written in another way. */
  nameEnd: '\uFDD8',
  /** Starts a line that stands for the records which a first look leaves out. */
  fold: '\uFDD9',
  /** Alone on a line, it ends a group of lines. With a `GROUP` and its parent's number, it starts one. */
  item: '\uFDDF',
} as const;

export const GROUP = {
  /** A list's item, a table's row or a card. */
  item: 'i',
  /** One that is a control as a whole. */
  control: 'c',
  /** A dialog, a menu, a message, or anything else that lies over the page. */
  layer: 'l',
  /** Text whose line breaks are its own. */
  verbatim: 'v',
} as const;

/** A record of more characters than this keeps its lines. */
export const MAX_RECORD = 700;

/** An element as it was seen: the numbers of its document and of its record. */
export const ELEMENT_MARK: RegExp = /\uFDD0(\d+)\.(\d+)\uFDD1/g;

export const elementMark = (document: number, record: number): string =>
  `${MARK.open}${document}.${record}${MARK.close}`;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const UNPRINTABLE = /[\0-\x08\x0B\x0E-\x1F\x7F\xAD\u200B\uFDD0-\uFDEF\uFEFF]/g;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, '');
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** The line that opens or closes a group. */
export const ITEM_LINE: RegExp = new RegExp(`${MARK.item}\\w*\\n`, 'g');

/** Marks that only a page rendered for `find` has. Each starts a line. */
export const FIND_MARK = {
  /** The line is a note that something on the page is only a part. */
  part: '\uFDE0',
  /** The line names a field, and the lines up to `fieldEnd` are its text. */
  field: '\uFDE1',
  fieldEnd: '\uFDE2',
} as const;
