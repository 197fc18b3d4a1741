/** Runs in the page's own world. It tells the role and the states that a custom element keeps in its `ElementInternals`. */
import { tell } from '../dom/events.ts';
import { INTERNALS_SIGNAL } from '../dom/signals.ts';
import { spyOn } from './scripts.ts';

const STATES =
  'Label Checked Pressed Selected Expanded Current Disabled Required Invalid ReadOnly ValueNow ValueText ValueMin ValueMax';

/** By the names of the attributes that would say the same. */
function attributesOf(internals: ElementInternals): Record<string, string | null> {
  const states = STATES.split(' ').map((state) => [
    `aria-${state.toLowerCase()}`,
    Reflect.get(internals, `aria${state}`),
  ]);
  return { role: internals.role, ...Object.fromEntries(states) };
}

export function answerForInternals(): void {
  spyOn(HTMLElement, 'attachInternals', 'value', (host, _, internals) =>
    host.addEventListener(INTERNALS_SIGNAL.ask, () =>
      tell(INTERNALS_SIGNAL.answer, JSON.stringify(attributesOf(internals as ElementInternals))),
    ),
  );
}
