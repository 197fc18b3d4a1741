import { isGraphic, looseRole, scrolls } from './affordances.ts';
import { controlRole } from './roles.ts';
import { elementAt, isInside, parentOf } from './tree.ts';
import { isBackingField, visibilityOf } from './visibility.ts';

/** How an element shows, and what it hands down to its children. */
export interface Scope {
  style: CSSStyleDeclaration;
  depth: number;
  cursor: string;
  /** It has lines to itself. */
  block: boolean;
  /** Text is not shown: it is out of sight, or a control's name has said it. */
  muted: boolean;
  invisible: boolean;
  inControl: boolean;
  covered: boolean;
}

export function scopeAround(root: Element, covered: boolean): Scope {
  const style = getComputedStyle(parentOf(root) ?? root);
  return {
    style,
    depth: 0,
    cursor: style.cursor,
    block: true,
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
  return {
    style,
    depth: outer.depth + 1,
    cursor: style.cursor,
    block: !/^(inline|contents|ruby|math)/.test(display) || element.localName === 'br',
    muted: outer.muted || visibility === 'unseen',
    invisible: style.visibility !== 'visible',
    inControl: outer.inControl,
    covered: outer.covered && !floatsOnTop(element, style),
  };
}

/** The role under which an element gets a ref, if it gets one. */
export function roleIn(scope: Scope, outer: Scope, element: Element): string | undefined {
  if (scope.invisible) return undefined;
  const role = controlRole(element);
  if (role) {
    const showsOuterValue = scope.inControl && element.matches('span[role=textbox][aria-readonly=true]');
    return showsOuterValue || (role !== 'link' && isBackingField(element)) ? undefined : role;
  }
  if ((element as HTMLLabelElement).control) return undefined;
  if (!scope.inControl && isGraphic(element)) return 'graphic';
  if (scope.block && scrolls(element, scope.style)) return 'pane';
  if (scope.muted && !scope.inControl) return undefined;
  return looseRole(element, scope.cursor === outer.cursor ? undefined : scope.cursor, scope.inControl);
}
