import { diffArrays } from 'diff';
import { ELEMENT_MARK, MARK } from '../shared/marks.ts';

const MAX_GONE = 8;
const MAX_EDITS = 600;
const GONE_LENGTH = 100;

/** The element that a control's line is about, whichever record of it that was. */
const subjectOf = (line: string): string | undefined => /^\[\uFDD0(\d+\.\d+)\./.exec(line)?.[1];

/** What a line need not repeat, such as a dropdown's options. */
const DETAIL = new RegExp(`${MARK.detail}[^${MARK.detailEnd}]*${MARK.detailEnd}`, 'g');

function edits(before: string[], after: string[]): { gone: string[]; come: string[] } {
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (changes) {
    return {
      gone: changes.flatMap((change) => (change.removed ? change.value : [])),
      come: changes.flatMap((change) => (change.added ? change.value : [])),
    };
  }
  const [old, now] = [new Set(before), new Set(after)];
  const come = after.filter((line) => !old.has(line));
  const gone = before.filter((line) => !now.has(line));
  return { gone, come: come.length + gone.length > 0 ? come : after };
}

/** A line that has gone is shown short, and without refs that would not work. */
export function goneLine(line: string): string {
  const bare = line
    .replace(DETAIL, '')
    .replace(ELEMENT_MARK, '')
    .replaceAll('[] ', '')
    .replaceAll(']()', ']');
  return `- ${bare.length > GONE_LENGTH ? `${bare.slice(0, GONE_LENGTH)}…` : bare}`;
}

/** The lines that went (-), appeared (+), and changed or moved (~). Empty if there are none. */
export function describeChanges(before: string, after: string): string {
  if (before === after) return '';
  const lines = after.split('\n').filter(Boolean);
  const { gone, come } = edits(before.split('\n').filter(Boolean), lines);
  const keyOf = (line: string): string => subjectOf(line) ?? line;
  const old = new Map(gone.map((line) => [keyOf(line), line]));
  const kept = new Set(come.map(keyOf));
  const went = gone.filter((line) => !kept.has(keyOf(line)));
  const came = come.map((line) => {
    const was = old.get(keyOf(line));
    if (was === undefined) return `+ ${line}`;
    if (was === line) return `~ ${line} (moved${come.length < 20 ? placeOf(line, lines) : ''})`;
    return `~ ${line.replace(DETAIL, (detail) => (was.includes(detail) ? '' : detail))}`;
  });
  const shown = went.length > MAX_GONE ? went.slice(0, MAX_GONE / 2) : went;
  const more = went.length > shown.length ? [`- (and ${went.length - shown.length} more lines)`] : [];
  return [...shown.map(goneLine), ...more, ...came].map((line) => `${line}\n`).join('');
}

function placeOf(line: string, lines: string[]): string {
  const previous = lines[lines.indexOf(line) - 1];
  return previous ? `; now after: ${goneLine(previous).slice(2)}` : ' to the top';
}
