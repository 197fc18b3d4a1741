import { unlessGone } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { About } from '../injected/views.ts';
import { clip, MARK } from '../shared/marks.ts';
import { WHOLE_PAGE_MS } from '../shared/time-limits.ts';
import { firstLook, type Look } from './first-look.ts';
import { type Piece, pull, type Text, type Unread } from './text.ts';

/** The most that `find`, `wait_for` and the list of controls read of one page. */
const WHOLE_PAGE_CHARS = 2_000_000;
export const PARTIAL_NOTE = `(partial: only the first ${WHOLE_PAGE_CHARS} characters, or ${WHOLE_PAGE_MS / 1000} s, of the page were read)\n`;

const SHORT_ENOUGH_ABOVE = 1500;
const OVERVIEW = 14;

export const header = ({ title, url }: About): string =>
  `Page: ${clip(title, 150)}\nURL: ${clip(url, 300)}\n\n`;

const mainNodeId = (pieces: Piece[], tab: Tab): number | undefined =>
  pieces.find(
    (piece): piece is Unread => typeof piece !== 'string' && 'range' in piece && piece.frame === tab.main,
  )?.range.from?.nodeId;

async function headings(
  tab: Tab,
  nodeId: number | undefined,
  side: 'above' | 'below',
  count: number,
): Promise<string> {
  const links =
    nodeId === undefined
      ? []
      : ((await unlessGone(tab.main.call('headingsBeside', nodeId, side, count))) ?? []);
  return links.length > 0 ? `${side}: ${links.join(', ')}` : '';
}

/** The first part has an overview of what is below. */
function footerFor(tab: Tab): Text['footer'] {
  return async (unread, first) => {
    if (!first) return '(partial)';
    return `(partial; ${(await headings(tab, mainNodeId(unread, tab), 'below', OVERVIEW)) || 'more below'})`;
  };
}

async function pagePieces(tab: Tab, fromTop: boolean, options?: Unread['options']): Promise<Piece[]> {
  const frame = tab.main;
  const [{ modal, from }] = await Promise.all([frame.call('landmarks'), frame.noteListeners()]);
  const page = { tab, frame, options };
  if (modal !== undefined) {
    return [
      { ...page, range: { root: modal } },
      '(the rest is covered by the dialog above)\n',
      { ...page, range: { modal } },
    ];
  }
  if (!from || fromTop) return [{ ...page, range: {} }];
  const rest: Unread = { ...page, range: { from } };
  const above = await pull([{ ...page, range: { until: from.nodeId } }], SHORT_ENOUGH_ABOVE);
  if (above.rest.length === 0 && above.text.length < SHORT_ENOUGH_ABOVE) {
    return above.text ? [rest, '(above, scrolled out of view:)\n', above.text] : [rest];
  }
  const overview = (await headings(tab, from.nodeId, 'above', OVERVIEW / 2)) || 'more above';
  return [`(scrolled; cursor "top" starts at the top; ${overview})\n`, rest];
}

async function piecesOf(
  tab: Tab,
  part: Element | undefined,
  fromTop: boolean,
  options?: Unread['options'],
): Promise<Piece[]> {
  if (!part) return pagePieces(tab, fromTop, options);
  const [range] = await Promise.all([part.frame.call('rangeOf', part.target), part.frame.noteListeners()]);
  return [{ tab, frame: part.frame, range, options }];
}

/** With `look`, long runs of records are shortened if the text does not fit. */
export async function snapshotText(
  tab: Tab,
  { part, fromTop = false, look }: { part?: Element | undefined; fromTop?: boolean; look?: Look | undefined },
): Promise<Text> {
  const options = { items: true, obstacles: true, longestRun: look?.longestRun };
  const pieces = await piecesOf(tab, part, fromTop, options);
  return { ...(look ? await firstLook(pieces, look) : { pieces }), footer: footerFor(tab) };
}

/** The whole page from the top, up to WHOLE_PAGE_CHARS and WHOLE_PAGE_MS. */
export async function wholePage(
  tab: Tab,
  options?: Unread['options'],
  part?: Element,
): Promise<{ text: string; partial: boolean }> {
  const { text, rest } = await pull(
    await piecesOf(tab, part, true, options),
    WHOLE_PAGE_CHARS,
    WHOLE_PAGE_MS,
  );
  return { text, partial: rest.length > 0 };
}

export async function controlList(tab: Tab, part?: Element): Promise<Text> {
  const { text, partial } = await wholePage(tab, { interactive: true, obstacles: true }, part);
  const lines = text
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(MARK.context));
  const controls = lines.filter(([, context]) => context !== undefined);
  const counts = new Map<string | undefined, number>();
  for (const [, , name] of controls) counts.set(name, (counts.get(name) ?? 0) + 1);
  const listed = lines.map(([line, context, name]) =>
    context && counts.get(name) !== 1 ? `${line} (in: ${context})\n` : `${line}\n`,
  );
  return {
    pieces: [`Interactive elements (${controls.length}):\n`, listed.join(''), partial ? PARTIAL_NOTE : ''],
  };
}
