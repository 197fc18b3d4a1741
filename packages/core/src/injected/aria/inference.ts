/** Names for what the author left unnamed. The snapshot marks each as inferred. */
import { ICON_CLASS, ICON_STYLE } from '../../shared/lexicon.ts';
import { clip, oneLine } from '../../shared/marks.ts';
import { colourOf } from '../dom/colours.ts';
import { tracked } from '../dom/dependencies.ts';
import { isDrawnEditor } from '../dom/editors.ts';
import { ancestorAt, isElement, parentOf, shadowOf, upFrom } from '../dom/tree.ts';
import { faceOf, seenText } from './names.ts';
import { AREA_ROLES, CONTROLS, FIELD_ROLES } from './roles.ts';

const HINT_ATTRIBUTES = ['title', 'data-tooltip-content', 'data-tooltip', 'data-original-title'];
const MAX_INFERRED = 40;
const LABEL_LEVELS = 3;

const fileStem = (url: string): string =>
  url.startsWith('data:') ? '' : (/([^/#]+?)(?:\.\w+)?\/?$/.exec(url.replace(/\?[^#]*/, ''))?.[1] ?? '');

function ownIcon(element: Element): string {
  for (const name of element.classList) {
    const match = ICON_CLASS.exec(name);
    const icon = match?.[1] ?? match?.[2];
    if (icon && !ICON_STYLE.test(icon)) return icon;
  }
  if (element.localName === 'use') {
    return fileStem((element as SVGUseElement).href.baseVal).replace(/^icon[-_]/, '');
  }
  const named = /-icon$/.test(element.localName) ? element.getAttribute('name') : null;
  return named ?? element.getAttribute('data-icon') ?? '';
}

function pictureName(element: Element): string {
  if (element.localName === 'img') return fileStem(element.getAttribute('src') ?? '');
  if (element.localName !== 'svg') return '';
  return element.getAttribute('id') || element.classList[element.classList.length - 1] || '';
}

/** `icon:trash` for an element that is, or holds, a picture that says what it is. */
export function iconOf(element: Element): string {
  const inner = [...(shadowOf(element) ?? element).querySelectorAll('*')].slice(0, 8);
  const parts = [element, ...inner].filter((part) => part.localName === 'use' || part.checkVisibility());
  const first = (name: (part: Element) => string): string | undefined => parts.map(name).find(Boolean);
  const icon =
    first((part) => part.getAttribute('aria-label') ?? '') ??
    first(hintOf) ??
    first(ownIcon) ??
    first(pictureName) ??
    first((part) => /^"([^\uE000-\uF8FF]+)"$/.exec(getComputedStyle(part, '::before').content)?.[1] ?? '');
  return icon ? `icon:${clip(oneLine(icon), MAX_INFERRED)}` : '';
}

function hintOf(element: Element): string {
  const title = element.localName === 'title' ? element.textContent : '';
  return HINT_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean) ?? title ?? '';
}

/** The words just before a field, which a person would take for its label. */
function wordsBefore(field: Element): string {
  for (const at of upFrom(field, LABEL_LEVELS)) {
    for (let node = at.previousSibling; node; node = node.previousSibling) {
      if (isElement(node) && !node.checkVisibility()) continue;
      if (isElement(node) && (node.matches(CONTROLS) || node.querySelector(CONTROLS))) return '';
      if (node.nodeType === Node.COMMENT_NODE) continue;
      const words = isElement(node) ? seenText(node) : oneLine(node.nodeValue ?? '');
      if (words) return words.length <= MAX_INFERRED ? words : '';
    }
  }
  return '';
}

function codeName(element: Element | null): string {
  if (!element) return '';
  const written = ['name', 'data-testid', 'id'].map((name) => element.getAttribute(name));
  const longestClass = [...element.classList].sort((a, b) => b.length - a.length)[0];
  return written.find((name) => name && !/\d{3}|:/.test(name)) ?? longestClass ?? '';
}

/** What a person would call the element from its looks. */
function apparentName(element: Element, role: string): string {
  if (isDrawnEditor(element)) return 'code editor';
  // A custom dropdown with no label says on its face what it is for.
  if (role === 'combobox' && !element.matches('input, select')) return clip(faceOf(element), MAX_INFERRED);
  if (FIELD_ROLES.has(role) || element.localName === 'input')
    return tracked(() => wordsBefore(element), ancestorAt(element, LABEL_LEVELS) ?? undefined);
  if (role === 'dropzone' && element.childElementCount < 2 && !element.querySelector(CONTROLS))
    return clip(seenText(element), MAX_INFERRED);
  if (element.localName === 'canvas') return clip(oneLine(element.textContent), MAX_INFERRED);
  if (AREA_ROLES.has(role)) return '';
  return clip(oneLine(hintOf(element)), MAX_INFERRED) || iconOf(element);
}

export function inferName(element: Element, role: string): string {
  // A shape in a drawing is usually named by the group around it.
  const group =
    element instanceof SVGGeometryElement && parentOf(element)?.localName === 'g'
      ? codeName(parentOf(element))
      : '';
  const shape = element instanceof SVGGeometryElement && !group && !element.id ? shapeName(element) : '';
  if (shape) return shape;
  const target = role === 'link' ? fileStem(element.getAttribute('href') ?? '') : '';
  return apparentName(element, role) || clip(oneLine(target || group || codeName(element)), MAX_INFERRED);
}

const KINDS: Record<string, string> = { rect: 'rectangle', polyline: 'line' };
/** Each name with the hue at which it ends. */
const HUES = Object.entries({
  red: 15,
  orange: 45,
  yellow: 70,
  green: 165,
  cyan: 195,
  blue: 255,
  purple: 310,
  pink: 345,
});

function colourName(css: string): string {
  const { red, green, blue } = colourOf(css);
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most - least < 30) return most < 60 ? 'black' : least > 225 ? 'white' : 'gray';
  const hue =
    ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const name = HUES.find(([, end]) => hue < end)?.[0] ?? 'red';
  if (name === 'red' && least > 150) return 'pink';
  return name === 'orange' && most < 170 ? 'brown' : name;
}

function kindOf(shape: SVGGeometryElement, filled: boolean): string {
  if (shape.localName !== 'path') return KINDS[shape.localName] ?? shape.localName;
  const commands = shape.getAttribute('d')?.replace(/[^a-df-z]/gi, '') ?? '';
  if (/^maaz?$/i.test(commands)) return 'circle';
  if (!filled && !/z/i.test(commands)) return 'line';
  return /^m[lhv]+z?$/i.test(commands) ? 'polygon' : 'shape';
}

/** What a person would call a shape in a drawing: "red circle". Nothing for one that has only the paint of every shape. */
export function shapeName(shape: SVGGeometryElement): string {
  const style = getComputedStyle(shape);
  const paints = (css: string): boolean => /^(rgb|color|okl|la|lc)/.test(css) && colourOf(css).alpha > 0;
  if (style.fill === 'rgb(0, 0, 0)' && style.stroke === 'none' && !shape.closest('[fill]')) return '';
  const filled = paints(style.fill) && shape.localName !== 'line';
  const paint = filled ? style.fill : style.stroke;
  return `${paints(paint) ? `${colourName(paint)} ` : ''}${kindOf(shape, filled)}`;
}
