/** The document as lines, for comparing it before and after an action. Only what has changed is read again. */
import { flushMutations } from '../activity/activity.ts';
import { type Conditions, conditionsNow } from '../changes/conditions.ts';
import { type Mutations, takeMutations } from '../changes/mutation-log.ts';
import { type Dependent, Staleness, takeRestyled } from '../changes/staleness.ts';
import { takeStale } from '../dom/dependencies.ts';
import { nodeAt } from '../dom/node-ids.ts';
import { closest, parentOf } from '../dom/tree.ts';
import { type Fragment, FragmentWalk } from './fragments.ts';
import { SnapshotRenderer } from './snapshot.ts';

export interface Reading {
  text: string;
  /** A large document is read only up to this node. */
  until: number | undefined;
  /** Two readings cover the same part of the document if they have the same. */
  extent: number;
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
const START_NODES = 8000;
const NOTHING = { deep: new Set<Element>(), shallow: new Set<Element>() };

let kept: Kept | undefined;
let extents = 0;

function render(until: number | undefined, large: boolean, old: Fragment | undefined, stale = NOTHING) {
  // With an end, there is room for the part before it to grow.
  const room = until === undefined ? 1 : 2;
  const options = { budget: MAX_CHARS * room, items: true, ...(large && { maxNodes: START_NODES * room }) };
  const renderer = new SnapshotRenderer(until === undefined ? {} : { until }, options);
  const walk = new FragmentWalk(renderer, old, stale);
  walk.walk();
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

export function readDocumentLines(): Reading {
  flushMutations();
  const [last, mutations, restyled] = [kept, takeMutations(), takeRestyled()];
  // If this reading fails, the next has nothing to build on.
  kept = undefined;
  const conditions = conditionsNow(last?.conditions);
  const large = document.getElementsByTagName('*')[MAX_ELEMENTS] !== undefined;
  const isSamePart =
    last?.large === large && (last.until === undefined || stillEndsAt(last.until, mutations));
  const stale =
    isSamePart && !restyled
      ? Staleness.of(mutations, last.conditions, conditions, last.dependents)
      : undefined;
  if (last && stale?.shallow.size === 0) {
    kept = { ...last, conditions };
    return last;
  }
  let until = isSamePart ? last.until : undefined;
  let now = render(until, large, stale && last?.root, stale);
  if (now.stop !== undefined) {
    until = now.stop;
    now = render(until, large, undefined);
  }
  if (!now.ended) until = undefined;
  takeStale();
  const isWhole = until === undefined;
  const extent = isWhole ? 0 : isSamePart && until === last.until ? last.extent : ++extents;
  kept = { text: now.text, root: now.root, dependents: now.dependents, until, extent, large, conditions };
  return kept;
}
