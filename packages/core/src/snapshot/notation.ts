import { defuse } from '@tabwarden/policy';
import { MARK } from '../shared/marks.ts';

const MARKS = /(\uFDD0[\d.]+\uFDD1)/;
const SILENT_MARKS = new RegExp(`[${MARK.heading}${MARK.detail}${MARK.detailEnd}]`, 'g');

/** Redacts the page's words and leaves the marks between them alone. */
export function redactMarked(text: string, redact: (text: string) => string): string {
  if (redact(text) === text) return text;
  return text
    .split(MARKS)
    .map((part, index) => (index % 2 ? part : redact(part)))
    .join('');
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
