/** The steps by which Node takes the rows out of one table or list. */

import { HEADER_CLASS, LOADING_ROW, SKELETONS } from '../../shared/lexicon.ts';
import { endAction } from '../activity/activity.ts';
import { partOf } from '../aria/parts.ts';
import { roomOf } from '../dom/layout.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { childElements, closest, isInside, isRendered, numberIn, queryDeep } from '../dom/tree.ts';
import { called, notActionable, resolve, type Target } from '../input/targets.ts';
import type { PageRange } from '../model/page-node.ts';
import { cardCells, gridCell, headerAbove, type Row } from './cells.ts';
import { type Pager, pagerOf } from './pager.ts';
import { readRecords, type Value } from './records.ts';
import { RowKeys, statedIndex } from './row-keys.ts';
import { isHeaderRow, largest, rowsOf, type Source, sourceAt, sourcesIn } from './sources.ts';
import { type Identity, identityOf, successorTo } from './successor.ts';
import { isPagerRow } from './surroundings.ts';
import { Sweep } from './sweep.ts';

export interface View {
  rows: Row[];
  /** Time ran out before the end of what is drawn. */
  rest: PageRange | undefined;
  /** Some of its rows were read before, so none lies between. */
  joins: boolean;
  fillsView: boolean;
  virtual: boolean;
}

let source: Source;
let sweep: Sweep;
let keys: RowKeys;
/** The rows of the view that is being read. Finding them again for each slice would cost the square of their number. */
let drawn = new Set<Element>();
let names: ReturnType<typeof headerAbove>;

/** Takes the one at a target, the one that follows an earlier page's, or the largest. Also gives the document's frames. */
export function chooseData(wanted: Target | Identity | null): {
  size: number;
  identity: Identity;
  frames: number[];
} {
  const { record } = (wanted ?? {}) as Partial<Target>;
  const target = record === undefined ? undefined : (wanted as Target);
  const found = target
    ? sourceAt(resolve(target))
    : wanted
      ? successorTo(wanted as Identity, source?.root)
      : largest(sourcesIn());
  if (!found && target)
    throw notActionable(
      `${called(target)} neither is in nor holds a table, a grid or repeated cards. Use read, or give another ref.`,
    );
  if (found) source = found;
  const frames = wanted === null ? queryDeep(document, 'iframe, frame').filter(isRendered).map(nodeIdOf) : [];
  return {
    size: found?.size ?? 0,
    identity: identityOf(found),
    frames,
  };
}

/** The first and last rows as they are drawn now, to tell when a page has been turned. Nothing while it loads. */
export function glanceAtData(): string | undefined {
  const rows = new Sweep(source).rows();
  const isBlank = rows
    .slice(0, 50)
    .every((row) => !row.textContent.trim() && !row.querySelector('input, img'));
  const waits = isBlank || source.root.ariaBusy === 'true' || rows.slice(0, 3).some(isLoading);
  return waits
    ? undefined
    : `${rows.length} ${[...rows.slice(0, 50), ...rows.slice(-50)].map(({ textContent }) => textContent)}`;
}

/** Returns how many sideways positions it takes to see all columns. */
export async function beginData(): Promise<number> {
  sweep = new Sweep(source);
  await sweep.begin();
  const [first, second] = sweep.rows();
  const around = closest(first ?? null, (at) => at === source.root.parentElement || partOf(at));
  keys = new RowKeys(
    sweep.down,
    sweep.stops.length > 1 || (around !== undefined && partOf(around) !== undefined),
  );
  names =
    source.kind === 'cards' && first && second
      ? (headerAbove(first) ?? (HEADER_CLASS.test(first.className) ? headerAbove(second) : undefined))
      : undefined;
  return Math.max(1, sweep.stops.length);
}

function isLoading(row: Element): boolean {
  const words = row.textContent.trim();
  return (
    LOADING_ROW.test(words) ||
    (words === '' && (row.matches(SKELETONS) || row.querySelector(SKELETONS) !== null))
  );
}

