import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import { clickOn, pointAt } from '../browser/tab/pointer.ts';
import { TabwardenError } from '../shared/result.ts';
import { pull } from '../snapshot/text.ts';
import { defineAction } from './action.ts';
import { pixels, ref } from './fields.ts';
import { ownId } from './output.ts';

export const click = defineAction({
  summary: 'Click an element',
  input: { ref, double_click: z.boolean().optional() },
  output: { clicked: ownId },
  effect: 'interacts',
  async run({ tab, element, retryUntilActionable, settle }, input) {
    const { frame, target } = element(input.ref);
    const { toggle, checked, called } = await retryUntilActionable(() =>
      clickOn(tab, { frame, target }, input.double_click ? 2 : 1),
    );
    await settle({ frame: true });
    const now =
      toggle && !input.double_click ? await unlessGone(frame.call('inspectHeldToggle', target)) : undefined;
    if (now?.checked === checked && (toggle === 'checkbox' || !checked)) {
      const state = checked ? 'checked' : 'unchecked';
      throw new TabwardenError('value_rejected', `${called} was clicked, but the page keeps it ${state}.`);
    }
    return { clicked: input.ref };
  },
});

export const hover = defineAction({
  summary: 'Move the pointer over an element',
  input: { ref },
  output: { hovered: ownId },
  effect: 'interacts',
  async run({ tab, element, retryUntilActionable }, input) {
    const { x, y } = await retryUntilActionable(() => pointAt(element(input.ref)));
    await tab.bounded(tab.page.mouse.move(x, y));
    return { hovered: input.ref };
  },
});

/** Far enough to pass any library's threshold between a click and a drag. */
const LIFT = 8;

export const drag = defineAction({
  summary: 'Drag one element onto another, or to x, y inside it',
  input: { source_ref: ref, target_ref: ref, x: pixels.min(0).optional(), y: pixels.min(0).optional() },
  output: { dragged: ownId, to: ownId },
  effect: 'interacts',
  async run({ tab, element, retryUntilActionable }, { source_ref, target_ref, x, y }) {
    const [source, target] = [element(source_ref), element(target_ref)];
    const offset = x === undefined && y === undefined ? undefined : { x, y };
    const { mouse } = tab.page;
    const move = async (toX: number, toY: number): Promise<void> => {
      await tab.bounded(mouse.move(toX, toY));
      await source.frame.call('nextFrame');
    };
    const planned = await retryUntilActionable(() => pointAt(target, { offset }));
    const from = await retryUntilActionable(() => pointAt(source));
    await move(from.x, from.y);
    await tab.bounded(mouse.down());
    try {
      await move(
        from.x + Math.sign(planned.x - from.x) * (LIFT / 2),
        from.y + Math.sign(planned.y - from.y) * (LIFT / 2),
      );
      await move(
        from.x + Math.sign(planned.x - from.x) * LIFT,
        from.y + Math.sign(planned.y - from.y) * LIFT,
      );
      const to = await pointAt(target, { offset, through: true });
      // Going straight there keeps whatever lies between from taking the drop.
      for (const short of [2, 1, 0])
        await move(to.x - Math.sign(to.x - from.x) * short, to.y - Math.sign(to.y - from.y) * short);
    } catch (error) {
      await tab.bounded(tab.page.keyboard.press('Escape'));
      throw error;
    } finally {
      await tab.bounded(mouse.up());
    }
    return { dragged: source_ref, to: target_ref };
  },
});

const DEFAULT_SCROLL = 300;
const IN_VIEW_CHARS = 3000;

export const scroll = defineAction({
  summary: `Scroll the page, or the pane of ref (${DEFAULT_SCROLL} px down by default)`,
  input: { scroll_y: pixels.optional(), scroll_x: pixels.optional(), ref: ref.optional() },
  output: {
    scrolled: z
      .object({ x: z.number(), y: z.number() })
      .describe('as really moved; the text shows what came into view'),
    ref: ownId.optional(),
    at_top: z.boolean().optional(),
    at_end: z.boolean().optional(),
    changed: z.boolean().optional(),
  },
  effect: 'interacts',
  async run({ tab, element, settle }, input) {
    const { frame, target } = input.ref ? element(input.ref) : { frame: tab.main, target: null };
    const by = {
      x: input.scroll_x ?? 0,
      y: input.scroll_y ?? (input.scroll_x === undefined ? DEFAULT_SCROLL : 0),
    };
    const scrolled = await frame.call('scrollBy', target, by);
    await settle({ frame: true });
    const { range, atTop, atEnd } = await frame.call('inView', true);
    const moved = scrolled.x !== 0 || scrolled.y !== 0;
    const { text } = await pull(moved ? [{ tab, frame, range }] : [], IN_VIEW_CHARS);
    return {
      scrolled,
      ...(input.ref && { ref: input.ref }),
      ...(by.y < 0 && atTop && { at_top: true }),
      ...(by.y > 0 && atEnd && { at_end: true }),
      ...(moved && { changed: true, inView: text }),
    };
  },
});
