/** Whether text that is drawn can also be read. */

import { type Colour, colourOf, isAlike, over } from '../dom/colours.ts';
import { tracked } from '../dom/dependencies.ts';
import { childElements, closest, parentOf } from '../dom/tree.ts';
import type { PageNode } from './page-node.ts';
import { FAINTEST, fadesIn } from './visibility.ts';

const SMALLEST_FONT = 5;
/** Styles that move a thing by this many pixels are meant to put it out of sight. */
const FAR = 999;
/** To the right, wide tables and drawings go a long way too. */
const FAR_RIGHT = 5000;
const CLEAR = 'rgba(0, 0, 0, 0)';
const PICTURES = 'img, video, canvas, svg, iframe';
/** Past this many neighbours or parts, what lies under a text is not known, and the text is kept. */
const MAX_NEIGHBOURS = 200;

function hasBackground({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean {
  return backgroundColor !== CLEAR || backgroundImage !== 'none';
}

/** Whether it paints a background on which `ink` may show. */
function setsOff(style: CSSStyleDeclaration, ink: Colour): boolean {
  return (
    hasBackground(style) &&
    (style.backgroundImage !== 'none' || !isAlike(colourOf(style.backgroundColor), ink))
  );
}

/** Whether the element, or a part of it, paints something other than `ink` at the point. */
function paintsAt(element: Element, x: number, y: number, ink: Colour): boolean {
  const parts = [element, ...element.querySelectorAll('*')];
  return parts.slice(0, MAX_NEIGHBOURS).some((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const there = left <= x && x < right && top <= y && y < bottom;
    return there && (part.matches(PICTURES) || setsOff(getComputedStyle(part), ink));
  });
}

/** Whether a picture or a layer may lie between the element's text and the colour of its ancestors. */
function mayLieOnLayer(element: Element, ink: Colour): boolean {
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  let inner: Element | undefined;
  for (let at: Element | null = element; at; inner = at, at = parentOf(at)) {
    const style = getComputedStyle(at);
    if (style.backgroundImage !== 'none' || style.mixBlendMode !== 'normal') return true;
    if (['::before', '::after'].some((part) => hasBackground(getComputedStyle(at as Element, part))))
      return true;
    const neighbours = childElements(at).filter((child) => child !== inner);
    if (neighbours.slice(0, MAX_NEIGHBOURS).some((neighbour) => paintsAt(neighbour, x, y, ink))) return true;
    if (colourOf(style.backgroundColor).alpha === 1) break;
  }
  return false;
}

/** What an element and those around it do to its text. */
interface Setting {
  background: Colour;
  /** How much of the text's colour is left, from 0 to 1. */
  opacity: number;
}

const settings = new WeakMap<PageNode, Setting>();
const CLIPPED_AWAY =
  /^(inset\((100|[5-9]\d)%[^ ]*\)|(circle|ellipse)\(0(px|%)[ )]|polygon\((0(px|%)[ ,]*)+\))/;

/** The colour of a page that sets none. */
function canvasColour(): Colour {
  const { colorScheme } = getComputedStyle(document.documentElement);
  const stated = document.head?.querySelector('meta[name=color-scheme]')?.getAttribute('content') ?? '';
  const schemes = colorScheme === 'normal' ? stated : colorScheme;
  const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches;
  return colourOf(
    schemes.includes('dark') && (prefersDark || !schemes.includes('light'))
      ? 'rgb(18, 18, 18)'
      : 'rgb(255, 255, 255)',
  );
}

function opacityOf(element: Element, style: CSSStyleDeclaration): number {
  const { filter, clipPath } = style;
  const stated = Number(style.opacity);
  // The traversal has judged one that is fainter, and let it pass.
  let opacity = stated <= FAINTEST ? 1 : stated;
  if (filter !== 'none') opacity *= Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
  if (clipPath !== 'none' && CLIPPED_AWAY.test(clipPath)) opacity = 0;
  return opacity < 1 && fadesIn(element, style) ? 1 : opacity;
}

function settingIn(outer: Setting, element: Element, style: CSSStyleDeclaration, folded = false): Setting {
  const { backgroundColor } = style;
  const opacity = folded ? 1 : opacityOf(element, style);
  if (backgroundColor === CLEAR && opacity === 1) return outer;
  return { background: over(colourOf(backgroundColor), outer.background), opacity: outer.opacity * opacity };
}

function settingAround(element: Element | null): Setting {
  if (!element) return { background: canvasColour(), opacity: 1 };
  return settingIn(settingAround(parentOf(element)), element, getComputedStyle(element));
}

function settingOf(node: PageNode): Setting {
  const { parent, element, style, folded } = node;
  const setting =
    settings.get(node) ??
    (parent ? settingIn(settingOf(parent), element, style, folded) : settingAround(element));
  settings.set(node, setting);
  return setting;
}

/** Whether its own style has moved all of it off the page. The track of a carousel stays partly in view. */
function isMovedAway(element: Element): boolean {
  const { left, right, bottom } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const { e: x, f: y } = new DOMMatrix(style.transform);
  const across = [x, ...[style.left, style.marginLeft, style.translate].map(Number.parseFloat)];
  const down = [y, ...[style.top, style.marginTop].map(Number.parseFloat)];
  if (right + scrollX <= 0 && document.dir !== 'rtl') return across.some((by) => by <= -FAR);
  if (bottom + scrollY <= 0) return down.some((by) => by <= -FAR);
  if (left < innerWidth || !across.some((by) => by >= FAR_RIGHT)) return false;
  const scrolls = (at: Element): boolean => /auto|scroll/.test(getComputedStyle(at).overflowX);
  return !closest(parentOf(element), (at) => at !== document.body && scrolls(at));
}

/** Whether a transform has shrunk it to a speck, or it has been moved off the page. */
function isOutOfPlace({ element, style }: PageNode): boolean {
  const { left, right, bottom, width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < SMALLEST_FONT - 1 && element instanceof HTMLElement) {
    const shrunk = element.offsetHeight > height * 2 + 1 || element.offsetWidth > width * 2 + 1;
    if (shrunk) return !closest(element, (at) => fadesIn(at, getComputedStyle(at)));
  }
  // The scroll position is slow to read, so it comes last.
  const offPage = (width > 0 && (right <= 0 || (bottom <= 0 && bottom + scrollY <= 0))) || left >= FAR_RIGHT;
  if (offPage && tracked(() => closest(element, isMovedAway))) return true;
  const { textIndent } = style;
  if (textIndent === '0px') return false;
  const indent = Number.parseFloat(textIndent);
  return textIndent.endsWith('%') ? Math.abs(indent) >= 100 : Math.abs(indent) >= FAR;
}

/** False if the node's own text is too small, too far away or too like its background. */
export function isLegible(node: PageNode): boolean {
  const { element, style } = node;
  // A drawing scales its text, and paints it with `fill`.
  if (element instanceof SVGElement) return true;
  if (Number.parseFloat(style.fontSize) < SMALLEST_FONT) return false;
  // What is folded away has no place on the page yet.
  if (!node.folded && isOutOfPlace(node)) return false;
  const { background, opacity } = settingOf(node);
  if (opacity <= FAINTEST) return false;
  const ink = colourOf(style.webkitTextFillColor);
  const drawn = over({ ...ink, alpha: ink.alpha * opacity }, background);
  if (!isAlike(drawn, background)) return true;
  if (style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px') return true;
  return showsBackground(element) || (ink.alpha > FAINTEST && tracked(() => mayLieOnLayer(element, ink)));
}

/** Clear letters can be cut out of a gradient. */
function showsBackground(element: Element): boolean {
  return closest(element, (at) => getComputedStyle(at).backgroundClip === 'text') !== undefined;
}
