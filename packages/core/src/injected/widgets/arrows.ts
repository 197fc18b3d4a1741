/** Which way a control points, by its shape where it has one. */

import { BACK_GLYPHS, LEAPS, OFF_CLASS, ONWARD_GLYPHS, wayOfCode, wayOfWords } from '../../shared/lexicon.ts';
import { nameOf, seenText, textOf } from '../aria/names.ts';
import { isDisabled } from '../aria/values.ts';
import { parentOf, textsIn } from '../dom/tree.ts';

export interface Arrow {
  /** 1 onward, -1 back, 0 if nothing says so. */
  way: number;
  /** It may go further than one step. */
  leaps: boolean;
  /** It draws a picture, and no text. */
  isIcon: boolean;
}

/** Without words that are there only for screen readers. */
function drawnText(control: Element): string {
  const box = control.getBoundingClientRect();

  const range = document.createRange();
  let text = control instanceof HTMLInputElement ? control.value : '';
  for (const node of textsIn(control)) {
    range.selectNode(node);
    const { left, right, height } = range.getBoundingClientRect();
    const holder = (parentOf(node) as Element).getBoundingClientRect();
    if (height > 1 && holder.width > 1 && right > box.left && left < box.right) text += node.nodeValue;
  }
  return text.replace(/[\s\uE000-\uF8FF]/g, '');
}

/** The control, and the box around it that holds nothing else. */
const withWrapper = (control: Element): Element[] =>
  parentOf(control)?.childElementCount === 1 ? [control, parentOf(control) as Element] : [control];

export const classesOf = (control: Element): string =>
  withWrapper(control)
    .map((part) => part.getAttribute('class'))
    .join(' ');

export const isOff = (control: Element): boolean =>
  isDisabled(control) ||
  OFF_CLASS.test(classesOf(control)) ||
  getComputedStyle(control).pointerEvents === 'none';

export function sendsForm(control: Element): boolean {
  const { type, form, formMethod } = control as HTMLButtonElement;
  return /^(submit|image)$/.test(type) && (formMethod || form?.method) === 'post';
}

export function arrowOf(control: Element): Arrow {
  const drawn = drawnText(control);
  const name = nameOf(control, 'button') || textOf(control);
  const code = [...withWrapper(control), ...[...control.querySelectorAll('*')].slice(0, 6)]
    .flatMap((part) =>
      ['class', 'id', 'data-icon', 'data-testid', 'href'].map((key) =>
        key === 'href' && part.localName !== 'use' ? '' : part.getAttribute(key),
      ),
    )
    .join(' ');
  const glyph = drawn || (/[\p{L}\p{N}]/u.test(name) ? '' : name);
  const mirrored = /[→←▶◀►◄]/.test(glyph) && getComputedStyle(control).direction === 'rtl' ? -1 : 1;
  const stated = Number(control.matches('[rel~=next]')) - Number(control.matches('[rel~=prev]'));
  const shaped = (Number(ONWARD_GLYPHS.test(glyph)) - Number(BACK_GLYPHS.test(glyph))) * mirrored;
  const worded =
    wayOfWords(name) || wayOfWords(drawn ? seenText(control) : (control.getAttribute('title') ?? ''));
  const isDouble = shaped !== 0 && /[«»≪≫]|(.)\1/.test(glyph) && wayOfWords(name) === 0;
  return {
    way: stated || shaped || worded || (drawn ? 0 : wayOfCode(code)),
    leaps: !stated && (isDouble || LEAPS.test(worded ? name : `${name} ${code}`)),
    isIcon: drawn === '',
  };
}

/** Two or four icons of one size in a line are arrows, of which the first half leads back. */
export function asPairs(icons: Element[]): [Element, Arrow][] {
  const boxes = icons.map((icon) => icon.getBoundingClientRect());
  const [first] = boxes;
  const isAlike = ({ top, width }: DOMRect): boolean =>
    Math.abs(top - (first?.top ?? 0)) < 4 && Math.abs(width - (first?.width ?? 0)) < 4;
  if ((icons.length !== 2 && icons.length !== 4) || !boxes.every(isAlike)) return [];
  const flow = getComputedStyle(icons[0] as Element).direction === 'rtl' ? -1 : 1;
  return icons
    .toSorted((a, b) => (a.getBoundingClientRect().left - b.getBoundingClientRect().left) * flow)
    .map((icon, at, { length }) => [
      icon,
      { way: at < length / 2 ? -1 : 1, leaps: length === 4 && at % 3 === 0, isIcon: true },
    ]);
}
