/** Which nodes get a ref, and under which role. One thing gets one ref, however many of its parts look clickable. */

import { REMOVES } from '../../shared/lexicon.ts';
import { isGraphic, looseRole, noteFace, scrolls, visibleControls } from '../aria/affordances.ts';
import { iconOf } from '../aria/inference.ts';
import { labelOf, seenText } from '../aria/names.ts';
import { CONTROLS, controlRole } from '../aria/roles.ts';
import { isDateGroup } from '../aria/segments.ts';
import { dependOn, tracked } from '../dom/dependencies.ts';
import { hitInMiddleOf } from '../dom/layout.ts';
import { parentOf, shadowOf } from '../dom/tree.ts';
import type { PageNode } from './page-node.ts';
import { isBackingField } from './visibility.ts';

const ACTING =
  '[data-action], [data-toggle], [data-bs-toggle], [data-click], [jsaction], [hx-get], [hx-post], [onclick]';
/** Rows that open, or that can be chosen. */
const WORKED_ROWS =
  ':is(tr, [role=row]):is([aria-expanded], [role=treegrid] [aria-level], [aria-selected][tabindex])';

const CONTENT_AREA = 300 * 200;

function cursorOf(node: PageNode): string {
  node.cursor ??= node.style.cursor;
  return node.cursor;
}

/** What a script works through a listener further up, and only its markup gives away. */
function delegatedRole(node: PageNode): string | undefined {
  const { element, tag } = node;
  if (tag !== 'a' && !element.hasAttributes()) return undefined;
  if (tag === 'th' || tag === 'tr' || element.hasAttribute('role')) {
    if (element.matches('[role=menubar]')) return 'menubar';
    if (element.matches(WORKED_ROWS) || element.matches(`[aria-sort]:not(:has(${CONTROLS}))`))
      return 'clickable';
    if (isDateGroup(element)) return 'group';
  }
  if (tag !== 'a' && !node.inControl) return undefined;
  const acts =
    element.matches(ACTING) ||
    (tag === 'a' && node.inControl && cursorOf(node) === 'pointer' && !element.matches('[name], :empty'));
  if (!acts || element.querySelector(CONTROLS)) return undefined;
  return tag === 'a' ? 'link' : 'clickable';
}

/** A shape that has a title shows it when it is pointed at. */
function isTitledShape({ element, inControl }: PageNode): boolean {
  if (!(element instanceof SVGGeometryElement) || inControl) return false;
  return element.matches('[aria-label], :has(> title)') && isGraphic(element.ownerSVGElement as Element);
}

/** The role under which a node gets a ref, if it gets one. */
export function roleOf(node: PageNode): string | undefined {
  const { element, inControl } = node;
  const parent = node.parent as PageNode;
  if (node.invisible) return undefined;
  const role = controlRole(element);
  if (role) {
    const showsOuterValue = inControl && element.matches('span[role=textbox][aria-readonly=true]');
    const isPart =
      showsOuterValue || drawsItsOwner(node, role) || (role === 'combobox' && wrapsItsField(element));
    return isPart || (role !== 'link' && isBackingField(element)) ? undefined : role;
  }
  if (node.tag === 'label' && labelsAControl(element)) return undefined;
  if (!inControl && (node.tag === 'canvas' || node.tag === 'svg') && isGraphic(element))
    return tracked(() => liesUnderItsLike(element)) ? undefined : 'graphic';
  if (node.block && node.clips && scrolls(element, node.style)) return 'pane';
  // A drawing takes the pointer on transparent shapes, such as a wide stroke along a thin wire.
  if (node.muted && !inControl && (parent.muted || !(element instanceof SVGGeometryElement)))
    return undefined;
  if (node.tag === 'body' || node.tag === 'html') return undefined;
  const cursor = cursorOf(node) === cursorOf(parent) ? undefined : cursorOf(node);
  // On a map or a board that is dragged as a whole, each thing is its own.
  const loose =
    delegatedRole(node) ??
    looseRole(element, cursor, inControl && !(node.owner?.role === 'draggable' && cursor === 'pointer'));
  if (loose === 'clickable' || loose === 'link')
    return isMerePart(node) || repeatsItsHolder(node) ? undefined : loose;
  return loose ?? (isTitledShape(node) ? 'hoverable' : isBarePicture(node) ? 'graphic' : undefined);
}

