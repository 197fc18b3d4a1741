/** Long text that is fetched from the page only as far as it is needed. */
import { DocumentGone, type Frame } from '../browser/cdp/frame.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { PageRange } from '../injected/model/page-node.ts';
import type { Fold } from '../injected/render/long-runs.ts';
import type { SnapshotOptions } from '../injected/render/snapshot.ts';
import { ELEMENT_MARK, MARK } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
import { FRAME_ANSWER_MS, PULL_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import { laidOut } from './layout.ts';

/** A range of a document that has not been walked yet. */
export interface Unread {
  tab: Tab;
  frame: Frame;
  range: PageRange;
  options?: Omit<SnapshotOptions, 'budget'>;
  /** It is the rest of a long run of records, for which a first look may show this line. */
  standIn?: string;
}

/** A frame that has not been entered yet. */
interface Unopened extends Omit<Unread, 'range'> {
  nodeId: number;
}

export type Piece = string | Unread | Unopened;

/** A result's long text, with marks still in it. It never changes, so a cursor can be used twice. */
export interface Text {
  pieces: Piece[];
  /** What follows them, and never in the first part. */
  later?: Piece[] | undefined;
  /** Says what a part leaves out. */
  footer?: (unread: Piece[], first: boolean) => Promise<string>;
}

export const FRAME_LINE: RegExp = new RegExp(`${MARK.frame}(\\d+)\\n?`);

const FOLD_LINE = new RegExp(`${MARK.fold}(.*)\\n`);

const FAILED_FRAME = '(frame: refused, or failed to load)\n';

/** About how long text will be once its marks are refs. */
export const shownLength = (text: string): number =>
  text.replace(ELEMENT_MARK, 'e00').replaceAll(MARK.nameEnd, '').length;

/** The frame at `nodeId`, or a line that says why it cannot be read now. */
export async function enter<T>(
  tab: Tab,
  parent: Frame,
  nodeId: number,
  read: (frame: Frame) => Promise<T>,
): Promise<T | string> {
  const loading = '(frame: still loading)\n';
  const attempt = async (): Promise<T | string> => {
    const frame = await parent.child(nodeId);
    if (!frame) return '';
    if (tab.hasFailed(frame)) return FAILED_FRAME;
    const { url, parsing, isPdf } = await frame.call('about');
    if (url.startsWith('chrome-error:')) return FAILED_FRAME;
    if (isPdf) return parent.call('documentLine', nodeId, url);
    const blank = url === 'about:blank' && tab.isLoading(frame);
    if (blank || (parsing && (await frame.call('looksUnfinished')))) return loading;
    await frame.noteListeners();
    return '';
  };
  const guarded = attempt().catch((error) =>
    error instanceof TabwardenError ? loading : Promise.reject(error),
  );
  const problem = await within(guarded, FRAME_ANSWER_MS, loading);
  const frame = problem ? undefined : await parent.child(nodeId).catch(() => undefined);
  return frame
    ? read(frame).catch((error) => (error instanceof DocumentGone ? loading : Promise.reject(error)))
    : problem;
}

/** A document's text with what `read` gives of each of its frames in that frame's place. */
export async function withFrames(
  tab: Tab,
  frame: Frame,
  text: string,
  read: (child: Frame) => Promise<string>,
): Promise<string> {
  const parts = text
    .split(FRAME_LINE)
    .map((part, index) => (index % 2 ? enter(tab, frame, Number(part), read) : part));
  return (await Promise.all(parts)).join('');
}

/** The pieces that a text stands for, in which the rest of each long run is yet to be read. */
function withFolds(text: string, { tab, frame, range, options }: Unread): Piece[] {
  return text.split(FOLD_LINE).map((part, index) => {
    if (index % 2 === 0) return part;
    const [fold = '', standIn] = part.split(MARK.context);
    const rest = { ...(range.modal !== undefined && { modal: range.modal }), ...(JSON.parse(fold) as Fold) };
    return {
      tab,
      frame,
      range: rest,
      options: { ...options, longestRun: undefined },
      standIn: `${standIn}\n`,
    };
  });
}

/** Reads the start of a piece. */
export async function advance(piece: Unread | Unopened, budget: number): Promise<Piece[]> {
  const { tab, frame, options } = piece;
  if ('nodeId' in piece) {
    const inner = await enter(tab, frame, piece.nodeId, (child) =>
      advance({ tab, frame: child, options, range: {} }, budget),
    );
    return [inner].flat();
  }
  const { text, rest, stale } = await frame.call('snapshot', piece.range, { ...options, budget });
  if (stale && piece.range.from) {
    throw new TabwardenError(
      'invalid_input',
      'cursor: the page has changed where this part starts. Take a new snapshot.',
    );
  }
  const pieces = (options?.items ? laidOut(text) : text)
    .split(FRAME_LINE)
    .flatMap((part, index): Piece[] =>
      index % 2 ? [{ tab, frame, options, nodeId: Number(part) }] : withFolds(part, piece),
    );
  return rest ? [...pieces, { tab, frame, options, range: rest }] : pieces;
}

/** Reads pieces until there are `wanted` characters, or `ms` have passed. */
export async function pull(
  pieces: Piece[],
  wanted: number,
  ms: number = PULL_MS,
): Promise<{ text: string; rest: Piece[] }> {
  const rest = [...pieces];
  const end = Date.now() + ms;
  let text = '';
  let length = 0;
  for (let next = rest[0]; next !== undefined; next = rest[0]) {
    if (typeof next !== 'string' && (length >= wanted || Date.now() > end)) break;
    rest.shift();
    if (typeof next === 'string') {
      text += next;
      length += next.length > wanted * 4 ? next.length : shownLength(next);
    } else rest.unshift(...(await advance(next, wanted - length + 100)));
  }
  return { text, rest };
}

/** The long text of a result, if it has any. */
export type Content = string | Text | undefined;

const piecesOf = (content: Content): Piece[] =>
  typeof content === 'string' ? [content] : (content?.pieces ?? []);

export function joined(first: Content, second: Content): Content {
  if (!first || !second) return first || second;
  const later = [first, second].flatMap((one) => (typeof one === 'string' ? [] : (one.later ?? [])));
  const pieces = [...piecesOf(first), ...piecesOf(second)];
  return { ...(typeof second === 'string' ? {} : second), pieces, later };
}

/** The start of a batch step's text, for when the page will not stay as it is. */
export async function readNow(content: Content, wanted: number): Promise<string> {
  const { text, rest } = await pull(piecesOf(content), wanted);
  return rest.length > 0 || (typeof content === 'object' && content.later?.length)
    ? `${text.trimEnd()}…\n(partial; call this step alone for the rest)\n`
    : text;
}

/** The same text, with its start already fetched. */
export async function readAhead(content: Content, wanted: number): Promise<Content> {
  if (typeof content !== 'object') return content;
  const { text, rest } = await pull(content.pieces, wanted);
  return { ...content, pieces: [text, ...rest] };
}

/** A line as a person reads it: links as their words, and no marks. */
export function plain(line: string): string {
  return line
    .replace(/\[([^[\]\n]*)\]\(\uFDD0[\d.]+\uFDD1\)/g, '$1')
    .replace(/\[\uFDD0[\d.]+\uFDD1\](?: [a-z]+: ?)?|\uFDD4#+ |[\uFDD6-\uFDD8]/g, '')
    .replaceAll(MARK.cell, ' ');
}
