/** A first look at a page that does not fit: its long runs of records are shortened before any pane is left out. */
import { PULL_MS } from '../shared/time-limits.ts';
import { advance, type Piece, shownLength, type Text, type Unread } from './text.ts';

export interface Look {
  /** How many characters of the page a result can hold. */
  room: number;
  /** How many of them one run of records may take. */
  longestRun: number;
  /** A run with nothing after it is shortened too. */
  isBrief: boolean;
}

/** The share of a result that a long run gets where the caller has not asked to read the page. */
export const RUN_SHARE = 0.2;
/** For a result's fields, its fence and its header. */
const AROUND_TEXT = 500;
const REST = '(the rest of a list that was shortened above:)\n';

export const roomIn = (maxChars: number): number => Math.max(maxChars - AROUND_TEXT, maxChars / 2);

/** On arriving, a few records show what a list is. */
export function arrivalLook(maxChars: number): Look {
  const room = roomIn(maxChars);
  return { room, longestRun: Math.ceil(room * RUN_SHARE), isBrief: true };
}

/** A caller who asks for a snapshot wants to read. */
export function closerLook(maxChars: number): Look {
  const room = roomIn(maxChars);
  return { room, longestRun: Math.ceil(room * RUN_SHARE * 2), isBrief: false };
}

const isFolded = (piece: Piece): piece is Unread => typeof piece !== 'string' && 'standIn' in piece;
const isRead = (piece: Piece): piece is string => typeof piece === 'string';
const sizeOf = (pieces: Piece[]): number =>
  pieces.filter(isRead).reduce((sum, text) => sum + shownLength(text), 0);

/** Reads the pieces that `wants` in their places, until there are `most` characters in all. */
async function readIn(pieces: Piece[], most: number, wants: (piece: Piece) => boolean): Promise<Piece[]> {
  const all = [...pieces];
  const end = Date.now() + PULL_MS;
  for (let size = sizeOf(all); size <= most && Date.now() < end; size = sizeOf(all)) {
    const at = all.findIndex((piece) => !isRead(piece) && wants(piece));
    if (at < 0) break;
    all.splice(at, 1, ...(await advance(all[at] as Unread, most - size + 100)));
  }
  return all;
}

/** What is yet to be read is read whole. */
const unshortened = (piece: Piece): Piece =>
  isRead(piece) ? piece : { ...piece, options: { ...piece.options, longestRun: undefined } };

/** `pieces` must have been made with the look's `longestRun`. */
export async function firstLook(pieces: Piece[], { room, isBrief }: Look): Promise<Text> {
  const isLayout = (piece: Piece): boolean => !isFolded(piece);
  const start = await readIn(pieces, room, isLayout);
  if (!start.some(isFolded)) return { pieces: start.map(unshortened) };
  const layout = await readIn(start, room * 2, isLayout);
  // What is long even so is a document, and is read in its own order.
  if (!layout.every((piece) => isRead(piece) || isFolded(piece)) || sizeOf(layout) > room * 2)
    return { pieces: layout.map(unshortened) };
  const whole = await readIn(layout, room, () => true);
  if (whole.every(isRead) && sizeOf(whole) <= room) return { pieces: whole };
  const last = layout.findLast((piece) => piece !== '');
  const isShortened = (piece: Piece): piece is Unread => isFolded(piece) && (isBrief || piece !== last);
  return {
    pieces: layout.map((piece) => (isShortened(piece) ? (piece.standIn as string) : piece)),
    later: layout.filter(isShortened).flatMap((piece) => [REST, piece]),
  };
}
