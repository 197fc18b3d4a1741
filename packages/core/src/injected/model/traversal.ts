/** The one way through a page. It decides what is visible, what a thing is, and in what order it comes. */

import { headingLevel } from '../aria/roles.ts';
import { withMarks } from '../aria/text-styles.ts';
import { tracked, trackState } from '../dom/dependencies.ts';
import { isWithheld } from '../dom/entries.ts';
import { floats, hitInMiddleOf } from '../dom/layout.ts';
import { CONCEALED, isConcealed } from '../dom/passwords.ts';
import { generatedText, mayGenerate, type Side } from '../dom/style-sheets.ts';
import { isElement, isInside, isText, naturalize, parentOf, someChild } from '../dom/tree.ts';
import { isLegible } from './legibility.ts';
import { reordered } from './order.ts';
import { type Bounds, boundsOf, nodeAround, type PageNode, type PageRange } from './page-node.ts';
import { noteHost } from './shadow-hosts.ts';
import { type Arrangement, Grids, Tables } from './tables.ts';
import { Folding, flows, visibilityOf } from './visibility.ts';

/** Makes something of a page: lines, Markdown or passages. It may leave things out, but never finds its own. */
export interface Renderer {
  /** To go into the node, it calls the traversal's `children`, or `cell` for each of a row's cells. */
  element(node: PageNode): void;
  /** Text that a person can read. Its source is an element if CSS generates it. Without this method, text costs nothing. */
  text?(text: string, preformatted: boolean, source: Node): void;
  frame(node: PageNode): void;
  /** A node below MAX_DEPTH. A range with it as the root leads further. */
  tooDeep(node: PageNode): void;
  hidden?(element: Element): void;
  /** True leaves a child out. */
  skips?(child: Node): boolean;
  memory?: Memory | undefined;
  /** Asked before each node and each chunk of text. True ends the traversal there. */
  isFull(nodesVisited: number): boolean;
}

/** What a renderer has kept of an earlier traversal. */
export interface Memory {
  /** True if it has supplied the element's output. Otherwise the element is visited, and `leave` follows. */
  recalls(element: Element, parent: PageNode): boolean;
  leave(): void;
}

interface TraversalOptions {
  /** What to read although it is closed: `<details>`, or all that a person could open. */
  unfold?: 'details' | 'all';
  /** Long text comes in chunks of this size, so that the traversal can end inside it. */
  chunk?: number;
}

/** Just past what the HTML parser nests. Much deeper would overflow the stack. */
export const MAX_DEPTH = 520;
const NEVER_DRAWN = new Set('head script style noscript template defs title desc symbol'.split(' '));
/** The browser draws these itself, and not their children. */
const REPLACED = new Set('input select textarea canvas video audio progress meter'.split(' '));
/** `overflow` has no effect on these. */
const UNCLIPPED = new Set(['none', 'inline', 'contents', 'table-row', 'table-row-group']);
const WORD_TAGS = new Set(['span', 'b', 'strong', 'em', 'i', 'small', 'code', 'time']);

export class Traversal {
  /** The range's end, or `stop`, has been reached. */
  ended = false;
  /** Where the renderer was full. */
  stop: { node: Node; offset: number } | undefined;
  private visited = 0;
  private readonly bounds: Bounds | undefined;
  private readonly tables = new Tables();
  private readonly grids = new Grids();
  /** The grid whose rows were given in the order seen. No part ends inside it. */
  private arranged: Element | undefined;
  private covered = false;
  private readonly holders = new Map<Element, PageNode | undefined>();
  private readonly folding = new Folding();

  constructor(
    range: PageRange,
    private readonly renderer: Renderer,
    private readonly options: TraversalOptions = {},
  ) {
    this.bounds = boundsOf(range);
  }

  /** False if the range is no longer on the page. */
  run(): boolean {
    if (!this.bounds) return false;
    const { root, modal } = this.bounds;
    this.visit(root, nodeAround(root, modal !== undefined));
    return true;
  }

  children(node: PageNode): void {
    const { element } = node;
    if (REPLACED.has(node.tag) || isWithheld(element)) return;
    if (element instanceof HTMLDetailsElement && !element.open) {
      if (!this.options.unfold) {
        const summary = element.querySelector(':scope > summary');
        if (summary) this.visit(summary, node);
        return;
      }
      node.folded = true;
    }
    noteHost(element);
    const generates = this.renderer.text && !node.muted && !node.invisible && mayGenerate(element);
    if (generates && !node.resumed) this.generated(node, '::before');
    const first = this.bounds?.path.get(element);
    const seen = reordered(node);
    if (seen) seen.slice(first ? seen.indexOf(first) : 0).some((child) => this.visit(child, node));
    else someChild(element, (child) => this.visit(child, node), first);
    if (generates && !this.ended) this.generated(node, '::after');
  }

  cell(cell: Element, row: PageNode): void {
    const piece = this.arranged && !isInside(cell, row.element) && this.holderOf(cell, this.arranged);
    this.visit(cell, piece ? { ...piece, muted: row.muted, inControl: row.inControl } : row);
  }

  private generated(node: PageNode, side: Side): void {
    const { text, style } = generatedText(node.element, side) ?? {};
    if (text && style && isLegible({ ...node, style })) this.renderer.text?.(text, false, node.element);
  }

  /** The node of an element's parent, for an element that is reached out of turn. Nothing if that is hidden. */
  private holderOf(element: Element, grid: Element): PageNode | undefined {
    const parent = parentOf(element) as Element;
    if (!this.holders.has(parent)) {
      const above = parent === grid ? nodeAround(grid, this.covered) : this.holderOf(parent, grid);
      this.holders.set(parent, above && this.nodeOf(parent, above));
    }
    return this.holders.get(parent);
  }

