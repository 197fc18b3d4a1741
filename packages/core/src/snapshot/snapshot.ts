import { unlessGone } from '../browser/frame.ts';
import type { Tab } from '../browser/tab.ts';
import { clip, MARK } from '../page/marks.ts';
import type { About } from '../page/views.ts';
import type { Element } from './refs.ts';
import { type Piece, plain, pull, type Text, type Unread } from './text.ts';

/** The most that `find`, `wait_for` and the list of controls read of one page. */
export const WHOLE_PAGE = { chars: 2_000_000, ms: 5000 } as const;
export const PARTIAL_NOTE = `(partial: only the first ${WHOLE_PAGE.chars} characters, or ${WHOLE_PAGE.ms / 1000} s, of the page were read)\n`;

const SHORT_ENOUGH_ABOVE = 1500;
const OVERVIEW = 14;

export const header = ({ title, url }: About): string =>
  `Page: ${clip(title, 150)}\nURL: ${clip(url, 300)}\n\n`;

const mainSpot = (pieces: Piece[], tab: Tab): number | undefined =>
  pieces.find(
    (piece): piece is Unread => typeof piece !== 'string' && 'stretch' in piece && piece.frame === tab.main,
  )?.stretch.from?.spot;

async function headings(
  tab: Tab,
  spot: number | undefined,
  side: 'above' | 'below',
  count: number,
): Promise<string> {
  const links =
    spot === undefined ? [] : ((await unlessGone(tab.main.call('headingsBeside', spot, side, count))) ?? []);
  return links.length > 0 ? `${side}: ${links.join(', ')}` : '';
}

/** The first part has an overview of what is below; later parts name only their neighbours. */
function footerFor(tab: Tab): Text['footer'] {
  return async (from, to, first) => {
    const [above, below] = await Promise.all([
      first ? '' : headings(tab, mainSpot(from, tab), 'above', 1),
      headings(tab, mainSpot(to, tab), 'below', first ? OVERVIEW : 1),
    ]);
    return `(partial; ${[above, below || 'more below'].filter(Boolean).join('; ')})`;
  };
}

async function pagePieces(tab: Tab, fromTop: boolean, options?: Unread['options']): Promise<Piece[]> {
  const frame = tab.main;
  const [{ modal, from }] = await Promise.all([frame.call('landmarks'), frame.noteListeners()]);
  const page = { tab, frame, options };
  if (modal !== undefined) {
    return [
      { ...page, stretch: { root: modal } },
      '(the rest is covered by the dialog above)\n',
      { ...page, stretch: { modal } },
    ];
  }
  if (!from || fromTop) return [{ ...page, stretch: {} }];
  const rest: Unread = { ...page, stretch: { from } };
  const above = await pull([{ ...page, stretch: { until: from.spot } }], SHORT_ENOUGH_ABOVE);
  if (above.rest.length === 0 && above.text.length < SHORT_ENOUGH_ABOVE) {
    return above.text ? [rest, '(above, scrolled out of view:)\n', above.text] : [rest];
  }
  const overview = (await headings(tab, from.spot, 'above', OVERVIEW / 2)) || 'more above';
  return [`(scrolled; cursor "top" starts at the top; ${overview})\n`, rest];
}

async function piecesOf(
  tab: Tab,
  part: Element | undefined,
  fromTop: boolean,
  options?: Unread['options'],
): Promise<Piece[]> {
  if (!part) return pagePieces(tab, fromTop, options);
  const [stretch] = await Promise.all([
    part.frame.call('stretchOf', part.target),
    part.frame.noteListeners(),
  ]);
  return [{ tab, frame: part.frame, stretch, options }];
}

export async function snapshotText(tab: Tab, part?: Element, fromTop = false): Promise<Text> {
  return { pieces: await piecesOf(tab, part, fromTop), footer: footerFor(tab) };
}

/** The whole page from the top, within the limits of WHOLE_PAGE. */
export async function wholePage(
  tab: Tab,
  options?: Unread['options'],
  part?: Element,
): Promise<{ text: string; partial: boolean }> {
  const { text, rest } = await pull(
    await piecesOf(tab, part, true, options),
    WHOLE_PAGE.chars,
    WHOLE_PAGE.ms,
  );
  return { text, partial: rest.length > 0 };
}

export async function controlList(tab: Tab, part?: Element): Promise<Text> {
  const { text, partial } = await wholePage(tab, { interactive: true }, part);
  const lines = text
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(MARK.context) as [string, string?]);
  const nameOf = (line: string): string => plain(line).replace(/ = ".*| \([^()]*\)$/, '');
  const counts = new Map<string, number>();
  const controls = lines.filter(([, context]) => context !== undefined);
  for (const [line] of controls) counts.set(nameOf(line), (counts.get(nameOf(line)) ?? 0) + 1);
  const listed = lines.map(([line, context]) =>
    context && (counts.get(nameOf(line)) ?? 0) > 1 ? `${line} (in: ${context})\n` : `${line}\n`,
  );
  return {
    pieces: [`Interactive elements (${controls.length}):\n`, listed.join(''), partial ? PARTIAL_NOTE : ''],
  };
}
