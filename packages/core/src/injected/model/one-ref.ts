/** One thing gets one ref, however many of its parts listen or look clickable. */

import { REMOVES } from '../../shared/lexicon.ts';
import { noteFace, visibleControls } from '../aria/affordances.ts';
import { iconOf } from '../aria/inference.ts';
import { seenText } from '../aria/names.ts';
import { hitInMiddleOf } from '../dom/panes.ts';
import { parentOf, shadowOf } from '../dom/tree.ts';
import type { PageNode } from './page-node.ts';

const MAX_FIELD_HEIGHT = 150;

/** Whether a control is only how the button around it is drawn, as in a web component. */
export function drawsItsOwner({ element, owner }: PageNode, role: string): boolean {
  if (owner?.role !== 'button' || (role !== 'button' && role !== 'link')) return false;
  const shadow = shadowOf(owner.element);
  const isOnly = element.getRootNode() === shadow && shadow.querySelectorAll('button, a[href]').length === 1;
  return isOnly || seenText(element) === seenText(owner.element);
}

/** A click on a label only goes to its control. */
export function labelsAControl(label: Element): boolean {
  if (label instanceof HTMLLabelElement && label.control) return true;
  const naming = `:is(input, textarea, [role=combobox], [role=textbox], [role=slider], [role=spinbutton], [role=listbox], [aria-haspopup])[aria-labelledby~="${CSS.escape(label.id)}"]`;
  const any = label.localName === 'label' ? `[aria-labelledby~="${CSS.escape(label.id)}"]` : naming;
  return label.id !== '' && (label.getRootNode() as Document).querySelector(any) !== null;
}

/** The frame around a dropdown's field, or the picture beside a switch that is out of sight. */
function dressesAField(element: Element): boolean {
  const before = element.previousElementSibling;
  if (
    before?.matches('input:is([type=checkbox], [type=radio])') &&
    before.checkVisibility() &&
    before.clientWidth <= 1
  )
    return seenText(element) === '';
  return wrapsItsField(element);
}

/** Whether it is the frame around a dropdown's or a picker's one field. It then takes that field's clicks. */
export function wrapsItsField(element: Element): boolean {
  const field = element.querySelector(
    element.matches('[aria-haspopup]:not([role])') ? 'input' : 'input[role=combobox]',
  );
  if (!field?.checkVisibility() || element.clientHeight > MAX_FIELD_HEIGHT) return false;
  if (
    visibleControls(element).some((control) => control !== field && !control.matches('button, [role=button]'))
  )
    return false;
  noteFace(field, element);
  return true;
}

/** Whether something that is clickable without a role is a part of another control, and does what that does. */
export function isMerePart({ element, owner }: PageNode): boolean {
  if (!owner || owner.role === 'draggable')
    return labelsAControl(element) || (!element.matches('tr, li, [role=row]') && dressesAField(element));
  const words = seenText(element);
  if (words && words === seenText(owner.element)) {
    noteFace(owner.element, element);
    return true;
  }
  if (owner.role === 'label')
    return words !== '' && seenText(owner.element).includes(words) && !element.matches('a');
  // The cross on a chip does another thing than the chip.
  const removes = (): boolean => REMOVES.test(`${iconOf(element)} ${element.getAttribute('class')} ${words}`);
  return owner.role === 'button' && (owner.element.localName === 'button' || !removes());
}

/** A drawing is often several layers, of which the pointer reaches one. */
export function liesUnderItsLike(graphic: Element): boolean {
  const { width, height } = graphic.getBoundingClientRect();
  const top = hitInMiddleOf(graphic);
  if (!top || top === graphic || !top.matches('canvas, svg') || parentOf(top) === graphic) return false;
  const box = top.getBoundingClientRect();
  return Math.abs(box.width - width) < width / 4 && Math.abs(box.height - height) < height / 4;
}
