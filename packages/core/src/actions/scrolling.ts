import * as z from 'zod';
import { pull } from '../snapshot/text.ts';
import { defineAction } from './action.ts';
import { pixels, ref } from './fields.ts';
import { ownId } from './output.ts';

const DEFAULT_SCROLL = 300;
const IN_VIEW_CHARS = 3000;

export const scroll = defineAction({
  summary: `Scroll the page, or the nearest pane around ref that can move that way (${DEFAULT_SCROLL} px down by default)`,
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
    const start = input.ref ? element(input.ref) : { frame: tab.main, target: null };
    const by = {
      x: input.scroll_x ?? 0,
      y: input.scroll_y ?? (input.scroll_x === undefined ? DEFAULT_SCROLL : 0),
    };
    let { frame } = start;
    let went = await frame.call('scrollBy', start.target, by);
    for (; went.passes && frame.parent; frame = frame.parent.frame)
      went = await frame.parent.frame.call('scrollBy', frame.parent.nodeId, by);
    const scrolled = { x: went.x, y: went.y };
    await settle({ frame: true });
    const { range, atTop, atEnd } = await frame.call('inView', true);
    const moved = scrolled.x !== 0 || scrolled.y !== 0;
    const { text } = await pull(
      moved ? [{ tab, frame, range, options: { items: true } }] : [],
      IN_VIEW_CHARS,
    );
    return {
      scrolled,
      ...(input.ref && { ref: input.ref }),
      ...(by.y < 0 && atTop && { at_top: true }),
      ...(by.y > 0 && atEnd && { at_end: true }),
      ...(moved && { changed: true, inView: text }),
    };
  },
});
