import { hasChildren, isElement, shadowOf } from './tree.ts';

/** Whether elements have come or gone, and not only text. */
export const movesElements = ({ addedNodes, removedNodes }: MutationRecord): boolean =>
  [...addedNodes].some(isElement) || [...removedNodes].some(isElement);

/**
 * Keeps what `search` finds in a tree until elements come or go there, or one of `attributes` changes. Otherwise
 * each part of a snapshot and each action would search the whole tree.
 */
export function untilChanged<Root extends Node, Found>(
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

/** As `untilChanged`, but only for an element with many children. Searching any other again costs less than watching it. */
export function keptForLongLists<Found>(
  attributes: string[],
  search: (list: Element) => Found,
): (list: Element) => Found {
  const kept = untilChanged(attributes, search);
  return (list) => (hasChildren(list, MANY_CHILDREN) && !shadowOf(list) ? kept(list) : search(list));
}
