import { nodeAt } from '../dom/node-ids.ts';
import { isInside, parentOf } from '../dom/tree.ts';

/** A part of a document, with nodes named by their ids. An empty one is the whole. */
export interface PageRange {
  root?: number;
  from?: { nodeId: number; offset: number; midLine: boolean };
  until?: number;
  /** A modal that was shown first. It is left out, and covers the rest. */
  modal?: number;
}

/** The nodes of a range. */
export interface Bounds {
  root: Element;
  start: Node | undefined;
  offset: number;
  until: Node | undefined;
  modal: Node | undefined;
  /** For each ancestor of the start, the child that leads there. With it, all parts together cost one traversal. */
  path: Map<Node, Node>;
}

/** Nothing if the range is no longer on the page. */
export function boundsOf({ root: rootId, from, until, modal }: PageRange): Bounds | undefined {
  const root = (rootId === undefined ? document.documentElement : nodeAt(rootId)) as Element | undefined;
  const start = nodeAt(from?.nodeId);
  if (!root || (from && !isInside(start ?? null, root))) return undefined;
  const path = new Map<Node, Node>();
  for (let at = start; at; ) {
    const parent = parentOf(at) ?? undefined;
    if (parent) path.set(parent, at);
    at = parent;
  }
  return { root, start, offset: from?.offset ?? 0, until: nodeAt(until), modal: nodeAt(modal), path };
}
