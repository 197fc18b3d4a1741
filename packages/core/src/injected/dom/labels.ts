import { untilChanged } from './until-changed.ts';

const LABELABLE = 'button, input, meter, output, progress, select, textarea';

const labelsIn = untilChanged(['id', 'for', 'type'], (root: ParentNode) =>
  Map.groupBy(root.querySelectorAll('label'), ({ control }): Element | null => control),
);

/** As the browser's `labels`, which searches the whole document for each control anew. */
export function labelsOf(element: Element): readonly HTMLLabelElement[] {
  if (!element.matches(LABELABLE)) return [];
  const root = element.getRootNode() as ParentNode;
  return labelsIn(root).get(element) ?? [];
}
