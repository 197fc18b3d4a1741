import { whileStill } from './tree.ts';

const LABELABLE = 'button, input, meter, output, progress, select, textarea';

const labelsIn = whileStill((root: ParentNode) =>
  Map.groupBy(root.querySelectorAll('label'), ({ control }): Element | null => control),
);

/** As the browser's `labels`, which searches the whole document for each control anew. */
export function labelsOf(element: Element): readonly HTMLLabelElement[] {
  if (!element.matches(LABELABLE)) return [];
  const root = element.getRootNode() as ParentNode;
  return labelsIn(root).get(element) ?? [];
}
