import { unlessGone } from '../../browser/cdp/frame.ts';
import { clickOn } from '../../browser/tab/pointer.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';
import type { Entry } from './entry.ts';

const wordFor = (state: boolean | 'mixed'): string =>
  state === 'mixed' ? state : state ? 'checked' : 'unchecked';

/** Clicks until the toggle is as wanted. One with three states may have to pass through the third. */
export async function setToggle(context: ActionContext, { element, field, text }: Entry): Promise<void> {
  const { frame, target } = element;
  const wanted = /^(true|yes|on|1|checked)$/i.test(text.trim());
  if (!wanted && !/^(false|no|off|0|unchecked)$/i.test(text.trim())) {
    throw new TabwardenError('invalid_input', `text must be true or false for ${field.called}.`);
  }
  const states = [field.checked];
  while (states.at(-1) !== wanted) {
    const soFar =
      states.length > 1 ? `A first click made ${field.called} ${wordFor(states[1] as boolean)}. ` : '';
    await context
      .retryUntilActionable(() => clickOn(context.tab, element))
      .catch((error) => {
        throw soFar && error instanceof TabwardenError
          ? new TabwardenError(error.code, soFar + error.message)
          : error;
      });
    await context.settle();
    const now = await unlessGone(frame.call('inspectHeldToggle', target));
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
