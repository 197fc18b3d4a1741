/** What styles rest on beside the DOM, at one moment: sheets, the window, animations, the pointer and the focus. */
import { selectionOnPage } from '../aria/emphasis.ts';
import { focusedElement, labelsOf, rootElement, shadowOf, upFrom } from '../dom/tree.ts';
import { restlessIn, sheetStateOf } from './tree-styles.ts';

export interface Conditions {
  /** If any of these differs, everything may. */
  global: unknown[];
  scrollY: number;
  /** The elements that are in a state of their own, each with that state. */
  states: Map<Element, string>;
  /** The elements that the pointer is in, the innermost last. */
  hovered: Element[];
  focusWithin: Element[];
}

const pathTo = (element: Element | null | undefined): Element[] => upFrom(element ?? null).reverse();

/** A control also counts as hovered while the pointer is on its label. */
const isUnderPointer = (element: Element): boolean =>
  element.matches(':hover') &&
  !labelsOf(element).some((label) => label.matches(':hover') && !label.contains(element));

function hoveredChild(parent: ParentNode | undefined): Element | undefined {
  for (let child = parent?.firstElementChild; child; child = child.nextElementSibling)
    if (isUnderPointer(child)) return child;
  return undefined;
}

/** It starts from where the pointer was, since a search of the whole document takes long. */
function findHovered(last: Element[]): Element[] {
  let at = last.findLast(isUnderPointer) ?? hoveredChild(document);
  for (let inner = at; inner; inner = hoveredChild(inner) ?? hoveredChild(shadowOf(inner))) at = inner;
  return pathTo(at);
}

function focusState(element: Element): string {
  const { selectionStart, selectionEnd } = element as HTMLInputElement;
  const selected = selectionStart === selectionEnd ? '' : `${selectionStart} ${selectionEnd}`;
  return `focus ${element.matches(':focus')} ${element.matches(':focus-visible')} ${selected}`;
}

export function conditionsNow(last: Conditions | undefined): Conditions {
  const states = restlessIn(document);
  const note = (element: Element, state: string): unknown =>
    states.set(element, (states.get(element) ?? '') + state);
  const focused = focusedElement();
  const focusWithin = pathTo(focused?.matches(':focus') || focused !== document.body ? focused : null);
  for (const element of focusWithin)
    if (element === focused || shadowOf(element)) note(element, focusState(element));
  const hovered = findHovered(last?.hovered ?? []);
  for (const element of hovered)
    if (element instanceof HTMLLabelElement && element.control) note(element.control, 'hovered');
  const selection = selectionOnPage() && {};
  return {
    global: [
      rootElement(),
      innerWidth,
      innerHeight,
      scrollX,
      location.hash,
      selection,
      ...sheetStateOf(document),
    ],
    scrollY,
    states,
    hovered,
    focusWithin,
  };
}
