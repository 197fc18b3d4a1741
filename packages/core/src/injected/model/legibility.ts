/** Whether text that is drawn can also be read. */
import { childElements, closest, parentOf } from '../dom/tree.ts';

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

/** Use one for a traversal: it remembers the colour behind each element. */
export class Legibility {
  private readonly backgrounds = new Map<Element, string>();

  /** False if the element's own text is too small, too far away or too like its background. */
  isLegible(element: Element, style: CSSStyleDeclaration): boolean {
    // A drawing scales its text, and paints it with `fill`.
    if (element instanceof SVGElement) return true;
    if (Number.parseFloat(style.fontSize) < SMALLEST_FONT || Number.parseFloat(style.textIndent) < -999)
      return false;
    const { color } = style;
    const clear = color.startsWith('rgba') && color.endsWith(', 0)');
    if (!clear && color !== this.backgroundOf(element, style)) return true;
    const outlined = style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px';
    if (outlined || style.webkitTextFillColor !== color) return true;
    return clear ? showsBackground(element) : mayLieOnLayer(element);
  }

  private backgroundOf(element: Element, style?: CSSStyleDeclaration): string {
    let background = this.backgrounds.get(element);
    if (background !== undefined) return background;
    const own = style ?? getComputedStyle(element);
    background = own.backgroundColor;
    if (background === CLEAR) {
      const parent = parentOf(element);
      if (parent) background = this.backgroundOf(parent);
      else background = own.colorScheme.includes('dark') ? '' : 'rgb(255, 255, 255)';
    }
    this.backgrounds.set(element, background);
    return background;
  }
}

/** Clear letters can be cut out of a gradient. */
function showsBackground(element: Element): boolean {
  return closest(element, (at) => getComputedStyle(at).backgroundClip === 'text') !== undefined;
}