function rowFrom(element: Element, values: Value[]): Omit<Row, 'key'> {
  const state = {
    ...(isLoading(element) && { loading: true as const }),
    ...(element.matches('tr, [role=row]') && element.ariaExpanded === 'false' && { folded: true as const }),
  };
  if (source.kind === 'grid') {
    const cells = values.map((value) =>
      gridCell(value, sweep.stops.length > 1 ? sweep.placeOf(value.element) : undefined),
    );
    return {
      kind:
        isHeaderRow(element) && !element.closest('tfoot')
          ? 'header'
          : element.closest('tfoot')
            ? 'footer'
            : 'data',
      cells,
      ...state,
    };
  }
  if (!names) return { kind: 'data', cells: cardCells(element, values), ...state };
  const inCell = (cell: Element): Value[] => values.filter((value) => isInside(value.element, cell));
  const cells = childElements(element)
    .filter(isRendered)
    .map((cell) =>
      gridCell(
        {
          element: cell,
          path: '',
          text: inCell(cell)
            .map(({ text }) => text)
            .filter(Boolean)
            .join(' '),
          links: inCell(cell).flatMap(({ links }) => links),
        },
        undefined,
      ),
    );
  return { kind: 'data', cells, ...state };
}

/** The rows that are drawn now and may be new. `sideways`: the grid has not scrolled down since the last view. */
export function readData(rest: PageRange | null, sideways: boolean): View {
  const { root, head, kind, items } = source;
  const rows: Row[] =
    names && !rest ? [{ key: -1, kind: 'header', cells: names.names.map((text) => ({ text })) }] : [];
  let [joins, headers, anyData] = [false, 0, Boolean(rest)];
  if (!rest) {
    drawn = new Set(items().filter((row, _, all) => row !== names?.header && !isPagerRow(row, all)));
    keys.look([...drawn], sideways);
  }
  const reader = {
    wants(element: Element): boolean {
      const known = keys.knows(element) && !isLoading(element);
      joins ||= known;
      return !known;
    },
    take(element: Element, values: Value[]): void {
      const row = rowFrom(element, values);
      if (row.kind === 'header' && !anyData) return void rows.push({ ...row, key: -1 - headers++ });
      anyData = true;
      const { key, known } = keys.keyOf(element, kind === 'cards');
      joins ||= known;
      rows.push({
        ...row,
        key,
        index: statedIndex(element),
        kind: row.kind === 'header' ? 'data' : row.kind,
      });
    },
  };
  if (head && !rest) readRecords({ root: nodeIdOf(head) }, new Set(rowsOf(head)), true, reader);
  const left = readRecords(rest ?? { root: nodeIdOf(root) }, drawn, kind === 'grid', reader);
  return { rows, rest: left, joins, fillsView: !left && sweep.fillsView(), virtual: keys.virtual };
}

export async function moveData(to: 'onward' | 'back' | number): Promise<boolean> {
  if (to === 'back') await sweep.back();
  return to === 'onward'
    ? sweep.onward()
    : typeof to === 'number' && sweep.moveTo(sweep.stops[to], undefined);
}

export interface Extent extends Pager {
  /** As the grid states them; -1 if it says that it does not know. */
  rows: number;
  columns: number;
  /** Its rows reach beyond the view. */
  scrolls: boolean;
}

/** Scrolls back to where the list stood, and tells what the page says of its extent. `count`: its rows. */
export async function endData(count: number): Promise<Extent> {
  const { root, kind } = source;
  const [first] = sweep.rows();

  const rows = kind === 'grid' ? numberIn(root, 'aria-rowcount') : Number(first?.ariaSetSize ?? 0) || 0;
  drawn = new Set();
  await sweep.restore();
  endAction();
  return {
    ...pagerOf(source, count),
    rows,
    columns: numberIn(root, 'aria-colcount'),
    scrolls: roomOf(sweep.down, 'y') > 1 && isInside(sweep.down, root.parentElement ?? root),
  };
}

export const stateOfPager = (count: number): string => pagerOf(source, count).state;
