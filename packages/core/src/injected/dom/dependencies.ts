/**
 * A reading of the page is kept, and only what has changed is read again. Mutations tell of most changes. Whatever
 * else the lines of an element rest on (layout, a field's state, another element) must be read through this file.
 */

export interface Dependency {
  read(): unknown;
  value: unknown;
  /** The value can change only if something in this element does. */
  source: Element | undefined;
}

const MAX_STALE = 1000;

let record: ((dependency: Dependency) => void) | undefined;
let stale = new Set<Element>();
let keeping = false;

/** Gives what `read` gives. A kept reading asks again each time, and compares arrays by their items. */
export function tracked<T>(read: () => T, source?: Element): T {
  const value = read();
  record?.({ read, value, source });
  return value;
}

/** The element that is being read must be read again after any change in `source`, or without one, every time. */
export function dependOn(source?: Element): void {
  record?.({ read: () => true, value: false, source });
}

/** As `tracked`, for other elements whose content matters too. */
export function trackedElements<T extends Element>(find: () => readonly T[]): readonly T[] {
  const found = tracked(find);
  for (const element of found) dependOn(element);
  return found;
}

export const isRecording = (): boolean => record !== undefined;

export function recordingDependencies<T>(listener: (dependency: Dependency) => void, work: () => T): T {
  keeping = true;
  record = listener;
  try {
    return work();
  } finally {
    record = undefined;
  }
}

export function hasChanged({ read, value }: Dependency): boolean {
  const now = read();
  if (!Array.isArray(now) || !Array.isArray(value)) return now !== value;
  return now.length !== value.length || now.some((item, at) => item !== value[at]);
}

/** For a change in what we know of an element, which the page itself does not show. */
export function markStale(element: Element): void {
  if (!keeping) return;
  stale.add(element);
  // A page that is left alone must not pile up elements here.
  if (stale.size > MAX_STALE) stale = new Set([document.documentElement ?? element]);
}

export function takeStale(): Element[] {
  const elements = [...stale];
  stale.clear();
  return elements;
}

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
