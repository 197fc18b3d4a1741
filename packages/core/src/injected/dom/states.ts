import { isRecording, tracked } from './dependencies.ts';

/** Notes the state of an element that changes with no mutation, and that its lines or a style rule may show. */
export function trackState(element: Element): void {
  if (!isRecording()) return;
  if (element.hasAttribute('popover')) tracked(() => element.matches(':popover-open'));
  if (element instanceof HTMLInputElement) {
    const { validity } = element;
    tracked(() => [
      element.value,
      element.checked,
      element.indeterminate,
      element.files?.length,
      validity.valid,
    ]);
  } else if (element instanceof HTMLTextAreaElement) tracked(() => [element.value, element.validity.valid]);
  else if (element instanceof HTMLSelectElement)
    tracked(() => [element.validity.valid, ...element.selectedOptions]);
  else if (element instanceof HTMLSlotElement) tracked(() => element.assignedNodes());
  else if (element instanceof HTMLFormElement || element instanceof HTMLFieldSetElement)
    tracked(() => element.matches(':invalid'));
}
