/** Keeps what `search` finds in a tree until the tree changes, so that paging does not search it for each part. */
export function untilChanged<Found>(search: (root: ParentNode) => Found): (root: ParentNode) => Found {
  const kept = new WeakMap<Node, { found: Found; observer: MutationObserver }>();
  const forget = (root: Node): void => {
    kept.get(root)?.observer.disconnect();
    kept.delete(root);
  };
  return (root) => {
    const known = kept.get(root);
    if (known?.observer.takeRecords().length === 0) return known.found;
    forget(root);
    const fresh = { found: search(root), observer: new MutationObserver(() => forget(root)) };
    fresh.observer.observe(root, { subtree: true, childList: true, attributes: true });
    kept.set(root, fresh);
    return fresh.found;
  };
}
