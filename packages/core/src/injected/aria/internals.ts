/** ARIA as an attribute states it, or a custom element's `ElementInternals`. page-world/internals.ts answers. */
import { tracked } from '../dom/dependencies.ts';
import { INTERNALS_SIGNAL } from '../dom/signals.ts';
import { whileStill } from '../dom/tree.ts';

const internalsOf = whileStill((host: Element): Record<string, unknown> | null => {
  let answer = null;
  // A page can answer too. If it does so with no JSON, the error ends only this listener.
  const take = (event: Event): void => {
    answer = JSON.parse((event as CustomEvent<string>).detail);
  };
  addEventListener(INTERNALS_SIGNAL.answer, take);
  host.dispatchEvent(new Event(INTERNALS_SIGNAL.ask));
  removeEventListener(INTERNALS_SIGNAL.answer, take);
  return answer;
});

/** `name` is that of the attribute: `role`, or one such as `aria-checked`. */
export function ariaOf(element: Element, name: string): string | null {
  const stated = element.getAttribute(name);
  if (stated !== null || !element.localName.includes('-') || !internalsOf(element)) return stated;
  const value = tracked(() => internalsOf(element)?.[name]);
  return typeof value === 'string' ? value : null;
}
