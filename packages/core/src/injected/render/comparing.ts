/** The document as lines, for comparing it before and after an action. */

import { flushMutations, hasTimerDue, lastChanges } from '../activity/activity.ts';
import { takeTexts } from '../activity/origins.ts';
import { findModal } from '../aria/modal.ts';
import { nodeAt, nodeIdOf } from '../dom/node-ids.ts';
import { forgetRules } from '../dom/style-sheets.ts';
import { childElements, follows, parentOf, upFrom } from '../dom/tree.ts';
import { inDocumentTree, titleOf } from './sections.ts';
import { SnapshotRenderer, snapshot } from './snapshot.ts';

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
function readLines(): { text: string; extent: number } {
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
function isUnread(node: Node): boolean {
  const end = nodeAt(start?.until);
  return end !== undefined && (!follows(end, inDocumentTree(node)) || node.contains(end));
}

const SMALL_PAGE = 1000;

/** Whether it is cheap to read, or has yet to load or to run a timer. */
export function isWorthKeeping(): boolean {
  const runs = document.readyState !== 'complete' || hasTimerDue('any', Number.POSITIVE_INFINITY);
  return runs || (window === top && !document.getElementsByTagName('*')[SMALL_PAGE]);
}

/** The document as lines, for comparing. */
interface State {
  text: string;
  /** 0 if the text is of the whole document. Otherwise it names the part. */
  extent: number;
  covered: boolean;
  title: string;
  url: string;
  /** The texts that have changed since the last reading. */
  byPage: string[];
  byAction: string[];
}

/** `logsChanges`: another reading will follow, and will tell which texts have changed in between. */
export function state(logsChanges: boolean): State {
  flushMutations();
  const covered = findModal() !== undefined;
  return { ...readLines(), covered, title: titleOf(), url: location.href, ...takeTexts(logsChanges) };
}

const MAX_PART_CHARS = 1500;

/** The lines of the parts that the action touched, and the text that it removed. */
interface Touched {
  now: string;
  removed: string[];
}

/** For a document too large to compare. `unreadOnly`: leaves out what lies in its start, which is compared. */
export function touchedParts(unreadOnly: boolean): Touched {
  const { parts, removed } = lastChanges();
  const counts = (node: Node): boolean => !unreadOnly || isUnread(node);
  const small = parts.filter((part) => part !== document.body && part !== document.documentElement);
  const linesOf = (part: Element): string =>
    snapshot({ root: nodeIdOf(part) }, { budget: MAX_PART_CHARS }).text;
  return {
    now: small.filter(counts).map(linesOf).join('\n'),
    removed: removed.filter(({ from }) => counts(from)).map(({ text }) => text),
  };
}