/** A large picture that has no words. One that its author calls decoration must be larger still. */
function isBarePicture({ element, inControl }: PageNode): boolean {
  if (!(element instanceof HTMLImageElement) || inControl || element.useMap || labelOf(element)) return false;
  const isLarge = (): boolean =>
    !element.hasAttribute('alt') || element.width * element.height >= CONTENT_AREA;
  return tracked(() => (!element.complete || element.naturalWidth > 0) && isLarge()) && isGraphic(element);
}

const MAX_FIELD_HEIGHT = 150;

/** Whether a control is only how the button around it is drawn, as in a web component. */
function drawsItsOwner({ element, owner }: PageNode, role: string): boolean {
  if (owner?.role !== 'button' || (role !== 'button' && role !== 'link')) return false;
  const shadow = shadowOf(owner.element);
  const isOnly = element.getRootNode() === shadow && shadow.querySelectorAll('button, a[href]').length === 1;
  return isOnly || seenText(element) === seenText(owner.element);
}

/** A click on a label only goes to its control. */
function labelsAControl(label: Element): boolean {
  const named = (id: string): boolean | undefined =>
    (label.getRootNode() as Document).getElementById?.(id)?.matches(CONTROLS);
  if (label instanceof HTMLLabelElement && tracked(() => label.control ?? named(label.htmlFor))) return true;
  const naming = `:is(input, textarea, [role=combobox], [role=textbox], [role=slider], [role=spinbutton], [role=listbox], [aria-haspopup])[aria-labelledby~="${CSS.escape(label.id)}"]`;
  const any = label.localName === 'label' ? `[aria-labelledby~="${CSS.escape(label.id)}"]` : naming;
  return label.id !== '' && tracked(() => (label.getRootNode() as Document).querySelector(any) !== null);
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
function wrapsItsField(element: Element): boolean {
  const field = element.querySelector(
    element.matches('[aria-haspopup]:not([role])') ? 'input' : 'input[role=combobox]',
  );
  if (!field?.checkVisibility() || tracked(() => element.clientHeight > MAX_FIELD_HEIGHT)) return false;
  if (
    visibleControls(element).some((control) => control !== field && !control.matches('button, [role=button]'))
  )
    return false;
  noteFace(field, element);
  return true;
}

/** Whether something that is clickable without a role is a part of another control, and does what that does. */
function isMerePart({ element, owner }: PageNode): boolean {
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

const actionOf = (element: Element): string =>
  element
    .getAttributeNames()
    .filter((name) => name === 'onclick' || /^(data-|hx-|jsaction)/.test(name))
    .map((name) => `${name}=${element.getAttribute(name)}`)
    .join();

/** Whether a part of a clickable row states the row's own action, or is all of the row but its controls. */
function repeatsItsHolder({ element, holder }: PageNode): boolean {
  if (!holder) return false;
  dependOn(holder);
  if (holder.matches(ACTING) && element.matches(ACTING) && actionOf(element) === actionOf(holder))
    return true;
  const words = (part: Element): string => seenText(part).replaceAll(' ', '');
  const beside = visibleControls(holder).filter((control) => !element.contains(control));
  const rest = beside.reduce((text, control) => text.replace(words(control), ''), words(holder));
  if (!rest || rest !== words(element)) return false;
  noteFace(holder, element);
  return true;
}

/** A drawing is often several layers, of which the pointer reaches one. */
function liesUnderItsLike(graphic: Element): boolean {
  const { width, height } = graphic.getBoundingClientRect();
  const top = hitInMiddleOf(graphic);
  if (!top || top === graphic || !top.matches('canvas, svg') || parentOf(top) === graphic) return false;
  const box = top.getBoundingClientRect();
  return Math.abs(box.width - width) < width / 4 && Math.abs(box.height - height) < height / 4;
}
