import { untilChanged } from './until-changed.ts';

const labelsIn = untilChanged((root) => {
  const byControl = new Map<Element | null, HTMLLabelElement[]>();
  for (const label of root.querySelectorAll('label')) {
    const { control } = label;
    const known = byControl.get(control);
    if (known) known.push(label);
    else byControl.set(control, [label]);
  }
  return byControl;
});

/** As the browser's `labels`, which searches the whole document for each control anew. */
export function labelsOf(element: Element): readonly HTMLLabelElement[] {
  return ('labels' in element && labelsIn(element.getRootNode() as ParentNode).get(element)) || [];
}
