/** What a traversal is given, and what it hands to a renderer. */

import { nodeAt } from '../dom/node-ids.ts';
import { isInside, parentOf } from '../dom/tree.ts';

/** An element as the traversal hands it to a renderer: what it is, and how it shows. */
export interface PageNode {
  readonly element: Element;
  readonly tag: string;
  readonly style: CSSStyleDeclaration;
  readonly display: string;
  /** Nothing for the node around the traversal's root. */
  readonly parent: PageNode | undefined;
  readonly depth: number;
  /** It opened before the range's start, and so in an earlier part. */
  readonly resumed: boolean;
  /** It has lines to itself. */
  readonly block: boolean;
  /** It lays its children out side by side. */
  readonly flexRow: boolean;
  /** It is a few words in such a row. */
  readonly spaced: boolean;
  /** It is transparent, or placed out of sight. Its controls still work. */
  readonly unseen: boolean;
  /** It has `visibility: hidden`, which a child may undo. */
  readonly invisible: boolean;
  /** What does not fit into it is cut off, or scrolls. */
  readonly clips: boolean;
  /** A modal lies over it. */
  readonly covered: boolean;
  /** 1 to 6 for a heading, otherwise 0. */
  readonly headingLevel: number;
  /** For a row of data: its cells by column, with gaps where a cell spans. */
  readonly cells: (Element | undefined)[] | undefined;
  /** It is out of sight until a person opens it. */
  folded: boolean;
  /** Its text is not given: it is unseen, or the renderer has said it already as a control's name. */
  muted: boolean;
  /** The renderer has given a ref to something around it. */
  inControl: boolean;
  /** The nearest control around it whose line says all its text. */
  owner: { element: Element; role: string } | undefined;
  /** The nearest clickable thing around it whose content has lines of its own. */
  holder: Element | undefined;
  /** Styles are slow to read, so these are filled in when they are first needed. */
  cursor: string | undefined;
  legible: boolean | undefined;
  preformatted: boolean | undefined;
}

/** Stands for what is around a traversal's root. */
export function nodeAround(root: Element, covered: boolean): PageNode {
  const element = parentOf(root) ?? root;
  return {
    element,
    tag: element.localName,
    style: getComputedStyle(element),
    display: 'block',
    parent: undefined,
    depth: 0,
    resumed: true,
    block: true,
    flexRow: false,
    spaced: false,
    unseen: false,
    invisible: false,
    covered,
    clips: false,
    headingLevel: 0,
    cells: undefined,
    folded: false,
    muted: false,
    inControl: false,
    owner: undefined,
    holder: undefined,
    cursor: undefined,
    legible: undefined,
    preformatted: undefined,
  };
}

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
