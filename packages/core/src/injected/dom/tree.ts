/** The flat tree: the page as it is rendered, through shadow roots and slots. */
import { cached } from '../../shared/objects.ts';
import { markStale, trackedElements } from './dependencies.ts';

const closedRoots = new WeakMap<Element, ShadowRoot>();

export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

/** A node that was first reached from another frame has that frame's prototypes, which fail `instanceof`. */
export function naturalize(node: Node): void {
  if (node instanceof Node) return;
  const type = Reflect.get(window, Object.getPrototypeOf(node).constructor.name);
  if (type) Object.setPrototypeOf(node, type.prototype);
}

export function addClosedRoot(root: ShadowRoot): void {
  if (!closedRoots.has(root.host)) markStale(root.host);
  closedRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

export function parentOf(node: Node): Element | null {
  const parent = node.parentNode;
  if (!parent || !isElement(parent)) return parent instanceof ShadowRoot ? parent.host : null;
  const slots = closedRoots.get(parent)?.querySelectorAll('slot');
  if (slots) return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
  return (node as Element | Text).assignedSlot ?? parent;
}

/** Visits the rendered children, from `first` if given, until `visit` returns true. */
export function someChild(element: Element, visit: (child: Node) => unknown, first?: Node): boolean {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : undefined;
  if (assigned?.length) return assigned.slice(first ? assigned.indexOf(first) : 0).some(visit);
  let child: Node | null = first ?? (shadowOf(element) ?? element).firstChild;
  for (; child; child = child.nextSibling) if (visit(child)) return true;
  return false;
}

export function childElements(element: Element): Element[] {
  const children: Element[] = [];
  someChild(element, (child) => void (isElement(child) && children.push(child)));
  return children;
}

/** Whether it has at least so many child elements. Counting them all takes long in a long list. */
export function hasChildren(element: Element, count: number): boolean {
  let child = element.firstElementChild;
  for (let seen = 1; child && seen < count; seen++) child = child.nextElementSibling;
  return child !== null;
}

export function closest(node: Node | null, test: (element: Element) => unknown): Element | undefined {
  for (let at = node; at; at = parentOf(at)) if (isElement(at) && test(at)) return at;
  return undefined;
}

/** The element itself, then those around it: all of them, or `count` in all. */
export function upFrom(element: Element | null, count = Number.POSITIVE_INFINITY): Element[] {
  const path: Element[] = [];
  for (let at = element; at && path.length < count; at = parentOf(at)) path.push(at);
  return path;
}

export function ancestorAt(element: Element, level: number): Element | null {
  let at: Element | null = element;
  for (let step = 0; at && step < level; step++) at = parentOf(at);
  return at;
}

export const follows = (node: Node, other: Node): boolean =>
  (other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;

export const holdsText = (element: Element): boolean =>
  someChild(element, (child) => isText(child) && child.data.trim());

export function isInside(node: Node | null, container: Element): boolean {
  return closest(node, (element) => element === container) !== undefined;
}

/** The text nodes of a tree, which may itself be one. */
export function* textsIn(root: Node): Generator<Text> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node: Node | null = root; node; node = walker.nextNode()) if (isText(node)) yield node;
}

/** The whole number that an attribute states, or else 0. */
export const numberIn = (element: Element, attribute: string): number =>
  Math.trunc(Number(element.getAttribute(attribute))) || 0;

/** Every element below `root` that matches, shadow roots included. */
export function queryDeep(root: Document | Element | ShadowRoot, selector: string): Element[] {
  const own = root instanceof Element ? shadowOf(root) : undefined;
  const found = own ? queryDeep(own, selector) : [];
  for (const element of root.querySelectorAll('*')) {
    if (element.matches(selector)) found.push(element);
    const shadow = shadowOf(element);
    if (shadow) found.push(...queryDeep(shadow, selector));
  }
  return found;
}

function innermost(pick: (root: Document | ShadowRoot) => Element | null): Element | null {
  let element = pick(document);
  while (element) {
    const shadow = shadowOf(element);
    const inner = shadow && pick(shadow);
    if (!inner || inner.getRootNode() !== shadow) break;
    element = inner;
  }
  return element;
}

export const focusedElement = (): Element | null => innermost((root) => root.activeElement);
export const elementAt = (x: number, y: number): Element | null =>
  innermost((root) => root.elementFromPoint(x, y));

export function isRendered(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  return getComputedStyle(element).display === 'contents' && childElements(element).some(isRendered);
}

/** After `document.open()`, or if a script has removed it, there is no root. An empty element then stands in. */
export function rootElement(): HTMLElement {
  return document.documentElement ?? document.createElement('html');
}

/** Keeps what `search` finds in a node until our code next gives way to the page's, which may then change it. */
export function whileStill<Root extends Node, Found>(search: (root: Root) => Found): (root: Root) => Found {
  const kept = new Map<Root, Found>();
  return (root) => {
    if (kept.size === 0) queueMicrotask(() => kept.clear());
    return cached(kept, root, () => search(root));
  };
}

/** Whether elements have come or gone, and not only text. */
export const movesElements = ({ addedNodes, removedNodes }: MutationRecord): boolean =>
  [...addedNodes].some(isElement) || [...removedNodes].some(isElement);

/**
 * Keeps what `search` finds in a tree until elements come or go there, or one of `attributes` changes. Otherwise
 * each action would search the whole tree.
 */
function untilChanged<Root extends Node, Found>(
  attributes: string[],
  search: (root: Root) => Found,
): (root: Root) => Found {
  const kept = new WeakMap<Node, { found: Found; observer: MutationObserver }>();
  function forgetAfter(records: MutationRecord[], root: Node): void {
    if (!records.some((record) => record.type === 'attributes' || movesElements(record))) return;
    kept.get(root)?.observer.disconnect();
    kept.delete(root);
  }
  return (root) => {
    forgetAfter(kept.get(root)?.observer.takeRecords() ?? [], root);
    const known = kept.get(root);
    if (known) return known.found;
    const observer = new MutationObserver((records) => forgetAfter(records, root));
    observer.observe(root, { subtree: true, childList: true, attributeFilter: attributes });
    const found = search(root);
    kept.set(root, { found, observer });
    return found;
  };
}

const MANY_CHILDREN = 200;

/** As `untilChanged`, but only for an element with many children. For any other, watching costs more than searching. */
export function keptForLongLists<Found>(search: (list: Element) => Found): (list: Element) => Found {
  const [long, short] = [untilChanged([], search), whileStill(search)];
  return (list) => (hasChildren(list, MANY_CHILDREN) && !shadowOf(list) ? long(list) : short(list));
}

const LABELABLE = 'button, input, meter, output, progress, select, textarea';

const labelsIn = untilChanged(['id', 'for', 'type'], (root: ParentNode) =>
  Map.groupBy(root.querySelectorAll('label'), ({ control }): Element | null => control),
);

/** As the browser's `labels`, which searches the whole document for each control anew. */
export function labelsOf(element: Element): readonly HTMLLabelElement[] {
  // A custom element may take part in forms too.
  if (!element.matches(LABELABLE) && !element.localName.includes('-')) return [];
  const root = element.getRootNode() as ParentNode;
  return trackedElements(() => labelsIn(root).get(element) ?? []);
}
