import { nodeAt, nodeIdOf } from '../dom/node-ids.ts';
import { isInside, parentOf, someChild } from '../dom/tree.ts';
import type { Lines } from '../render/lines.ts';

/** A range of a document. Nodes are named by their ids. */
export interface PageRange {
  root?: number;
  from?: { nodeId: number; offset: number; midLine: boolean };
  until?: number;
  /** A modal that was shown first. It is left out, and covers the rest. */
  modal?: number;
}

const MAX_NODES = 60_000;
/** How far past its budget a walk goes to finish a line, and how much text it takes at a time. */
export const SLACK = 1000;

/** Where a walk starts and stops. It jumps straight to its start, so all parts together cost one walk. */
export class Traversal {
  /** Where the budget ran out. */
  stop: PageRange['from'];
  ended = false;
  readonly root: Element | undefined;
  readonly modal: Node | undefined;
  private readonly start: Node | undefined;
  private readonly until: Node | undefined;
  private nodes = 0;
  /** On the way to the start: for each ancestor, the child that leads there. */
  private readonly path = new Map<Node, Node>();

  constructor(
    private readonly range: PageRange,
    private readonly lines: Lines,
    private readonly budget: number,
  ) {
    const root = range.root === undefined ? document.documentElement : (nodeAt(range.root) as Element);
    this.start = nodeAt(range.from?.nodeId);
    this.until = nodeAt(range.until);
    this.modal = nodeAt(range.modal);
    this.root = root && (!range.from || isInside(this.start ?? null, root)) ? root : undefined;
    for (let at = this.start; at; ) {
      const parent = parentOf(at) ?? undefined;
      if (parent) this.path.set(parent, at);
      at = parent;
    }
  }

  /** False for an element that opened before the start, and so in an earlier part. */
  enters(element: Element): boolean {
    return !this.path.has(element);
  }

  /** Whether the walk goes on into this node. */
  reaches(node: Node): boolean {
    this.ended ||= node === this.until;
    return !this.ended && (this.path.has(node) || !this.stopsAt(node, 0)) && node !== this.modal;
  }

  eachChild(element: Element, visit: (child: Node) => void): void {
    const step = (child: Node): boolean => {
      visit(child);
      return this.ended;
    };
    someChild(element, step, this.path.get(element));
  }

  eachChunk(node: Text, take: (chunk: string) => void): void {
    let offset = node === this.start ? (this.range.from?.offset ?? 0) : 0;
    do {
      const chunk = node.substringData(offset, SLACK + 1);
      const size =
        chunk.length > SLACK && /[\uD800-\uDBFF]/.test(chunk[SLACK - 1] as string) ? SLACK + 1 : SLACK;
      take(chunk.slice(0, size));
      offset += size;
    } while (offset < node.length && !this.stopsAt(node, offset));
  }

  private stopsAt(node: Node, offset: number): boolean {
    const { lines } = this;
    const over = ++this.nodes > MAX_NODES ? SLACK : lines.size - this.budget;
    if (lines.joined || over < (lines.atLineStart ? 0 : SLACK)) return false;
    this.stop = { nodeId: nodeIdOf(node), offset, midLine: !lines.atLineStart };
    this.ended = true;
    return true;
  }
}
