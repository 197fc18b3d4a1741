/** Works out which elements must be read again. In doubt, it says all of them. */
import { cached } from '../../shared/objects.ts';
import { type Dependency, hasChanged, takeStale } from '../dom/dependencies.ts';
import { tell } from '../dom/events.ts';
import { SCRIPT_SIGNAL } from '../dom/signals.ts';
import { forgetRules, type Tree } from '../dom/style-sheets.ts';
import { closest, hasChildren, parentOf, shadowOf } from '../dom/tree.ts';
import type { Conditions } from './conditions.ts';
import type { Mutations } from './mutation-log.ts';
import { isUnbounded, selectorFor, type Trigger } from './tree-styles.ts';

/** A dependency, with the element whose lines rest on it. */
export interface Dependent extends Dependency {
  element: Element;
}

/** How many siblings away an element's own line looks, as when it is bold among plain ones. */
const NEIGHBOURS = 8;
/** An element with more children is no such row. */
const MAX_CELLS = 200;

/** The trees whose rules may match an element: its own, its shadow, its slot's and, by `::part`, those outside. */
function treesOf(element: Element): Tree[] {
  const trees = [shadowOf(element), parentOf(element)?.getRootNode(), element.getRootNode()];
  for (
    let at = element.getRootNode();
    at instanceof ShadowRoot && element.hasAttribute('part');
    trees.push(at)
  )
    at = at.host.getRootNode();
  return [...new Set(trees)].filter((tree) => tree !== undefined) as Tree[];
}

function differing<Key>(a: Map<Key, unknown>, b: Map<Key, unknown>): Key[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((key) => a.get(key) !== b.get(key));
}

const inOnlyOne = <T>(a: T[], b: T[]): T[] => [
  ...a.filter((item) => !b.includes(item)),
  ...b.filter((item) => !a.includes(item)),
];

export class Staleness {
  /** They and all in them must be read again. */
  readonly deep = new Set<Element>();
  /** Their own lines must be, but their children may be as they were. */
  readonly shallow = new Set<Element>();
  /** Something in them has changed. */
  readonly touched = new Set<Element>();
  private readonly siblingsSeen = new Set<ParentNode>();
  private readonly selectors = new Map<Tree, Map<Trigger, string>>();

  /** Nothing if the whole document must be read. */
  static of(
    mutations: Mutations,
    before: Conditions,
    now: Conditions,
    dependents: Dependent[],
  ): Staleness | undefined {
    const sameWindow = !hasChanged({ read: () => now.global, value: before.global, source: undefined });
    if (mutations.overflowed || !sameWindow) return undefined;
    const stale = new Staleness();
    const entered = [
      ...inOnlyOne(before.hovered, now.hovered),
      ...inOnlyOne(before.focusWithin, now.focusWithin),
    ];
    for (const element of entered) if (stale.mayRestyle(element, 'entered')) stale.change(element);
    for (const element of [...takeStale(), ...differing(before.states, now.states)]) stale.change(element);
    stale.follow(mutations);
    stale.check(dependents);
    const anything = entered.length + stale.shallow.size > 0;
    return anything && isUnbounded(document) ? undefined : stale;
  }

  private follow({ changed, edited, rearranged }: Mutations): void {
    for (const element of changed) this.change(element);
    for (const element of edited) {
      this.touch(element);
      if (this.mayRestyle(element, 'emptied')) this.change(element);
    }
    for (const parent of rearranged) {
      if (!parent.isConnected) continue;
      this.restyleSiblings(parent);
      if (parent instanceof Element) this.reopenBeside(parent);
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
        this.reopen(child);
        if (this.mayRestyle(child, 'positioned')) this.change(child);
      }
    }
  }

  private check(dependents: Dependent[]): void {
    for (const dependent of dependents)
      if (!dependent.source && hasChanged(dependent)) this.change(dependent.element);
    if (this.shallow.size === 0) return;
    const isStale = (source: Element): boolean =>
      this.touched.has(source) || closest(source, (at) => this.deep.has(at)) !== undefined;
    const outdated = dependents.filter((one) => one.source && isStale(one.source) && hasChanged(one));
    for (const { element } of outdated) this.reread(element);
  }

  private mayRestyle(element: Element, trigger: Trigger): boolean {
    if (!element.isConnected) return false;
    return treesOf(element).some((tree) => {
      const known = cached(this.selectors, tree, () => new Map());
      const selector = cached(known, trigger, () => selectorFor(tree, trigger));
      return selector !== '' && element.matches(selector);
    });
  }

  /** Its attributes or its state have changed. */
  private change(element: Element): void {
    if (!element.isConnected) return;
    this.reread(element);
    this.touch(element);
    this.reopenBeside(element);
    if (element.parentNode) this.restyleSiblings(element.parentNode);
  }

  private restyleSiblings(parent: ParentNode): void {
    if (this.siblingsSeen.has(parent)) return;
    this.siblingsSeen.add(parent);
    // Most trees have no such rule, and a list may be long.
    if (!selectorFor(parent.getRootNode() as Tree, 'besideChanged')) return;
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling)
      if (this.mayRestyle(child, 'besideChanged')) this.change(child);
  }

  /** Whether an element is an item of a list, or only dresses a field, depends on those beside it. */
  private reopenBeside(element: Element): void {
    for (const other of [element.previousElementSibling, element.nextElementSibling])
      if (other && (other.localName === element.localName || element.localName === 'input'))
        this.reopen(other);
  }

  private reread(element: Element): void {
    this.deep.add(element);
    this.reopen(element);
  }

  private reopen(element: Element): void {
    for (let at: Element | null = element; at && !this.shallow.has(at); at = parentOf(at))
      this.shallow.add(at);
  }

  private touch(element: Element): void {
    if (!element.isConnected) return;
    this.reopen(element);
    for (let at: Element | null = element; at && !this.touched.has(at); at = parentOf(at)) {
      this.touched.add(at);
      let [before, after]: (Element | null | undefined)[] = [at, at];
      for (let step = 0; step < NEIGHBOURS && (before || after); step++) {
        [before, after] = [before?.previousElementSibling, after?.nextElementSibling];
        for (const other of [before, after])
          if (other?.localName === at.localName && !hasChildren(other, MAX_CELLS)) this.reopen(other);
      }
    }
  }
}

/** Whether a script has edited a style sheet or defined an element since the last time. */
export function takeRestyled(): boolean {
  const restyled = !tell(SCRIPT_SIGNAL.sameStyles);
  if (restyled) forgetRules();
  return restyled;
}
