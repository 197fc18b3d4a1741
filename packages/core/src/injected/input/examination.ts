/** What a developer wants to know of an element: its markup, its box, and what keeps it from being seen. */
import { clip, oneLine } from '../../shared/marks.ts';
import { controlRole } from '../aria/roles.ts';
import { type Colour, colourOf, over } from '../dom/colours.ts';
import { isWithheld, textIn } from '../dom/entries.ts';
import { nodeAt, nodeIdOf } from '../dom/node-ids.ts';
import {
  elementAt,
  holdsText,
  isInside,
  isRendered,
  parentOf,
  queryDeep,
  rootElement,
  upFrom,
} from '../dom/tree.ts';
import { markFor } from '../refs/identity.ts';
import { tagOf } from './pointer.ts';
import { resolve, type Target } from './targets.ts';

/** A sentence, and the element whose styles bear on it. */
interface Finding {
  text: string;
  nodeId?: number;
  properties?: string[];
}

interface Examination {
  nodeId: number;
  tag: string;
  box: string;
  findings: Finding[];
}

const MAX_ATTRIBUTES = 30;
const SHARES = [0.5, 0.1, 0.9];
const POSITIONING = ['position', 'z-index', 'pointer-events'];
/** Below this, WCAG's level AA takes ordinary text for hard to read. */
const LEAST_CONTRAST = 4.5;
/** Below this it takes even large text for that. */
const FAINT = 3;
const MAX_SEARCHED = 5000;

const named = (element: Element): string =>
  `[${markFor(element, controlRole(element) ?? 'region')}] ${tagOf(element)}`;

function startTag(element: Element): string {
  const secret = isWithheld(element) ? textIn(element) : undefined;
  const all = [...element.attributes].map(({ name, value }) => {
    // A framework may copy what was typed into any attribute.
    const tells = secret !== undefined && (name === 'value' || (secret !== '' && value.includes(secret)));
    const shown = tells ? '[redacted:typed]' : clip(oneLine(value), 300);
    return value === '' ? ` ${name}` : ` ${name}="${shown}"`;
  });
  return `<${element.localName}${all.slice(0, MAX_ATTRIBUTES).join('')}${all.length > MAX_ATTRIBUTES ? ' …' : ''}>`;
}

function boxText(element: Element): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `${Math.round(width)}×${Math.round(height)} at ${Math.round(x)},${Math.round(y)}`;
}

function covering(element: Element): Finding[] {
  const { x, y, width, height } = element.getBoundingClientRect();
  const hits = SHARES.flatMap((down) =>
    SHARES.map((across) => elementAt(x + width * across, y + height * down)),
  );
  if (hits.every((hit) => !hit))
    return [{ text: 'It is outside the window, so what covers it is unknown. Scroll to it.' }];
  const isOver = (hit: Element | null): hit is Element =>
    !!hit && !isInside(hit, element) && !isInside(element, hit);
  // What is hit may be only a part of a layer that has been put over the page.
  const layerOf = (hit: Element): Element =>
    upFrom(hit).findLast((at) => !isInside(element, at) && getComputedStyle(at).position !== 'static') ?? hit;
  const layers = hits.filter(isOver).map(layerOf);
  return [...new Set(layers)].slice(0, 2).map((layer) => ({
    text: `${hits.some((hit) => isInside(hit, element)) ? 'Partly covered' : 'Covered'} by ${tagOf(layer)}, ${boxText(layer)}`,
    nodeId: nodeIdOf(layer),
    properties: POSITIONING,
  }));
}

/** The ancestors whose overflow applies to it. One that is positioned escapes those that are not. */
function containersOf(element: Element): Element[] {
  let { position } = getComputedStyle(element);
  return upFrom(parentOf(element)).filter((at) => {
    const style = getComputedStyle(at);
    const holdsAll = style.transform !== 'none';
    if (!holdsAll && (position === 'fixed' || (position === 'absolute' && style.position === 'static')))
      return false;
    position = style.position;
    return at !== rootElement() && at !== document.body && style.overflow !== 'visible';
  });
}

function clipping(element: Element): Finding[] {
  const box = element.getBoundingClientRect();
  for (const container of containersOf(element)) {
    const outer = container.getBoundingClientRect();
    const { overflowX, overflowY } = getComputedStyle(container);
    const across = overflowX !== 'visible' && (box.left < outer.left - 1 || box.right > outer.right + 1);
    const down = overflowY !== 'visible' && (box.top < outer.top - 1 || box.bottom > outer.bottom + 1);
    if (!across && !down) continue;
    const text = `Clipped by ${tagOf(container)}, ${boxText(container)}`;
    const properties = across ? ['overflow-x', 'width'] : ['overflow-y', 'height'];
    return [{ text, nodeId: nodeIdOf(container), properties }];
  }
  const beyond = Math.round(box.right + scrollX - rootElement().clientWidth);
  return beyond > 0 ? [{ text: `It reaches ${beyond} px past the window's right edge.` }] : [];
}

function luminance({ red, green, blue }: Colour): number {
  const linear = (value: number): number =>
    value <= 10.31 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** The element and those of its ancestors that paint a background, the nearest first. */
function backgroundsOf(element: Element): Element[] {
  return upFrom(element).filter((at) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(at);
    return colourOf(backgroundColor).alpha > 0 || backgroundImage !== 'none';
  });
}

