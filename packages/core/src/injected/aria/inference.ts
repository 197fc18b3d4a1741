/** Names for what the author left unnamed. The snapshot marks each as inferred. */
import {
  ACTION_ATTRIBUTES,
  ICON_CLASS,
  ICON_STYLE,
  STATE_WORD,
  TOOLTIP_ATTRIBUTES,
  TOOLTIPS,
} from '../../shared/lexicon.ts';
import { clip, oneLine } from '../../shared/marks.ts';
import { colourOf } from '../dom/colours.ts';
import { tracked } from '../dom/dependencies.ts';
import { isDrawnEditor } from '../dom/editors.ts';
import { hasChildren, holdsText, parentOf, shadowOf } from '../dom/tree.ts';
import { apparentLabel, columnHeaderOf } from './labels.ts';
import { faceOf, labelOf, nameOf, referenced, seenText } from './names.ts';
import { AREA_ROLES, CONTROLS, FIELD_ROLES, TOGGLE_ROLES } from './roles.ts';
import { switchState } from './switches.ts';

const MAX_INFERRED = 40;
/** A longer run of like controls is a chart or a palette, whose parts are not told apart by name. */
const MAX_NEIGHBOURS = 12;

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
  const tested = /^(.+?)[-_]?icon$/i.exec(element.getAttribute('data-testid') ?? '')?.[1];
  return named ?? element.getAttribute('data-icon') ?? tested ?? '';
}

function pictureName(element: Element): string {
  if (element.localName === 'img') return fileStem(element.getAttribute('src') ?? '');
  if (element.localName !== 'svg') return '';
  return element.getAttribute('id') || element.classList[element.classList.length - 1] || '';
}

function hintOf(element: Element): string {
  const title = element.localName === 'title' ? element.textContent : '';
  return TOOLTIP_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean) ?? title ?? '';
}

/** `icon:trash` for an element that is, or holds, a picture. `named`: only if the page says what that shows. */
export function iconOf(element: Element, named = false): string {
  const inner = [...(shadowOf(element) ?? element).querySelectorAll('*')].slice(0, 8);
  const parts = [element, ...inner].filter((part) => part.localName === 'use' || part.checkVisibility());
  const first = (name: (part: Element) => string): string | undefined => parts.map(name).find(Boolean);
  const unnamed = (): string | undefined =>
    first(pictureName) ??
    first((part) => /^"([^\uE000-\uF8FF]+)"$/.exec(getComputedStyle(part, '::before').content)?.[1] ?? '');
  const icon =
    first((part) => part.getAttribute('aria-label') ?? '') ??
    first(hintOf) ??
    first(ownIcon) ??
    (named ? undefined : unnamed());
  return icon ? `icon:${clip(oneLine(icon), MAX_INFERRED)}` : '';
}

const isWrapper = (parent: Element): boolean => !hasChildren(parent, 2) && !holdsText(parent);

/** What shows when the element is pointed at. Libraries also put that on a wrapper. */
export function tooltipOf(element: Element): string {
  const { parentElement: parent } = element;
  const wraps = parent && isWrapper(parent);
  const drawn = (): string | undefined =>
    (element.querySelector(TOOLTIPS) ?? referenced(element, 'aria-describedby')[0])?.textContent;
  return clip(oneLine(hintOf(element) || (wraps && hintOf(parent)) || drawn() || ''), MAX_INFERRED);
}

function codeName(element: Element | null): string {
  if (!element) return '';
  const written = ['name', 'data-testid', 'id'].map((name) => element.getAttribute(name));
  const classes = [...element.classList].sort(
    (a, b) => Number(STATE_WORD.test(a)) - Number(STATE_WORD.test(b)) || b.length - a.length,
  );
  return written.find((name) => name && !/\d{3}|:/.test(name)) ?? classes[0] ?? '';
}

/** What its markup says that it does: `like`, from `data-action="click->post#like"` or `onclick="like(7)"`. */
function actionOf(element: Element): string {
  const stated = ACTION_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean);
  const called = /([\w$]{3,})\([^()]*\)[\s;]*(return \w+;?)?$/.exec(element.getAttribute('onclick') ?? '');
  return (
    stated?.replace(/^.*#/, '') ?? (called?.[1] && !/Propagation|Default/.test(called[1]) ? called[1] : '')
  );
}

/** What a person would call a button from its looks, or else what its code calls it. */
function buttonName(element: Element, role: string): string {
  const isBare = role !== 'button' && role !== 'link' && !element.querySelector('svg, img');
  return (
    tooltipOf(element) ||
    (switchState(element) && apparentLabel(element)) ||
    iconOf(element, true) ||
    actionOf(element) ||
    iconOf(element) ||
    (role === 'link' && fileStem(element.getAttribute('href') ?? '')) ||
    (isBare && apparentLabel(element, true)) ||
    columnHeaderOf(element) ||
    codeName(element)
  );
}

