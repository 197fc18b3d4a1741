/** Text for a row of one-character boxes. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import { type Keys, requireFrameFocus } from '../../browser/tab/keys.ts';
import type { Boxes } from '../../injected/input/boxes.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';
import { type Entry, interrupted, rejected } from './entry.ts';

/** A page's own late move to the next box can take the focus from under a key. */
const TRIES = 3;
const MASK = /^[•●*·]$/;

/** A code may be written in groups, as "123 456" is. */
function charactersOf(text: string, { count }: Boxes): string[] {
  const bare = [...text.replace(/[\s-]/g, '')];
  return bare.length === count ? bare : [...text];
}

/** One character is for the box that the ref names. No text empties the row only if it is for a code. */
export function spansBoxes({ field: { boxes }, text, replace }: Entry): boolean {
  if (!boxes) return false;
  const { length } = charactersOf(text, boxes);
  if (!boxes.certain) return length > 1 && length <= boxes.count;
  return length > 1 || (replace && length === 0 && boxes.index === 0 && boxes.forCode);
}

/** A whole code starts at the first box, whichever the ref names. */
function firstBox({ replace }: Entry, { count, index }: Boxes, length: number, values: string[]): number {
  if (length === count) return 0;
  const empty = values.indexOf('', index);
  return replace ? index : empty < 0 ? count : empty;
}

async function sendTo(
  context: ActionContext,
  keys: Keys,
  index: number,
  character: string,
): Promise<boolean> {
  const { frame } = keys.element;
  for (let tries = 0; tries < TRIES; tries++) {
    if (await unlessGone(frame.call('focusBox', index))) {
      await context.retryUntilActionable(() => requireFrameFocus(keys.element));
      const { fate } = await (character ? keys.type(character) : keys.press('Backspace'));
      await context.settle();
      if (fate === 'arrived') return true;
      // A page may put the character in itself as the key goes down, and move on.
      if (fate === 'cut' && (await unlessGone(frame.call('readBoxes')))?.values[index] === character)
        return true;
    } else await context.settle({ frame: true });
  }
  return false;
}

/** False if the boxes turn out to be no row. The ref's own box then holds what it did before. */
async function movesOn(
  context: ActionContext,
  keys: Keys,
  index: number,
  character: string,
): Promise<boolean> {
  if (!(await sendTo(context, keys, index, character))) return false;
  const now = await unlessGone(keys.element.frame.call('readBoxes'));
  if (now?.focused === index + 1) return true;
  await sendTo(context, keys, index, '');
  return false;
}

/** False if the boxes turn out to be no row, and the text is still to be written. */
export async function fillBoxes(context: ActionContext, keys: Keys, entry: Entry): Promise<boolean> {
  const { element, field, replace } = entry;
  const { frame, target } = element;
  const boxes = field.boxes as Boxes;
  const characters = charactersOf(entry.text, boxes);
  const before = await context.retryUntilActionable(() => frame.call('startBoxes', target, entry.hidden));
  const start = boxes.certain ? firstBox(entry, boxes, characters.length, before) : boxes.index;
  const end = start + characters.length;
  if (!boxes.certain && (end > boxes.count || (!replace && before[start] !== ''))) return false;
  if (end > boxes.count) {
    throw new TabwardenError(
      'value_rejected',
      `${field.called} is in a row of ${boxes.count} one-character boxes with room for ${boxes.count - start} more, and the text has ${characters.length}. Nothing was typed.`,
    );
  }
  if (!boxes.certain && !(await movesOn(context, keys, start, characters[0] as string))) return false;
  const clears = replace && start === 0;
  // An old code goes first, from its end, or a page that submits a full row would send a mixture of the two.
  for (
    let index = (clears || characters.length === boxes.count ? boxes.count : end) - 1;
    index >= start + Number(!boxes.certain);
    index--
  ) {
    if ((await unlessGone(frame.call('readBoxes')))?.values[index]) await sendTo(context, keys, index, '');
  }
  for (let typed = Number(!boxes.certain); typed < characters.length; typed++) {
    if (!(await sendTo(context, keys, start + typed, characters[typed] as string)))
      throw interrupted(entry, typed, characters.length);
  }
  const now = await unlessGone(frame.call('readBoxes'));
  if (!now) return true;
  const held = now.values.slice(start, clears ? undefined : end);
  if (
    held.every(
      (value, index) =>
        value === (characters[index] ?? '') || (index < characters.length && MASK.test(value)),
    )
  ) {
    if (now.focused >= 0) await frame.call('aimAtBoxes');
    return true;
  }
  if (held.some(Boolean)) throw rejected(entry, now.values.join(''));
  throw new TabwardenError(
    'value_rejected',
    `All ${characters.length} characters were typed into the row of ${field.called}, and it is empty now. The page may have tried the code, so take a snapshot before typing it again.`,
  );
}
