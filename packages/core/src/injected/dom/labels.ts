import { untilChanged } from './until-changed.ts';

const LABELABLE = 'button, input, meter, output, progress, select, textarea';

const labelsIn = untilChanged((root) =>
  Map.groupBy(root.querySelectorAll('label'), ({ control }): Element | null => control),
);

/** As the browser's `labels`, which searches the whole document for each control anew. */
export function labelsOf(element: Element): readonly HTMLLabelElement[] {
  return (element.matches(LABELABLE) && labelsIn(element.getRootNode() as ParentNode).get(element)) || [];
}
