/** Cuts long text into parts that fit. */
import { cap } from '@tabwarden/policy';
import { MARK } from '../shared/marks.ts';
import { notate, redactMarked } from './notation.ts';
import type { Refs } from './refs.ts';
import { pull, type Text } from './text.ts';

export interface Reader {
  refs: Refs;
  redact(text: string): string;
  /** Resolves when `redact` is up to date. The page is read meanwhile. */
  ready?: Promise<void>;
}

/** Read past the cut, so that a secret which straddles it is redacted whole. */
const LOOKAHEAD = 300;
const LOOKAHEAD_IN_LINE = 5000;

/** A long secret may go on over many lines. The redactor knows the start of one by the "…" after it. */
function endsInSecret(text: string, redact: Reader['redact']): boolean {
  return redactMarked(`${text.slice(-LOOKAHEAD_IN_LINE).trimEnd()}…`, redact).endsWith(']…');
}

/** The start of a line that is too long, ending between words where it has any, and never inside a mark. */
function startOf(line: string, room: number, refs: Refs): string {
  for (let size = room; ; size = Math.floor(size * 0.9)) {
    let start = cap(line, size);
    const space = start.lastIndexOf(' ');
    if (space > size / 2) start = start.slice(0, space + 1);
    const open = start.lastIndexOf(MARK.open);
    if (open > start.lastIndexOf(MARK.close)) start = start.slice(0, open);
    if (refs.lengthOf(notate(start)) <= room) return start;
  }
}

function cut(text: string, room: number, refs: Refs): { shown: string; used: number } {
  let shown = '';
  let used = 0;
  while (used < text.length) {
    const left = room - shown.length;
    const line = text.slice(used, text.indexOf('\n', used) + 1 || text.length);
    const written = line.length < left * 4 ? notate(line) : undefined;
    if (written === undefined || refs.lengthOf(written) > left) {
      const start = left > room / 4 ? startOf(line, left, refs) : '';
      return { shown: shown + refs.show(notate(start)), used: used + start.length };
    }
    shown += refs.show(written);
    used += line.length;
  }
  return { shown, used };
}

/** The first part of `text`, at most `room` characters, the same with its marks, and the rest if there is any. */
export async function firstPart(
  text: Text,
  room: number,
  { refs, redact, ready }: Reader,
  first: boolean,
): Promise<{ shown: string; marked: string; rest?: Text; midLine?: boolean }> {
  let [read] = await Promise.all([pull(text.pieces, room + LOOKAHEAD), ready]);
  if (read.rest.length > 0 && (!read.text.endsWith('\n') || endsInSecret(read.text, redact))) {
    read = await pull([read.text, ...read.rest], room + LOOKAHEAD_IN_LINE);
  }
  // Only the part in reach is worked on, so that paging through long text stays linear.
  const reach = room * 4 + LOOKAHEAD_IN_LINE;
  const split =
    read.text.lastIndexOf('\n', reach) > room * 4 ? read.text.lastIndexOf('\n', reach) + 1 : reach;
  const head = redactMarked(read.text.slice(0, split), redact);
  const tail = read.text.slice(split);
  const unread = [...read.rest, ...(text.later ?? [])];
  const fits =
    read.rest.length === 0 && !tail && refs.lengthOf(head.split('\n').map(notate).join('\n')) <= room;
  const note = fits ? '' : ((await text.footer?.(read.rest, first)) ?? '');
  const footer = note && `\n${notate(redactMarked(note, redact))}`;
  const kept = refs.lengthOf(footer) + 30 < room / 3 ? footer : '';
  // Refs may gain a digit while the part is being numbered.
  const { shown, used } = cut(head, room - refs.lengthOf(kept) - (kept ? 30 : 0), refs);
  const left = head.slice(used) + tail;
  const part = shown.replace(/\n$/, '');
  const marked = head.slice(0, used);
  if (!left.trim() && unread.length === 0) return { shown: part, marked };
  return {
    shown: part + refs.show(kept),
    marked,
    rest: { ...text, pieces: [left, ...unread], later: undefined },
    midLine: used > 0 && !marked.endsWith('\n'),
  };
}
