/** Ends a long run of like records early, so that a first look reaches what comes after it. */
import { MARK, MAX_RECORD } from '../../shared/marks.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { reordered } from '../model/order.ts';
import type { PageNode, PageRange } from '../model/page-node.ts';
import type { Lines } from './lines.ts';
import type { RefCollector } from './ref-collector.ts';

/** The records that were left out. */
export type Fold = Pick<PageRange, 'root' | 'from' | 'until'>;

const LEAST_SHOWN = 3;
const LEAST_LEFT = 5;

/** The first and the further siblings that are built as it is. */
function runFrom(first: Element): Element[] {
  const byTag = first.matches('li, tr, article, [role]');
  const run: Element[] = [];
  for (let at: Element | null = first; at; at = at.nextElementSibling) {
    const isAlike = at.localName === first.localName && (byTag || at.classList[0] === first.classList[0]);
    if (isAlike && at.checkVisibility()) run.push(at);
  }
  return run;
}

/** Use one for a traversal. */
export class LongRuns {
  shortened = false;
  /** For each list, the size of the lines before it, and how many of its records have been shown. */
  private readonly lists = new Map<Element, { start: number; shown: number; isKept?: true }>();
  /** The last node of the run that is being left out. */
  private last: Node | undefined;

  constructor(
    private readonly longest: number,
    private readonly lines: Lines,
    private readonly refs: RefCollector,
  ) {}

  /** Takes each item. True if it and those after it are left out, and a line stands for them. */
  endsAt({ element, parent, cells }: PageNode): boolean {
    const { lines } = this;
    if (!parent || parent.inControl || parent.muted || element.parentElement !== parent.element) return false;
    const list = this.lists.get(parent.element) ?? { start: lines.size, shown: 0 };
    this.lists.set(parent.element, list);
    const [size, shown] = [lines.size - list.start, list.shown++];
    if (list.isKept || shown < LEAST_SHOWN || size < this.longest) return false;
    const run = runFrom(element);
    const isListed = cells !== undefined || element.matches('li, article, [role]');
    const isProse = !isListed && (!element.firstElementChild || element.matches('p, article *'));
    if (
      isProse ||
      run.length < LEAST_LEFT ||
      size / shown > MAX_RECORD ||
      element.ariaRowIndex ||
      reordered(parent)
    ) {
      list.isKept = true;
      return false;
    }
    this.last = run.at(-1);
    this.shortened = true;
    const after = this.last?.nextSibling;
    const fold: Fold = {
      root: nodeIdOf(parent.element),
      from: { nodeId: nodeIdOf(element), offset: 0, midLine: false },
      ...(after && { until: nodeIdOf(after) }),
    };
    const mark = this.refs.add(parent.element, 'region', '');
    const standIn = `(partial: ${run.length} more like these; snapshot [${mark}] has all, and find searches them)`;
    lines.markLine(`${MARK.fold}${JSON.stringify(fold)}${MARK.context}${standIn}`);
    return true;
  }

  skips(node: Node): boolean {
    const { last } = this;
    if (node === last) this.last = undefined;
    return last !== undefined;
  }
}
