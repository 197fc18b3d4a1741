import * as z from 'zod';
import { type Element, pointAt } from '../browser/tab/pointer.ts';
import type { Point } from '../injected/input/pointer.ts';
import { pointedAt } from '../snapshot/pictures.ts';
import { type ActionContext, defineAction } from './action.ts';
import { coordinate, LIMITS, ref } from './fields.ts';
import { ownId, siteTextWithRefs } from './output.ts';

/** Far enough to pass any library's threshold between a click and a drag. */
const LIFT = 8;
const NUMBER = /\d+(?:\.\d+)?/g;
const POINTS = /^[\s,;[\]()]*(?:\d+(?:\.\d+)?\s*,\s*\d+(?:\.\d+)?(?:[\s,;[\]()]+|$))+$/;

/** `["10,20", "30,40"]`, or the same in one text. */
const path = z
  .array(z.string().max(20_000))
  .min(1)
  .max(LIMITS.points * 2)
  .transform((written, issues) => {
    const numbers = (written.join().match(NUMBER) ?? []).map(Number);
    if (!POINTS.test(written.join()) || numbers.length > LIMITS.points * 2)
      issues.addIssue({
        code: 'custom',
        message: `must be at most ${LIMITS.points} points such as ["10,20", "30,40"]`,
      });
    return numbers.flatMap((x, index): Point[] =>
      index % 2 ? [] : [{ x, y: numbers[index + 1] as number }],
    );
  });

const offsetOf = (x: number | undefined, y: number | undefined): Partial<Point> | undefined =>
  x === undefined && y === undefined ? undefined : { x, y };

/** Presses at `from`, runs `moves`, and lets go. A drag that fails is called off with Escape. */
export async function holding<T>(
  { tab }: ActionContext,
  { frame }: Element,
  from: Point,
  moves: (moveTo: (point: Point) => Promise<void>) => Promise<T>,
): Promise<T> {
  const { mouse } = tab;
  const moveTo = async ({ x, y }: Point): Promise<void> => {
    await tab.checkPoint?.({ x, y });
    await tab.bounded(tab.mouse.move(x, y));
    await frame.call('nextFrame');
  };
  await moveTo(from);
  await tab.bounded(mouse.down());
  try {
    return await moves(moveTo);
  } catch (error) {
    await tab.bounded(tab.page.keyboard.press('Escape'));
    throw error;
  } finally {
    await tab.bounded(mouse.up());
  }
}

/** The point that lies `by` pixels from `from` in the direction of `to`, and never past it. */
function towards(from: Point, to: Point, by: number): Point {
  const share = Math.min(1, by / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export const drag = defineAction({
  summary: 'Drag one element, or from_x, from_y in it, onto another: to x, y in that, or along path',
  hint: 'from_ in the source; the rest in the target',
  input: {
    ...{ source_ref: ref, target_ref: ref, x: coordinate.optional(), y: coordinate.optional() },
    ...{ from_x: coordinate.optional(), from_y: coordinate.optional(), path: path.optional() },
  },
  output: {
    dragged: ownId,
    to: ownId,
    hit: siteTextWithRefs.optional().describe('what lay at from_x, from_y'),
  },
  effect: 'interacts',
  async run(context, { source_ref, target_ref, x, y, from_x, from_y, path = [] }) {
    const { tab, element, retryUntilActionable } = context;
    const [source, target] = [element(source_ref), element(target_ref)];
    const end = offsetOf(x, y);
    const stops: (Partial<Point> | undefined)[] = end || path.length === 0 ? [...path, end] : path;
    // On one surface, a path with no other start is drawn from its first point.
    const start =
      offsetOf(from_x, from_y) ?? (source_ref === target_ref && stops.length > 1 ? stops.shift() : undefined);
    await target.frame.call('requireInside', target.target, stops);
    const planned = await retryUntilActionable(() => pointAt(target, { offset: stops[0] }));
    const from = await retryUntilActionable(() => pointAt(source, { offset: start }));
    const pointed = start && (await pointedAt(tab, from, false));
    await Promise.all([source, target].map((one) => one.frame.call('expectInput', one.target)));
    await holding(context, source, from, async (moveTo) => {
      for (const by of [LIFT / 2, LIFT * 1.5]) await moveTo(towards(from, planned, by));
      let last = from;
      for (const [index, offset] of stops.entries()) {
        const to = await pointAt(target, { offset, through: true });
        // Going straight there keeps whatever lies between from taking the drop.
        for (const short of index === stops.length - 1 ? [2, 1, 0] : [0])
          await moveTo(towards(to, last, short));
        last = to;
      }
    });
    return { dragged: source_ref, to: target_ref, hit: pointed?.line };
  },
});
