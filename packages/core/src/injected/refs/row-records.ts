/** Remembers what each row showed, and tells whether it still does. */
import { cached } from '../../shared/objects.ts';
import { markStale } from '../dom/dependencies.ts';
import { ancestorAt, childElements, closest, isElement, parentOf } from '../dom/tree.ts';
import { keptForLongLists } from '../dom/until-changed.ts';
import { type Facts, factsOf } from './facts.ts';
import { Findings, headingOf, MAX_STRIDE, type Place, placesOf, type RowKind } from './rows.ts';
import { areEqual, isSameRow, type RowLook } from './sameness.ts';

/** One record, for as long as a row shows it. The controls of a row share it. */
export interface RowRecord {
  look: RowLook;
}

export interface Anchor extends Place {
  row: RowRecord;
}

/** How many rows on each side a row is compared with. */
const NEAR = 6;
const KINDS: RowKind[] = ['row', 'run', 'heading', 'card'];

const byKind = <T>(make: () => T): Record<RowKind, T> => ({
  row: make(),
  run: make(),
  heading: make(),
  card: make(),
});
const known = byKind(() => new WeakMap<Element, RowRecord>());
/** Equal facts stay one object, so that the caller's own change to a row also reaches its neighbours' looks. */
const lastFacts = byKind(() => new WeakMap<Element, Facts>());

export const rowRecordsOf = (element: Element): [RowKind, RowRecord][] =>
  KINDS.flatMap((kind) => {
    const row = known[kind].get(element);
    return row ? [[kind, row]] : [];
  });

/** The siblings up to the like ones on both sides, since the record's name may stand on either. */
function runAround(part: Element): Node[] {
  const isLike = (node: Node): boolean =>
    isElement(node) && node.localName === part.localName && node.textContent === part.textContent;
  const side = (step: (node: Node) => Node | null): Node[] => {
    const nodes: Node[] = [];
    for (let at = step(part); at && !isLike(at) && nodes.length < MAX_STRIDE * 2; at = step(at))
      nodes.push(at);
    return nodes;
  };
  return [...side((node) => node.previousSibling).reverse(), part, ...side((node) => node.nextSibling)];
}

/** An element's children that are built alike, and so are rows of one list. */
type Lists = Map<Element, { list: Element[]; index: number }>;

const listsIn = keptForLongLists([], (parent): Lists => {
  const buildOf = (row: Element): string =>
    row.localName === 'tr' ? `tr ${row.lastElementChild?.localName}` : row.localName;
  const places: Lists = new Map();
  for (const list of Map.groupBy(childElements(parent), buildOf).values())
    for (const [index, row] of list.entries()) places.set(row, { list, index });
  return places;
});

/** Reads rows while the page stands still, each of them once. */
export class RowReader {
  private readonly facts = byKind(() => new Map<Element, Facts>());
  private readonly looks = byKind(() => new Map<Element, RowLook>());
  private readonly lists = new Map<Element, Lists>();
  private readonly findings = new Findings();
  private readonly grids = new Map<Element, Map<string | null, Element[]>>();

  lookAt(part: Element, kind: RowKind): RowLook {
    return cached(this.looks[kind], part, () => {
      const own = this.factsAt(part, kind);
      if (kind === 'heading' || kind === 'card') return { own, near: [own], index: 0, size: 1 };
      const { list, index } = this.placeOf(part);
      const near = list
        .slice(Math.max(index - NEAR, 0), index + NEAR + 1)
        .map((row) => this.factsAt(row, kind));
      return { own, near, index, size: list.length };
    });
  }

  /** Whether the row above `control` still shows the anchor's record. If so, the record takes in how it looks. */
  stillShows(control: Element, { kind, level, row }: Anchor): boolean {
    const part = ancestorAt(control, level);
    const look = part && this.lookAt(part, kind);
    if (!look || (look !== row.look && !isSameRow(row.look, look))) return false;
    row.look = look;
    return true;
  }

  anchorsOf(control: Element, role: string, name: string): Anchor[] {
    return placesOf(control, role, name, this.findings).map((place) => this.anchor(control, place));
  }

  /** The record that a row shows now, which is a new one if it is not the one that it showed. */
  anchor(control: Element, place: Place): Anchor {
    const part = ancestorAt(control, place.level) as Element;
    const last = known[place.kind].get(part);
    const row =
      last && this.stillShows(control, { ...place, row: last })
        ? last
        : { look: this.lookAt(part, place.kind) };
    if (last && last !== row) markStale(part);
    known[place.kind].set(part, row);
    return { ...place, row };
  }

  private placeOf(part: Element): { list: Element[]; index: number } {
    const parent = parentOf(part);
    return (
      (parent && cached(this.lists, parent, () => listsIn(parent)).get(part)) ?? { list: [part], index: 0 }
    );
  }

  /** A grid with pinned columns draws one row in several pieces. */
  private piecesOf(row: Element): Element[] {
    const indexOf = (piece: Element): string | null => piece.getAttribute('aria-rowindex');
    const grid =
      indexOf(row) && closest(row, (at) => at.matches('[role=grid], [role=treegrid], [role=table]'));
    if (!grid) return [row];
    const rows = cached(this.grids, grid, () => Map.groupBy(grid.querySelectorAll('[role=row]'), indexOf));
    return rows.get(indexOf(row)) ?? [row];
  }

  private read(part: Element, kind: RowKind): Facts {
    if (kind === 'row') return factsOf(this.piecesOf(part));
    if (kind !== 'heading') return factsOf(kind === 'run' ? runAround(part) : [part]);
    const heading = headingOf(part);
    return { words: heading ? [factsOf([heading]).words.join(' ')] : [], keys: [] };
  }

  private factsAt(part: Element, kind: RowKind): Facts {
    return cached(this.facts[kind], part, () => {
      const [last, facts] = [lastFacts[kind].get(part), this.read(part, kind)];
      if (last && areEqual(last.words, facts.words) && areEqual(last.keys, facts.keys)) return last;
      lastFacts[kind].set(part, facts);
      return facts;
    });
  }
}
