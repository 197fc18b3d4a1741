import { defuse } from '@tabwarden/policy';
import { MARK } from '../shared/marks.ts';

const MARKS = /\uFDD0[\d.]*\uFDD1/g;
const EMPTY_MARK = MARK.open + MARK.close;
/** A noncharacter that no mark uses. */
const BOUNDARY = '\uFDEF';
const SILENT_MARKS = new RegExp(`[${MARK.heading}${MARK.detail}${MARK.detailEnd}${MARK.nameEnd}]`, 'g');

/** What we write between a page's words: a control's ref and role, notes on it, and the number of a PDF's page. */
export const NOTATION: RegExp =
  /\[\uFDD0[\d.]*\uFDD1\](?: [a-z]+: ?)?|\uFDD0[\d.]*\uFDD1| \(inferred\)|\(page \d+ of \d+\)/;

/** Redacts the page's words, also across marks, and leaves the marks alone. */
export function redactMarked(text: string, redact: (text: string) => string): string {
  const marks = text.match(MARKS);
  if (!marks) return redact(text);
  // The digits in a mark could be a password's by chance.
  let next = 0;
  return redact(text.replace(MARKS, EMPTY_MARK)).replaceAll(EMPTY_MARK, () => marks[next++] ?? '');
}

/** Redacts texts that follow one another, so that a secret which runs from one into the next is found. */
export function redactTogether(texts: string[], redact: (text: string) => string): string[] {
  const joined = texts.map((text) => text.replaceAll(BOUNDARY, '')).join(BOUNDARY);
  return redactMarked(joined, redact).split(BOUNDARY);
}

/** Writes a line's structure out, after escaping whatever in the page's own words looks like it. */
export function notate(line: string): string {
  const text = defuse(line)
    .replace(/(?<=\[)(?=e\d+\])|(?<=\]\()(?=e\d+\))/g, '\\')
    .replace(SILENT_MARKS, '');
  if (!text.includes(MARK.cell)) return text;
  return text
    .replaceAll('|', '\\|')
    .replaceAll(MARK.cell, ' | ')
    .replace(/^ | (?= \|)| (?=\n?$)/g, '');
}
