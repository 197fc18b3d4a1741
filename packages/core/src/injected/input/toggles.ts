/** The state of a checkbox or radio, before a click and after it. */
import { checkedState } from '../aria/values.ts';
import { called, resolve, survives, type Target } from './targets.ts';

export interface Toggle {
  toggle: 'checkbox' | 'radio' | undefined;
  checked: boolean | 'mixed';
  called: string;
}

export function toggleOf(element: Element, target: Target): Toggle {
  const native = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
  return {
    toggle: native ? (element.type as 'radio') : undefined,
    checked: checkedState(element),
    called: called(target),
  };
}

/** Nothing if the click took the toggle off the page, as ticking a task off a list may. */
export function inspectHeldToggle(target: Target): Toggle | undefined {
  return survives(target) ? toggleOf(resolve(target), target) : undefined;
}
