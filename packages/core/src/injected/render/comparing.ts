/** The document as lines, for comparing it before and after an action. Only what has changed is read again. */

import { commonEnds } from '../../shared/common-ends.ts';
import { flushMutations, hasTimerDue, lastChanges } from '../activity/activity.ts';
import { takeTexts } from '../activity/origins.ts';
import { findModal } from '../aria/modal.ts';
import { type Conditions, conditionsNow } from '../changes/conditions.ts';
import { type Mutations, takeMayListen, takeMutations } from '../changes/mutation-log.ts';
import { type Dependent, Staleness, takeRestyled } from '../changes/staleness.ts';
import { takeStale } from '../dom/dependencies.ts';
import { floats } from '../dom/layout.ts';
import { nodeAt, nodeIdOf } from '../dom/node-ids.ts';
import { closest, follows, parentOf, shadowOf } from '../dom/tree.ts';
import { type Fragment, FragmentWalk } from './fragments.ts';
import { inDocumentTree, titleOf } from './sections.ts';
import { isLargeDocument, SnapshotRenderer, snapshot } from './snapshot.ts';

interface Reading {
  text: string;
  /** A large document is read only up to this node. */
  until: number | undefined;
  /** Two readings cover the same part of the document if they have the same. */
  extent: number;
  /** A modal lies over the document. */
  covered: boolean;
}

interface Kept extends Reading {
  large: boolean;
  conditions: Conditions;
  root: Fragment;
  dependents: Dependent[];
}

const MAX_CHARS = 400_000;
/** How much of a larger document is read. */
const START_NODES = 6000;
const MAX_CHECKED = 50;
const NOTHING = { deep: new Set<Element>(), shallow: new Set<Element>() };

let kept: Kept | undefined;
let extents = 0;

interface Rendered extends Pick<Kept, 'text' | 'root' | 'dependents'> {
  /** The node at which it ran out of room. */
  stop: number | undefined;
  ended: boolean;
}

function render(until: number | undefined, large: boolean, old?: Fragment, stale = NOTHING): Rendered {
  // With an end, there is room for the part before it to grow.
  const room = until === undefined ? 1 : 2;
  const options = {
    budget: MAX_CHARS * room,
    items: true,
    layers: true,
    ...(large && { maxNodes: START_NODES * room }),
  };
  const renderer = new SnapshotRenderer(until === undefined ? {} : { until }, options);
  const walk = new FragmentWalk(renderer, old, stale);
  walk.walk();
  renderer.refs.changed = stale.shallow;
  const { text, rest } = renderer.finish();
  return {
    text,
    stop: rest?.from?.nodeId,
    ended: renderer.traversal.ended,
    root: walk.root,
    dependents: walk.dependents,
  };
}

/** Whether all that stood before the end still does. A list that is sorted loses its rows and gets them again. */
function stillEndsAt(until: number, { emptier, overflowed }: Mutations): boolean {
  const end = nodeAt(until);
  return !!end && !overflowed && !closest(parentOf(end), (at) => emptier.has(at));
}

/** Whether anything that has changed lies, or holds something that lies, over the page. */
function mayFloat({ deep, touched }: Staleness): boolean {
  const liesOver = (element: Element): boolean => floats(element) || element.matches('dialog, [aria-modal]');
  const holdsFloating = (element: Element): boolean => {
    const inner = element.getElementsByTagName('*');
    return !!inner[MAX_CHECKED] || [element, ...inner].some((part) => shadowOf(part) || liesOver(part));
  };
  return [...touched].some(liesOver) || [...deep].some(holdsFloating);
}

function readLines(): Reading {
  const [last, mutations, restyled] = [kept, takeMutations(), takeRestyled()];
  // If this reading fails, the next has nothing to build on.
  kept = undefined;
  const conditions = conditionsNow(last?.conditions);
  const sameSize = last && !mutations.overflowed && mutations.rearranged.size === 0;
  const large = sameSize ? last.large : isLargeDocument();
  const isSamePart =
    last?.large === large && (last.until === undefined || stillEndsAt(last.until, mutations));
  const stale =
    isSamePart && !restyled
      ? Staleness.of(mutations, last.conditions, conditions, last.dependents)
      : undefined;
  // Looking for a modal takes several hit tests, which are slow in a long list.
  const staysBare =
    last?.covered === false && last.conditions.scrollY === scrollY && stale && !mayFloat(stale);
  const covered = !staysBare && findModal() !== undefined;
  if (last && stale?.shallow.size === 0) {
    kept = { ...last, conditions, covered };
    return kept;
  }
  let until = isSamePart ? last.until : undefined;
  let now = render(until, large, stale && last?.root, stale);
  if (now.stop !== undefined) {
    until = now.stop;
    now = render(until, large);
  }
  if (!now.ended) until = undefined;
  takeStale();
  const isWhole = until === undefined;
  const extent = isWhole ? 0 : isSamePart && until === last.until ? last.extent : ++extents;
  kept = {
    text: now.text,
    root: now.root,
    dependents: now.dependents,
    until,
    extent,
    covered,
    large,
    conditions,
  };
  return kept;
}

/** Whether `readLines` has left a node out, or a part of it. */
function isUnread(node: Node): boolean {
  if (!kept) return true;
  const end = nodeAt(kept.until);
  return end !== undefined && (!follows(end, inDocumentTree(node)) || node.contains(end));
}

const SMALL_PAGE = 1000;

/** Whether it is cheap to read, or has yet to load or to run a timer. */
export function isWorthKeeping(): boolean {
  const runs = document.readyState !== 'complete' || hasTimerDue('any', Number.POSITIVE_INFINITY);
  return runs || (window === top && !document.getElementsByTagName('*')[SMALL_PAGE]);
}

/** The document as lines, for comparing. */
export interface State {
  /** The text: so many characters from the start and the end of the caller's version, and what lies between. */
  edit: { head: number; middle: string; tail: number };
  version: number;
  /** 0 if the text is of the whole document. Otherwise it names the part. */
  extent: number;
  covered: boolean;
  title: string;
  url: string;
  /** The texts that have changed since the last reading. */
  byPage: string[];
  byAction: string[];
}

let sent = { text: '', version: 0 };

/**
 * `logsChanges`: another reading will follow, and will tell which texts have changed in between. `known`: the version
 * whose text the caller has. Gives nothing if the listeners must be looked up first, unless they were just `probed`.
 */
export function state(logsChanges: boolean, known: number, probed: boolean): State | undefined {
  flushMutations();
  if (takeMayListen() && !probed) return undefined;
  const { text, extent, covered } = readLines();
  const { head, tail } = commonEnds(sent.version === known ? sent.text : '', text);
  sent = { text, version: sent.version + Number(text !== sent.text) };
  return {
    edit: { head, middle: text.slice(head, text.length - tail), tail },
    version: sent.version,
    extent,
    covered,
    title: titleOf(),
    url: location.href,
    ...takeTexts(logsChanges),
  };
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
