import { unlessGone } from '../../browser/cdp/frame.ts';
import type { Field } from '../../injected/input/inspection.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { Scope, Widget } from './scope.ts';

const wordFor = (state: boolean | 'mixed'): string =>
  state === 'mixed' ? state : state ? 'checked' : 'unchecked';

/** Clicks until the toggle is as wanted. One with three states may have to pass through the third. */
async function set(scope: Scope, text: string, field: Field): Promise<void> {
  const wanted = /^(true|yes|on|1|checked)$/i.test(text.trim());
  if (!wanted && !/^(false|no|off|0|unchecked)$/i.test(text.trim())) {
    throw new TabwardenError('invalid_input', `text must be true or false for ${field.called}.`);
  }
  const states = [field.checked];
  while (states.at(-1) !== wanted) {
    const soFar =
      states.length > 1 ? `A first click made ${field.called} ${wordFor(states[1] as boolean)}. ` : '';
    await scope.press().catch((error) => {
      throw soFar && error instanceof TabwardenError
        ? new TabwardenError(error.code, soFar + error.message)
        : error;
    });
    await scope.settle(false);
    const now = await unlessGone(scope.ask('inspectHeldToggle'));
    if (!now) return;
    if (states.includes(now.checked)) {
      const next = now.toggle === 'radio' && !wanted ? ' Choose another radio of its group instead.' : '';
      const still =
        now.checked === states.at(-1) ? `still ${wordFor(now.checked)}` : `${wordFor(now.checked)} again`;
      throw new TabwardenError('value_rejected', `${soFar}${field.called} is ${still}.${next}`);
    }
    states.push(now.checked);
  }
}

export const toggle: Widget = { takes: ({ kind }) => kind === 'toggle', set };
