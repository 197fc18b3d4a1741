/** Whether text that is drawn can also be read. */
import { childElements, closest, parentOf } from '../dom/tree.ts';
import type { PageNode } from './page-node.ts';

const SMALLEST_FONT = 4;
const CLEAR = 'rgba(0, 0, 0, 0)';
const PICTURES = 'img, video, canvas, svg, iframe';
/** Past this many neighbours or parts, what lies under a text is not known, and the text is kept. */
const MAX_NEIGHBOURS = 200;

function hasBackground({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean {
  return backgroundColor !== CLEAR || backgroundImage !== 'none';
}

/** Whether the element, or a part of it, paints something at the point. */
function paintsAt(element: Element, x: number, y: number): boolean {
  const parts = [element, ...element.querySelectorAll('*')];
  return parts.slice(0, MAX_NEIGHBOURS).some((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const there = left <= x && x < right && top <= y && y < bottom;
    return there && (part.matches(PICTURES) || hasBackground(getComputedStyle(part)));
  });
}

/** Whether a picture or a layer may lie between the element's text and the colour of its ancestors. */
function mayLieOnLayer(element: Element): boolean {
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  let inner: Element | undefined;
  for (let at: Element | null = element; at; inner = at, at = parentOf(at)) {
    const style = getComputedStyle(at);
    if (style.backgroundImage !== 'none' || style.mixBlendMode !== 'normal') return true;
    if (['::before', '::after'].some((part) => hasBackground(getComputedStyle(at as Element, part))))
      return true;
    const neighbours = childElements(at).filter((child) => child !== inner);
    if (neighbours.slice(0, MAX_NEIGHBOURS).some((neighbour) => paintsAt(neighbour, x, y))) return true;
    if (style.backgroundColor !== CLEAR) break;
  }
  return false;
}

function backgroundAround(element: Element | null): string {
  if (!element)
    return getComputedStyle(document.documentElement).colorScheme.includes('dark')
      ? ''
      : 'rgb(255, 255, 255)';
  const { backgroundColor } = getComputedStyle(element);
  return backgroundColor === CLEAR ? backgroundAround(parentOf(element)) : backgroundColor;
}

/** The colour behind the node's text. */
function backgroundOf(node: PageNode): string {
  if (node.background !== undefined) return node.background;
  const own = node.parent ? node.style.backgroundColor : backgroundAround(node.element);
  node.background = own === CLEAR ? backgroundOf(node.parent as PageNode) : own;
  return node.background;
}

/** False if the node's own text is too small, too far away or too like its background. */
export function isLegible(node: PageNode): boolean {
  const { element, style } = node;
  // A drawing scales its text, and paints it with `fill`.
  if (element instanceof SVGElement) return true;
  if (Number.parseFloat(style.fontSize) < SMALLEST_FONT || Number.parseFloat(style.textIndent) < -999)
    return false;
  const { color } = style;
  const clear = color.startsWith('rgba') && color.endsWith(', 0)');
  if (!clear && color !== backgroundOf(node)) return true;
  const outlined = style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px';
  if (outlined || style.webkitTextFillColor !== color) return true;
  return clear ? showsBackground(element) : mayLieOnLayer(element);
}

/** Clear letters can be cut out of a gradient. */
function showsBackground(element: Element): boolean {
  return closest(element, (at) => getComputedStyle(at).backgroundClip === 'text') !== undefined;
}
