/** A row of one-character boxes, as for a one-time code, is one field. */

import { CODE_WORDS, DIGIT_WORDS } from '../../shared/lexicon.ts';
import { nameOf } from '../aria/names.ts';
import { isPassword, rememberPassword } from '../dom/passwords.ts';
import { focusedElement, isRendered, parentOf, queryDeep, upFrom } from '../dom/tree.ts';
import { isTextField } from './field-kinds.ts';
import { requireUsable, requireWritable } from './fields.ts';
import { aimKeys, isAimed } from './key-guard.ts';
import { called, notActionable, type Target } from './targets.ts';

const MAX_BOXES = 32;
const MAX_LEVELS = 5;
const MAX_WIDTH = 90;

export interface Boxes {
  count: number;
  /** Which of them the ref is. */
  index: number;
  /** Otherwise they only look the part, and count as a row once the page moves on from the first by itself. */
  certain: boolean;
  /** They say that they are for a code, and so are no row of a puzzle. */
  forCode: boolean;
}

const boxesIn = (holder: Element): HTMLInputElement[] =>
  queryDeep(holder, 'input').filter(
    (input): input is HTMLInputElement =>
      isTextField(input) && isRendered(input) && input.ariaHidden !== 'true',
  );

const widthOf = (box: HTMLInputElement): number => box.offsetWidth;
const wordsOn = (box: HTMLInputElement): string =>
  [
    nameOf(box, 'textbox'),
    box.name,
    box.id,
    box.className,
    box.autocomplete,
    parentOf(box)?.id,
    parentOf(box)?.className,
  ].join(' ');

/** A box may allow the whole code, so that the browser can fill it in. */
function isAlike(box: HTMLInputElement, model: HTMLInputElement): boolean {
  if (box.maxLength === 1 && model.maxLength === 1) return true;
  const takesOne = (one: HTMLInputElement): boolean => one.maxLength <= 1 || one.maxLength >= 4;
  return (
    takesOne(box) && takesOne(model) && box.value.length <= 1 && Math.abs(widthOf(box) - widthOf(model)) <= 4
  );
}

/** The boxes that stand with `box`, and the element around them. Groups such as 123-456 make one row. */
function rowOf(box: HTMLInputElement): { holder: Element; boxes: HTMLInputElement[] } | undefined {
  let row: ReturnType<typeof rowOf>;
  for (const holder of upFrom(parentOf(box), MAX_LEVELS)) {
    if (holder.getElementsByTagName('input').length > MAX_BOXES * 2) break;
    const boxes = runAround(box, boxesIn(holder));
    const { top, height } = box.getBoundingClientRect();
    const beside = boxes.every((other) => Math.abs(other.getBoundingClientRect().top - top) < height);
    // Once there is a row, another line of boxes is another field, such as the one that confirms a PIN.
    if (row && !beside) break;
    if (boxes.length > (row?.boxes.length ?? 1)) row = { holder, boxes };
    if (holder.matches('fieldset, form, tr')) break;
  }
  return row;
}

function runAround(box: HTMLInputElement, all: HTMLInputElement[]): HTMLInputElement[] {
  const index = all.indexOf(box);
  const unlike = (other: HTMLInputElement): boolean => other !== box && !isAlike(other, box);
  const start = all.findLastIndex((other, at) => at < index && unlike(other)) + 1;
  const end = all.findIndex((other, at) => at > index && unlike(other));
  return index < 0 ? [] : all.slice(start, end < 0 ? undefined : end);
}

export function inspectBoxes(element: Element): Boxes | undefined {
  if (!(element instanceof HTMLInputElement) || !isTextField(element) || element.value.length > 1)
    return undefined;
  const small = element.maxLength === 1 || widthOf(element) <= MAX_WIDTH;
  if (!small && element.inputMode !== 'numeric' && !CODE_WORDS.test(wordsOn(element))) return undefined;
  const { boxes = [] } = rowOf(element) ?? {};
  // Fields with names of their own, such as an initial beside a grade, are no row.
  const names = new Set(boxes.map((box) => nameOf(box, 'textbox').replace(/\d+/g, '')));
  const named = boxes.every((box) => CODE_WORDS.test(wordsOn(box)));
  const single = boxes.filter((box) => box.maxLength === 1).length >= boxes.length - 1;
  if (
    boxes.length < (single ? 3 : 4) ||
    boxes.length > MAX_BOXES ||
    (names.size > 2 && !named && !(single && boxes.length > 3))
  )
    return undefined;
  const digits = small && boxes.every((box) => DIGIT_WORDS.test(wordsOn(box)));
  return { count: boxes.length, index: boxes.indexOf(element), certain: single || digits, forCode: named };
}

let row: { holder: Element; boxes: HTMLInputElement[]; first: number; secret: boolean } | undefined;

/** The row's boxes as they are now, since a page may draw them anew after each key. None if they have gone. */
function currentBoxes(): HTMLInputElement[] {
  if (!row?.holder.isConnected) return [];
  const { holder, first, boxes, secret } = row;
  if (!boxes.every((box) => box.isConnected)) {
    const fresh = boxesIn(holder).slice(first, first + boxes.length);
    if (
      fresh.length < boxes.length ||
      fresh.some((box) => box.maxLength !== boxes[fresh.indexOf(box)]?.maxLength)
    )
      return [];
    row.boxes = fresh;
  }
  if (secret) row.boxes.forEach(rememberPassword);
  return row.boxes;
}

/** Takes hold of the target's row, and returns what its boxes hold. */
export function startBoxes(target: Target, secret: boolean): string[] {
  const box = requireWritable(target) as HTMLInputElement;
  const found = rowOf(box);
  if (!found) throw notActionable(`The boxes beside ${called(target)} have changed. Take a new snapshot.`);
  const first = boxesIn(found.holder).indexOf(found.boxes[0] as HTMLInputElement);
  row = { ...found, first, secret: secret || isPassword(box) };
  return currentBoxes().map(({ value }) => value);
}

/** Focuses a box, selects its character and aims the keys at it. False if it will not have the focus. */
export function focusBox(index: number): boolean {
  const box = currentBoxes()[index];
  if (!box || box.readOnly) return false;
  try {
    requireUsable(box, 'The box');
  } catch {
    return false;
  }
  box.focus();
  // A key that made the page move on comes up in the next box, as it does for a person.
  aimKeys(
    (focused) => focused === currentBoxes()[index],
    (focused) => currentBoxes().includes(focused as HTMLInputElement),
  );
  if (isAimed()) box.select();
  return isAimed();
}

/** What the boxes hold, and which has the focus (-1 for none). Nothing if they have gone. */
export function readBoxes(): { values: string[]; focused: number } | undefined {
  const boxes = currentBoxes();
  const focused = boxes.indexOf(focusedElement() as HTMLInputElement);
  return boxes.length > 0 ? { values: boxes.map(({ value }) => value), focused } : undefined;
}

/** Aims the keys at whichever box has the focus. */
export function aimAtBoxes(): void {
  aimKeys((focused) => currentBoxes().includes(focused as HTMLInputElement));
}
