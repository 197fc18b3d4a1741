/** Which nodes get a ref, and under which role. */
import { isGraphic, looseRole, scrolls } from '../aria/affordances.ts';
import { CONTROLS, controlRole } from '../aria/roles.ts';
import { isDateGroup } from '../aria/segments.ts';
import { drawsItsOwner, isMerePart, labelsAControl, liesUnderItsLike, wrapsItsField } from './one-ref.ts';
import type { PageNode } from './page-node.ts';
import { isBackingField } from './visibility.ts';

const ACTING =
  '[data-action], [data-toggle], [data-bs-toggle], [data-click], [jsaction], [hx-get], [hx-post], [onclick]';
/** Rows that open, or that can be chosen. */
const WORKED_ROWS =
  ':is(tr, [role=row]):is([aria-expanded], [role=treegrid] [aria-level], [aria-selected][tabindex])';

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
    return liesUnderItsLike(element) ? undefined : 'graphic';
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
  if (loose === 'clickable' || loose === 'link') return isMerePart(node) ? undefined : loose;
  return loose ?? (isTitledShape(node) ? 'hoverable' : undefined);
}
