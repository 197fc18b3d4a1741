/** The document as lines, for comparing it before and after an action. */

import { nodeAt } from '../dom/node-ids.ts';
import { forgetRules } from '../dom/style-rules.ts';
import { childElements, follows, parentOf, upFrom } from '../dom/tree.ts';
import { inDocumentTree } from './sections.ts';
import { SnapshotRenderer } from './snapshot.ts';

/** The start of a document that is too large to be read whole. */
interface Start {
  /** The node before which it ends. */
  until: number;
  /** Tells it from the earlier starts of this document. */
  number: number;
  /** It is cut by the number of its elements, and not only by the length of its text. */
  isLarge: boolean;
  /** The children of each element around its end. */
  around: Set<Element>;
}

const MAX_ELEMENTS = 30_000;
const MAX_CHARS = 400_000;
/** How much of a larger document is read. */
const START_NODES = 6000;

let start: Start | undefined;
let starts = 0;

const childrenAround = (until: number): Element[] => {
  const end = nodeAt(until);
  return end ? upFrom(parentOf(end)).flatMap(childElements) : [];
};

/** Whether all that stood before the end still does, which is not so in a list that has been sorted. */
function stillHolds({ until, around }: Start): boolean {
  const now = childrenAround(until).filter((child) => around.has(child));
  return [...around].every((child, at) => child === now[at]);
}

/** Two readings cover the same part of the document if they have the same `extent`. It is 0 for all of it. */
export function readLines(): { text: string; extent: number } {
  forgetRules();
  const isLarge = document.getElementsByTagName('*')[MAX_ELEMENTS] !== undefined;
  const rendererFor = (until: number | undefined): SnapshotRenderer => {
    // With an end, there is room for the part before it to grow.
    const room = until === undefined ? 1 : 2;
    const limits = { budget: MAX_CHARS * room, ...(isLarge && { maxNodes: START_NODES * room }) };
    return new SnapshotRenderer(until === undefined ? {} : { until }, { ...limits, items: true });
  };
  if (start && (start.isLarge !== isLarge || !stillHolds(start))) start = undefined;
  let renderer = rendererFor(start?.until);
  let { text, rest } = renderer.render();
  if (rest?.from) {
    const until = rest.from.nodeId;
    start = { until, number: ++starts, isLarge, around: new Set(childrenAround(until)) };
    renderer = rendererFor(until);
    text = renderer.render().text;
  }
  if (!renderer.traversal.ended) start = undefined;
  return { text, extent: start?.number ?? 0 };
}

/** Whether `readLines` has left a node out, or a part of it. */
export function isUnread(node: Node): boolean {
  const end = nodeAt(start?.until);
  return end !== undefined && (!follows(end, inDocumentTree(node)) || node.contains(end));
}
