/** What a person sees of a widget, and where. */
import { cached } from '../../shared/objects.ts';
import { floats } from '../dom/layout.ts';
import {
  childElements,
  holdsText,
  isInside,
  isRendered,
  parentOf,
  rootElement,
  upFrom,
} from '../dom/tree.ts';

export const OPTIONS =
  '[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]';
const MAX_ELEMENTS = 20_000;
const CLIPPING_LEVELS = 5;

/**
 * Makes a test for one look at the page. Some lists keep a copy of a few options, without a size, for screen readers.
 * Others fade out before they go.
 */
export function sight(): (element: Element) => boolean {
  const known = new Map<Element, { faded: boolean; clips: boolean }>();
  function judge(at: Element): { faded: boolean; clips: boolean } {
    const { overflowY, opacity, display } = getComputedStyle(at);
    const hasBox = display !== 'inline' && display !== 'contents';
    return {
      faded: opacity === '0' && at.getAnimations().length === 0,
      clips: overflowY !== 'visible' && hasBox && Math.min(at.clientWidth, at.clientHeight) <= 1,
    };
  }
  return (element) => {
    let at: Element | null = element;
    for (let level = 0; at && at !== document.body; level++, at = parentOf(at)) {
      const { faded, clips } = cached(known, at, () => judge(at as Element));
      if (faded || (clips && level < CLIPPING_LEVELS)) return false;
    }
    return isRendered(element);
  };
}

/** An element and all that is drawn inside it, through shadow roots and slots. */
export function partsOf(root: Element, parts: Element[] = []): Element[] {
  parts.push(root);
  for (const child of childElements(root)) partsOf(child, parts);
  return parts;
}

/** The texts, inputs and options that show. */
export function visibleTexts(root: Element = rootElement()): Element[] {
  return partsOf(root)
    .slice(-MAX_ELEMENTS)
    .filter((element) => element.matches(`input, ${OPTIONS}`) || holdsText(element))
    .filter(sight());
}

/** The outermost box around `element` that floats over the page, and does not hold `field`. */
export function layerOf(element: Element, field: Element): Element | undefined {
  return upFrom(element).findLast((at) => !isInside(field, at) && floats(at) && at.clientHeight > 0);
}

/** The pixels between two elements. */
export function gapBetween(one: Element, other: Element): number {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.max(0, a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}