function canvasColour(): Colour {
  const scheme = getComputedStyle(rootElement()).colorScheme;
  const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches;
  const isDark = scheme.includes('dark') && (!scheme.includes('light') || prefersDark);
  return colourOf(isDark ? 'rgb(18, 18, 18)' : 'rgb(255, 255, 255)');
}

/** Of its text against the backgrounds of its ancestors. On a picture or a gradient it is unknown. */
function contrastOf(element: Element): { ratio: number; text: string } | undefined {
  const styles = backgroundsOf(element).map((at) => getComputedStyle(at));
  if (styles.some(({ backgroundImage }) => backgroundImage !== 'none')) return undefined;
  const paper = styles.reduceRight(
    (under, style) => over(colourOf(style.backgroundColor), under),
    canvasColour(),
  );
  const ink = over(colourOf(getComputedStyle(element).color), paper);
  const [darker, lighter] = [luminance(ink), luminance(paper)].sort((a, b) => a - b) as [number, number];
  const ratio = (lighter + 0.05) / (darker + 0.05);
  const rgb = ({ red, green, blue }: Colour): string =>
    `rgb(${[red, green, blue].map(Math.round).join(', ')})`;
  return { ratio, text: `${rgb(ink)} on ${rgb(paper)}, a contrast of only ${ratio.toFixed(1)} to 1` };
}

function legibility(element: Element): Finding[] {
  const [nearest = element] = backgroundsOf(element);
  const behind = {
    text: `Behind it is ${tagOf(nearest)}`,
    nodeId: nodeIdOf(nearest),
    properties: ['background-color'],
  };
  const contrast = element.textContent.trim() ? contrastOf(element) : undefined;
  return [
    ...(nearest === element ? [] : [behind]),
    ...(contrast && contrast.ratio < LEAST_CONTRAST ? [{ text: `Its text is ${contrast.text}.` }] : []),
  ];
}

/** The text that stands out least from its background, if it is hard to read. */
export function faintest(): string {
  const texts = queryDeep(document, '*')
    .slice(0, MAX_SEARCHED)
    .filter((element) => holdsText(element) && isRendered(element) && !element.matches(':disabled'));
  const faint = texts
    .flatMap((element) => {
      const contrast = contrastOf(element);
      return contrast && contrast.ratio < FAINT ? [{ element, ...contrast }] : [];
    })
    .sort((a, b) => a.ratio - b.ratio);
  const [worst] = faint;
  if (!worst) return '';
  const others = faint.length > 1 ? ` ${faint.length - 1} more may be hard to read.` : '';
  return `The text of ${named(worst.element)} is ${worst.text}.${others}`;
}

export function examine(target: Target): Examination {
  const element = resolve(target);
  const clipped = clipping(element);
  const findings = isRendered(element)
    ? [...legibility(element), ...covering(element), ...clipped]
    : [{ text: 'It is not rendered.' }];
  const { clientWidth } = rootElement();
  const box = `${boxText(element)}, in a window ${clientWidth} px wide`;
  return { nodeId: nodeIdOf(element), tag: startTag(element), box, findings };
}

/** For each name, the computed value and the longhands that it sets. A name that is no property has none. */
export function propertiesOf(nodeId: number, names: string[]): { value: string; longhands: string[] }[] {
  const computed = getComputedStyle((nodeAt(nodeId) as Element | undefined) ?? rootElement());
  const side =
    computed.direction === 'rtl' ? { start: 'right', end: 'left' } : { start: 'left', end: 'right' };
  const physical = (name: string): string =>
    name.startsWith('--') || computed.writingMode !== 'horizontal-tb'
      ? name
      : name
          .replace(/inline-(start|end)/, (_, end: 'start' | 'end') => side[end])
          .replace(/block-(start|end)/, (_, end) => (end === 'start' ? 'top' : 'bottom'))
          .replace(/(inline|block)-size/, (_, axis) => (axis === 'inline' ? 'width' : 'height'))
          .replace(/^inset-/, '');
  return names.map((name) => {
    const { style } = document.createElement('div');
    style.setProperty(name, 'inherit');
    return { value: computed.getPropertyValue(name), longhands: [...style].map(physical) };
  });
}

/** Why the page does not fit a device of this width, if it does not. */
export function tooWide(deviceWidth: number): string {
  const { clientWidth, scrollWidth } = rootElement();
  if (document.URL === 'about:blank') return '';
  if (clientWidth > deviceWidth + 1)
    return `The page is laid out ${clientWidth} px wide and shown smaller, since no <meta name="viewport"> gives it the device's width.`;
  if (scrollWidth <= clientWidth + 1) return '';
  const reach = (element: Element): number => element.getBoundingClientRect().right + scrollX;
  const beyond = queryDeep(document, '*').filter((element) => reach(element) > clientWidth + 1);
  // The sort is stable, so of those that reach as far the outermost comes first.
  const widest = beyond
    .sort((a, b) => reach(b) - reach(a))
    .find((element) => getComputedStyle(element).position !== 'fixed' && containersOf(element).length === 0);
  const cause = widest ? ` ${named(widest)} reaches furthest: ${boxText(widest)}.` : '';
  return `The page is ${scrollWidth} px wide, in a window of ${clientWidth} px.${cause}`;
}
