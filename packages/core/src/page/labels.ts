/** The labels of a control. The browser's `labels` searches the whole document for each control anew. */

type Index = Map<Element | null, HTMLLabelElement[]>;

let indexes: Map<Node, Index> | undefined;

function indexOf(root: ParentNode): Index {
  const index: Index = new Map();
  for (const label of root.querySelectorAll('label')) {
    const { control } = label;
    const known = index.get(control);
    if (known) known.push(label);
    else index.set(control, [label]);
  }
  return index;
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!('labels' in element)) return [];
  if (!indexes) return [...((element as HTMLInputElement).labels ?? [])];
  const root = element.getRootNode() as ParentNode;
  const index = indexes.get(root) ?? indexOf(root);
  indexes.set(root, index);
  return index.get(element) ?? [];
}

/** Runs `read`, which must not change the page, with one search for all the labels that it asks for. */
export function withLabelsIndexed<Result>(read: () => Result): Result {
  indexes = new Map();
  try {
    return read();
  } finally {
    indexes = undefined;
  }
}