  /** Gives all rows of a grid where the first piece of one is met. */
  private rowsOf({ grid, rows }: Arrangement, met: PageNode): void {
    if (this.arranged === grid) return;
    [this.arranged, this.covered] = [grid, met.covered];
    for (const [row, cells] of rows) {
      const holder = this.holderOf(row, grid);
      const node = holder && this.nodeOf(row, holder);
      if (node) this.renderer.element({ ...node, cells, resumed: false });
      this.arranged = grid;
    }
  }

  /** True once the traversal has ended. */
  private visit(child: Node, parent: PageNode): boolean {
    const { until, path, modal } = this.bounds as Bounds;
    const { memory } = this.renderer;
    this.ended ||= child === until;
    if (this.renderer.skips?.(child)) return this.ended;
    if (this.ended || (!path.has(child) && this.stopsAt(child, 0)) || child === modal) return this.ended;
    if (isText(child)) this.text(child, parent);
    else if (isElement(child) && !memory?.recalls(child, parent)) {
      this.element(child, parent);
      memory?.leave();
    }
    return this.ended;
  }

  private stopsAt(node: Node, offset: number): boolean {
    if (!this.renderer.isFull(++this.visited) || (this.arranged && isInside(node, this.arranged)))
      return false;
    this.stop = { node, offset };
    this.ended = true;
    return true;
  }

  private text(source: Text, parent: PageNode): void {
    const { renderer } = this;
    if (!renderer.text || parent.muted || parent.invisible) return;
    const { length } = source;
    if (length >= 200 || source.data.trim() !== '') {
      parent.legible ??= isLegible(parent);
      if (!parent.legible) return;
    }
    parent.preformatted ??= parent.style.whiteSpaceCollapse !== 'collapse';
    if (isConcealed(source)) {
      renderer.text(CONCEALED, false, source);
      return;
    }
    const { start, offset: resumeAt } = this.bounds as Bounds;
    const { chunk: size = length } = this.options;
    let offset = source === start ? resumeAt : 0;
    do {
      let chunk = source.substringData(offset, size + 1);
      // Half of a character is never cut off.
      if (chunk.length > size && !/[\uD800-\uDBFF]/.test(chunk[size - 1] as string))
        chunk = chunk.slice(0, size);
      renderer.text(withMarks(chunk, source, parent.style), parent.preformatted, source);
      offset += chunk.length;
    } while (offset < length && !this.stopsAt(source, offset));
  }

  private element(element: Element, parent: PageNode): void {
    const { renderer } = this;
    const arrangement = this.grids.around(element);
    if (arrangement && element !== this.bounds?.root) {
      this.rowsOf(arrangement, parent);
      return;
    }
    const node = this.nodeOf(element, parent);
    if (!node) return;
    if (node.depth > MAX_DEPTH) renderer.tooDeep(node);
    else if (node.tag !== 'iframe' && node.tag !== 'frame') renderer.element(node);
    else if (!node.invisible && tracked(() => element.clientWidth > 1 && element.clientHeight > 1))
      renderer.frame(node);
  }

  /** Nothing if the element is hidden. */
  private nodeOf(element: Element, parent: PageNode): PageNode | undefined {
    naturalize(element);
    const tag = element.localName;
    if (NEVER_DRAWN.has(tag)) return undefined;
    // The numbers of the lines that a code editor happens to draw say nothing about its document.
    if (parent.flexRow && element.matches('.cm-gutters')) return undefined;
    trackState(element);
    const style = getComputedStyle(element);
    const { display } = style;
    // The shorthand is slow to read. An element that clips either way is not `visible` in the other.
    const clips = !UNCLIPPED.has(display) && style.overflowY !== 'visible';
    const unfolds = this.options.unfold === 'all';
    // What is inside a folded part has no place on the page to judge it by, and inherits how that is hidden.
    const inherits = unfolds && parent.folded && display !== 'none';
    let visibility = inherits ? 'shown' : visibilityOf(element, { tag, style, display, clips });
    let invisible = !inherits && visibility !== 'hidden' && style.visibility !== 'visible';
    const outOfSight = visibility !== 'shown' || (invisible && !parent.invisible);
    const opens = unfolds && outOfSight && !parent.unseen && this.folding.canBeOpened(element, style);
    if (opens) [visibility, invisible] = ['shown', false];
    if (visibility === 'hidden') return void this.renderer.hidden?.(element);

    const resumed = (this.bounds as Bounds).path.has(element);
    const folded = opens || parent.folded;
    const spaced = parent.flexRow && WORD_TAGS.has(tag) && !element.firstElementChild;
    return {
      element,
      tag,
      style,
      display,
      parent,
      depth: parent.depth + 1,
      resumed,
      block: !spaced && (!flows(tag, display) || tag === 'br'),
      flexRow: display.endsWith('flex') && style.flexDirection === 'row',
      spaced,
      unseen: parent.unseen || visibility === 'unseen',
      invisible,
      clips,
      // A menu that opens above a modal is not covered by it.
      covered: parent.covered && !(floats(element) && isInside(hitInMiddleOf(element), element)),
      headingLevel: headingLevel(element),
      cells: resumed ? undefined : this.tables.cellsOf(element, folded),
      folded,
      muted: parent.muted || visibility === 'unseen',
      inControl: parent.inControl,
      owner: parent.owner,
      holder: parent.holder,
      cursor: undefined,
      legible: undefined,
      preformatted: undefined,
    };
  }
}
