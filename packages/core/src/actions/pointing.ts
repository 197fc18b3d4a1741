import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import { clickOn, pointAt } from '../browser/tab/pointer.ts';
import { TabwardenError } from '../shared/result.ts';
import { type Pointed, pointedAt, pointedIn } from '../snapshot/pictures.ts';
import { type ActionContext, defineAction } from './action.ts';
import { coordinate, LIMITS, ref } from './fields.ts';
import { modifiers } from './keys.ts';
import { ownId, siteTextWithRefs } from './output.ts';

interface Place {
  ref?: string | undefined;
  x?: number | undefined;
  y?: number | undefined;
}

const place = { ref: ref.optional(), x: coordinate.optional(), y: coordinate.optional() };
const hit = siteTextWithRefs.optional().describe('what lay at x, y');

function checkPlace({ ref, x, y }: Place): string | false {
  if (ref || (x !== undefined && y !== undefined)) return false;
  return "ref is required, or the control's name as target, or x and y in the last screenshot.";
}

/** What lies at `x`, `y`. Nothing if the place is an element as a whole. */
async function pointedBy(
  { tab, memory, element, retryUntilActionable }: ActionContext,
  { ref, x, y }: Place,
): Promise<Pointed | undefined> {
  if (!ref) return pointedIn(tab, memory.picture, { x: x as number, y: y as number });
  if (x === undefined && y === undefined) return undefined;
  return pointedAt(tab, await retryUntilActionable(() => pointAt(element(ref), { offset: { x, y } })), false);
}

export const click = defineAction({
  summary:
    'Click an element, or a point in it or in the last screenshot; hold keeps the button down for so many seconds',
  hint: 'hold: seconds',
  input: {
    ...place,
    double_click: z.boolean().optional(),
    button: z
      .string()
      .trim()
      .toLowerCase()
      .pipe(z.enum(['left', 'right', 'middle'], 'must be left, right or middle'))
      .optional(),
    modifiers: modifiers.optional(),
    hold: z.number().min(0).max(LIMITS.heldSeconds).optional(),
  },
  output: { clicked: ownId, hit },
  effect: 'interacts',
  check: (input) =>
    input.hold && input.double_click
      ? 'hold and double_click exclude each other. Give one.'
      : checkPlace(input),
  async run(context, input) {
    const { tab, tabs, refs, retryUntilActionable, settle, signal } = context;
    const { button = 'left', modifiers, double_click } = input;
    const pointed = await pointedBy(context, input);
    const element = pointed?.element ?? context.element(input.ref as string);
    const hold = input.hold ? { ms: input.hold * 1000, signal } : undefined;
    const press = { button, modifiers, clickCount: double_click ? 2 : 1, at: pointed?.point, hold };
    const opened = tabs.all().length;
    const attempt = (): ReturnType<typeof clickOn> => clickOn(tab, element, press);
    const { toggle, checked, called, opensTab } = await (pointed ? attempt() : retryUntilActionable(attempt));
    if (opensTab && tabs.all().length === opened) tabs.expectTab();
    await settle({ frame: true });
    const toggles = toggle && !double_click && !hold && button === 'left';
    const now = toggles
      ? await unlessGone(element.frame.call('inspectHeldToggle', element.target))
      : undefined;
    if (now?.checked === checked && (toggle === 'checkbox' || !checked)) {
      const state = checked ? 'checked' : 'unchecked';
      throw new TabwardenError('value_rejected', `${called} was clicked, but the page keeps it ${state}.`);
    }
    return { clicked: input.ref ?? refs.show(pointed?.mark ?? ''), hit: pointed?.line };
  },
});

export const hover = defineAction({
  summary: 'Move the pointer over an element or a point',
  input: place,
  output: { hovered: ownId, hit },
  effect: 'interacts',
  check: checkPlace,
  async run(context, input) {
    const { tab, refs, element, retryUntilActionable } = context;
    const pointed = await pointedBy(context, input);
    const { x, y } =
      pointed?.point ?? (await retryUntilActionable(() => pointAt(element(input.ref as string))));
    const { frame, target } = pointed?.element ?? element(input.ref as string);
    await tab.checkPoint?.({ x, y });
    await frame.call('expectInput', target);
    await tab.bounded(tab.mouse.move(x, y));
    return { hovered: input.ref ?? refs.show(pointed?.mark ?? ''), hit: pointed?.line };
  },
});
