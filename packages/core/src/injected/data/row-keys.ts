/** Tells a row that was read before from a new one, also where the two read alike. */
import { viewOf } from '../dom/layout.ts';
import { hasChildren } from '../dom/tree.ts';

const INDEXES = ['aria-rowindex', 'aria-posinset', 'data-index', 'data-row-index', 'data-item-index'];

interface Sighting {
  key: number;
  text: string;
  top: number;
  left: number;
}

/** The place that a row states, on itself or on a wrapper of its own. */
export function statedIndex(row: Element): number | undefined {
  const { parentElement: parent } = row;
  const holders = parent && !hasChildren(parent, 2) ? [row, parent] : [row];
  const stated = holders.flatMap((holder) => INDEXES.flatMap((name) => holder.getAttribute(name) ?? []))[0];
  return stated && /^\d+$/.test(stated) ? Number(stated) : undefined;
}

/** A row is known by its element until the list proves to reuse or drop them; then by its index, or its place. */
export class RowKeys {
  private count = 0;
  /** How far the list has moved its rows since the start, as one that measures them late does. */
  private drift = 0;
  private recent = new Map<Element, Sighting>();
  private readonly byIndex = new Map<number, number>();
  private readonly byTop = new Map<number, Sighting[]>();

  constructor(
    private readonly pane: Element,
    public virtual: boolean,
  ) {}

  /** Call it before the rows that are drawn now are read. */
  look(rows: Element[], scrolledAcross: boolean): void {
    const before = this.recent;
    const isStale = ([row, { text }]: [Element, Sighting]): boolean =>
      !row.isConnected || row.textContent !== text;
    this.virtual ||= [...before].some(isStale);
    if (!this.virtual) return;
    this.recent = new Map();
    const [old, now] = [
      Map.groupBy(before.values(), ({ text }) => text),
      Map.groupBy(rows, ({ textContent }) => textContent),
    ];
    const [text, [row] = []] =
      [...now].find(([text, same]) => same.length === 1 && old.get(text)?.length === 1) ?? [];
    if (!row || scrolledAcross) return;
    const { top, height } = this.placeOf(row);
    const moved = top - (old.get(text as string)?.[0]?.top ?? top);
    if (Math.abs(moved) < height * 3) this.drift += moved;
  }

  knows(row: Element): boolean {
    return !this.virtual && this.recent.has(row);
  }

  /** `inLines`: several rows may stand side by side. */
  keyOf(row: Element, inLines: boolean): { key: number; known: boolean } {
    const { top, left, width, height } = this.placeOf(row);
    const index = statedIndex(row);
    let key = this.virtual && index !== undefined ? this.byIndex.get(index) : this.recent.get(row)?.key;
    for (let off = 0; this.virtual && index === undefined && key === undefined && off < height / 2; off++) {
      const near = [top - off, top + off].flatMap((at) => this.byTop.get(at) ?? []);
      key = near.find((other) => !inLines || Math.abs(other.left - left) < width / 2)?.key;
    }
    const sighting = { key: key ?? this.count++, text: row.textContent, top, left };
    if (index !== undefined) this.byIndex.set(index, sighting.key);
    if (key === undefined) this.byTop.set(top, [...(this.byTop.get(top) ?? []), sighting]);
    this.recent.set(row, sighting);
    return { key: sighting.key, known: key !== undefined };
  }

  private placeOf(row: Element): { top: number; left: number; width: number; height: number } {
    const { top, left, width, height } = row.getBoundingClientRect();
    const { pane } = this;
    return {
      top: Math.round(top - viewOf(pane).top + pane.scrollTop - this.drift),
      left: left + pane.scrollLeft,
      width,
      height,
    };
  }
}