/** The element itself and the wordless ones of its kind beside it, of which each may have a wrapper. */
function neighboursOf(element: Element, bar: Element): Element[] {
  const items = hasChildren(bar, MAX_NEIGHBOURS + 1) ? [] : [...bar.children];
  return items
    .flatMap((item) => (bar === element.parentElement ? item : (item.firstElementChild ?? [])))
    .filter((one) => one.localName === element.localName && !one.textContent.trim() && !labelOf(one));
}

/** Something in its markup that differs between all the namesakes, or else its place among them. */
function toldApart(element: Element, name: string, namesakes: Element[]): string {
  const ownClass = (one: Element): string | undefined =>
    [...one.classList].find(
      (word) =>
        !STATE_WORD.test(word) &&
        namesakes.every((other) => other === one || !other.classList.contains(word)),
    );
  const attributes = element
    .getAttributeNames()
    .filter((attribute) => /^(data-|(onclick|value|formaction|id)$)/.test(attribute))
    .map((attribute) => (one: Element) => one.getAttribute(attribute));
  const telling = [ownClass, ...attributes].find((wordOf) => {
    const words = namesakes.map((one) => clip(wordOf(one) ?? '', MAX_INFERRED));
    const areWords = words.every((word) => /\p{L}{2}/u.test(word) && !STATE_WORD.test(word));
    return areWords && new Set(words).size === words.length;
  });
  return telling?.(element) ?? `${clip(name, MAX_INFERRED - 3)} ${namesakes.indexOf(element) + 1}`;
}

function distinctName(element: Element, role: string): string {
  const name = buttonName(element, role);
  const parent = element.parentElement;
  const bar = parent && isWrapper(parent) ? parent.parentElement : parent;
  if (!bar || !name || element.textContent.trim() || element instanceof SVGElement) return name;
  return tracked(() => {
    const namesakes = neighboursOf(element, bar).filter(
      (one) => one === element || buttonName(one, role) === name,
    );
    return namesakes.length > 1 ? toldApart(element, name, namesakes) : name;
  }, bar);
}

/** What a person would call a field or an area from its looks. */
function apparentName(element: Element, role: string): string {
  if (isDrawnEditor(element)) return 'code editor';
  if (role === 'dropzone' && element.childElementCount < 2 && !element.querySelector(CONTROLS))
    return clip(seenText(element), MAX_INFERRED);
  if (element.localName === 'canvas' && role !== 'textbox')
    return clip(oneLine(element.textContent), MAX_INFERRED);
  if (AREA_ROLES.has(role)) return '';
  // A custom dropdown with no label says on its face what it is for.
  const hasFace = role === 'combobox' && !element.matches('input, select');
  // The label is that of the field inside it, and would then fit both.
  const inner = hasFace && element.querySelector('input:not([type=hidden])');
  if (inner && nameOf(inner, 'textbox') === apparentLabel(element))
    return clip(faceOf(element), MAX_INFERRED);
  const icon = (): string => (TOGGLE_ROLES.has(role) ? iconOf(element, true) : '');
  return (
    apparentLabel(element) || (hasFace ? clip(faceOf(element), MAX_INFERRED) : tooltipOf(element) || icon())
  );
}

export function inferName(element: Element, role: string): string {
  const short = (name: string): string => clip(oneLine(name), MAX_INFERRED);
  if (element instanceof SVGGeometryElement) {
    // A shape in a drawing is usually named by the group around it.
    const group = parentOf(element)?.localName === 'g' ? codeName(parentOf(element)) : '';
    const shape = group || element.id ? '' : shapeName(element);
    return shape || short(tooltipOf(element) || iconOf(element) || group || codeName(element));
  }
  const isButton = ![FIELD_ROLES, TOGGLE_ROLES, AREA_ROLES].some((roles) => roles.has(role));
  if (!isButton || element.matches('input, canvas'))
    return apparentName(element, role) || short(codeName(element));
  return clip(oneLine(distinctName(element, role)), MAX_INFERRED * 2);
}

/** What a button that shows only a sign or a count is for, such as `tooltip "Remove"` or `icon:heart`. */
export function purposeOf(element: Element): string {
  const face = element.textContent.trim();
  if (face === '' || face.length > 8 || /\p{L}{2}/u.test(face) || labelOf(element)) return '';
  const tooltip = tooltipOf(element);
  if (/\p{L}/u.test(tooltip)) return `tooltip ${JSON.stringify(tooltip)}`;
  const action = element.querySelector('svg, img, i') && (iconOf(element, true) || actionOf(element));
  return clip(oneLine(action || '').replace(/[^\p{L}\p{N} :_-]/gu, ''), MAX_INFERRED);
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
