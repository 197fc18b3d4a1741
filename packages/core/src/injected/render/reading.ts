/** The document as lines, for comparing it before and after an action. Only what has changed is read again. */
import { flushMutations } from '../activity/activity.ts';
import { findModal } from '../aria/modal.ts';
import { type Conditions, conditionsNow } from '../changes/conditions.ts';
import { type Mutations, takeMutations } from '../changes/mutation-log.ts';
import { type Dependent, Staleness, takeRestyled } from '../changes/staleness.ts';
import { takeStale } from '../dom/dependencies.ts';
import { nodeAt } from '../dom/node-ids.ts';
import { closest, parentOf, shadowOf } from '../dom/tree.ts';
import { type Fragment, FragmentWalk } from './fragments.ts';
import { SnapshotRenderer } from './snapshot.ts';

export interface Reading {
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

const MAX_ELEMENTS = 30_000;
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
  const options = { budget: MAX_CHARS * room, items: true, ...(large && { maxNodes: START_NODES * room }) };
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
  const floats = (element: Element): boolean =>
    /fixed|absolute/.test(getComputedStyle(element).position) || element.matches('dialog, [aria-modal]');
  const holdsFloating = (element: Element): boolean => {
    const inner = element.getElementsByTagName('*');
    return !!inner[MAX_CHECKED] || [element, ...inner].some((part) => shadowOf(part) || floats(part));
  };
  return [...touched].some(floats) || [...deep].some(holdsFloating);
}

export function readDocumentLines(): Reading {
  flushMutations();
  const [last, mutations, restyled] = [kept, takeMutations(), takeRestyled()];
  // If this reading fails, the next has nothing to build on.
  kept = undefined;
  const conditions = conditionsNow(last?.conditions);
  const sameSize = last && !mutations.overflowed && mutations.rearranged.size === 0;
  const large = sameSize ? last.large : document.getElementsByTagName('*')[MAX_ELEMENTS] !== undefined;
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
