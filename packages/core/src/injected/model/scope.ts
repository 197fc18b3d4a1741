import { isGraphic, looseRole, scrolls } from '../aria/affordances.ts';
import { controlRole } from '../aria/roles.ts';
import { elementAt, isInside, parentOf } from '../dom/tree.ts';
import { flows, isBackingField, visibilityOf } from '../dom/visibility.ts';

/** How an element shows, and what it hands down to its children. */
export interface Scope {
  style: CSSStyleDeclaration;
  depth: number;
  cursor: string;
  /** It has lines to itself. */
  block: boolean;
  /** It lays its children out side by side. */
  flexRow: boolean;
  /** It is a few words in such a row. */
  spaced: boolean;
  /** It is transparent, or placed out of sight. */
  unseen: boolean;
  /** Text is not shown: it is out of sight, or a control's name has said it. */
  muted: boolean;
  invisible: boolean;
  inControl: boolean;
  covered: boolean;
}

const WORD_TAGS = new Set(['span', 'b', 'strong', 'em', 'i', 'small', 'code', 'time']);

export function scopeAround(root: Element, covered: boolean): Scope {
  const style = getComputedStyle(parentOf(root) ?? root);
  return {
    style,
    depth: 0,
    cursor: style.cursor,
    block: true,
    flexRow: false,
    spaced: false,
    unseen: false,
    muted: false,
    invisible: false,
    inControl: false,
    covered,
  };
}

/** A menu that opens above a modal is not covered by it. */
function floatsOnTop(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.position !== 'absolute' && style.position !== 'fixed') return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  return isInside(elementAt(x + width / 2, y + height / 2), element);
}

/** Nothing if the element is hidden. */
export function scopeOf(element: Element, outer: Scope): Scope | undefined {
  const style = getComputedStyle(element);
  const { display } = style;
  const visibility = visibilityOf(element, style, display);
  if (visibility === 'hidden') return undefined;
  const spaced = outer.flexRow && WORD_TAGS.has(element.localName) && !element.firstElementChild;
  return {
    style,
    depth: outer.depth + 1,
    cursor: style.cursor,
    block: !spaced && (!flows(element, display) || element.localName === 'br'),
    flexRow: display.endsWith('flex') && style.flexDirection === 'row',
    spaced,
    unseen: outer.unseen || visibility === 'unseen',
    muted: outer.muted || visibility === 'unseen',
    invisible: style.visibility !== 'visible',
    inControl: outer.inControl,
    covered: outer.covered && !floatsOnTop(element, style),
  };
}

/** A click on such a label only goes to its control. */
function labelsAControl(label: Element): boolean {
  if (label.localName !== 'label' || !(label instanceof HTMLLabelElement)) return false;
  const naming = `[aria-labelledby~="${CSS.escape(label.id)}"]`;
  return (
    label.control !== null ||
    (label.id !== '' && (label.getRootNode() as Document).querySelector(naming) !== null)
  );
}

/** The role under which an element gets a ref, if it gets one. */
export function roleIn(scope: Scope, outer: Scope, element: Element): string | undefined {
  if (scope.invisible) return undefined;
  const role = controlRole(element);
  if (role) {
    const showsOuterValue = scope.inControl && element.matches('span[role=textbox][aria-readonly=true]');
    return showsOuterValue || (role !== 'link' && isBackingField(element)) ? undefined : role;
  }
  if (labelsAControl(element)) return undefined;
  if (!scope.inControl && isGraphic(element)) return 'graphic';
  if (scope.block && scrolls(element, scope.style)) return 'pane';
  // A drawing takes the pointer on transparent shapes, such as a wide stroke along a thin wire.
  const hitArea = element instanceof SVGGeometryElement && !outer.muted;
  if (scope.muted && !scope.inControl && !hitArea) return undefined;
  return looseRole(element, scope.cursor === outer.cursor ? undefined : scope.cursor, scope.inControl);
}
