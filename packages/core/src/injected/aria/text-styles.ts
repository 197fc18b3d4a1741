/** Marks for the styles that change what a text means: 10^3, 101_2, 1/2 and a price that is ~~struck out~~. */
import { ORDINAL_ENDING } from '../../shared/lexicon.ts';
import { dependOn } from '../dom/dependencies.ts';
import { closest, isElement, isText, parentOf } from '../dom/tree.ts';
import { CONTROLS } from './roles.ts';

type Side = 'before' | 'after';

const STRUCK = '~~';
/** Digits of at most this share of the size of those before them are a price's cents. */
const SMALL = 0.85;
/** The sign before each part of a formula, by the element that holds the parts. */
const FORMULAS: Record<string, string[]> = {
  msup: ['', '^'],
  msub: ['', '_'],
  msubsup: ['', '_', '^'],
  mfrac: ['', '/'],
};

const runsOn = (display: string): boolean => /^(inline|contents|math|block math)$/.test(display);
const endsLine = (element: Element): boolean =>
  element.localName === 'br' || !runsOn(getComputedStyle(element).display);
/** A control's words are written apart from those around it. */
const endsRun = (element: Element): boolean => endsLine(element) || element.matches(CONTROLS);

/** The nearest text on one side that `counts`, unless an element that `ends` the search lies between. */
function textBeside(
  start: Node,
  side: Side,
  ends: (element: Element) => boolean,
  counts = (text: string): boolean => text.trim() !== '',
): Text | undefined {
  const inside = (node: Node | null): Text | 'ended' | undefined => {
    for (let at = node; at; at = side === 'before' ? at.previousSibling : at.nextSibling) {
      if (isText(at) && counts(at.data)) return at;
      if (!isElement(at) || !at.checkVisibility({ opacityProperty: true })) continue;
      const found = ends(at) ? 'ended' : inside(side === 'before' ? at.lastChild : at.firstChild);
      if (found) return found;
    }
    return undefined;
  };
  for (let at: Node | null = start; at; at = at.parentElement) {
    const found = inside(side === 'before' ? at.previousSibling : at.nextSibling);
    if (found || !at.parentElement || ends(at.parentElement)) return found === 'ended' ? undefined : found;
  }
  return undefined;
}

/** Also by a line that an element around it draws. */
export const isStruck = (element: Element, style = getComputedStyle(element)): boolean =>
  style.getPropertyValue('-webkit-text-decorations-in-effect').includes('line-through') ||
  element.localName === 'del';

/** The marks before and after one of the texts in an element. */
type Marks = [open: string, close: string];

function formulaMarks(part: Element): Marks | undefined {
  if (part.localName === 'msqrt') return ['√(', ')'];
  const whole = part.parentElement;
  const sign = whole && FORMULAS[whole.localName]?.[[...whole.children].indexOf(part)];
  if (typeof sign !== 'string') return undefined;
  const isOne = part.querySelectorAll('mi, mn, mo').length <= 1;
  return isOne ? [sign, ''] : [`${sign}(`, ')'];
}

const sizeOf = (element: Element | null): number =>
  element ? Number.parseFloat(getComputedStyle(element).fontSize) : 0;

/** For a raised or lowered part that would otherwise read as one word or number with the text before it. */
function shiftMarks(
  part: Element,
  { verticalAlign }: CSSStyleDeclaration,
  root?: Element,
): Marks | undefined {
  const lowered = part.localName === 'sub' || verticalAlign === 'sub';
  const shifted = lowered || part.localName === 'sup' || verticalAlign === 'super';
  if (!shifted && (part.firstElementChild || !/^\d{1,3}$/.test(part.textContent))) return undefined;
  const text = part.textContent.trim();
  const [before, after] = (['before', 'after'] as const).map((side) =>
    textBeside(part, side, (at) => at === root || endsLine(at), Boolean),
  );
  const [last, next] = [before?.data.at(-1) ?? ' ', after?.data[0] ?? ' '];
  const afterDigit = /\d/.test(last);
  if (!shifted && !(afterDigit && sizeOf(part) <= sizeOf(before?.parentElement ?? null) * SMALL))
    return undefined;
  dependOn(closest(part, endsLine));
  if (/\s/.test(last) || !/^[-−–+(]?[\p{L}\p{N}]/u.test(text)) return undefined;
  const isNumber = /^[-−–+]?[\d.,]+$/.test(text);
  const goesOn = (isNumber ? /\d/ : /[\p{L}\d]/u).test(next);
  // 1st and CO2 mean the same on one line.
  if (lowered ? isNumber && !afterDigit && !goesOn : afterDigit && ORDINAL_ENDING.test(text))
    return undefined;
  const sign = lowered ? '_' : '^';
  return goesOn || !/^[-−–+]?[\p{L}\p{N}.,]+$/u.test(text) ? [`${sign}(`, ')'] : [sign, ''];
}

/**
 * `text`, which is all or a chunk of `source`, with its marks. `style` is that of its parent. With a `root`, only what
 * lies inside that counts.
 */
export function withMarks(text: string, source: Text, style: CSSStyleDeclaration, root?: Element): string {
  const parent = parentOf(source);
  if (!parent || text.trim() === '') return text;
  let [open, close] = ['', ''];
  let [part, partStyle]: [Element | null, CSSStyleDeclaration] = [parent, style];
  while (part && part !== root && runsOn(partStyle.display)) {
    const marks = part instanceof MathMLElement ? formulaMarks(part) : shiftMarks(part, partStyle, root);
    const isEdge = (side: Side): boolean => !textBeside(source, side, (at) => at === part);
    if (marks && isEdge('before')) open = marks[0] + open;
    if (marks && isEdge('after')) close += marks[1];
    part = parentOf(part);
    if (part) partStyle = getComputedStyle(part);
  }
  if (isStruck(parent, style) && !(root && isStruck(root))) {
    dependOn(closest(parent, endsLine));
    const goesOn = (side: Side): boolean => {
      const other = textBeside(source, side, (at) => at === root || endsRun(at))?.parentElement;
      return !!other && isStruck(other);
    };
    if (!goesOn('before')) open = STRUCK + open;
    if (!goesOn('after')) close += STRUCK;
  }
  if (open === '' && close === '') return text;
  const [start, end] = [text.length - text.trimStart().length, text.trimEnd().length];
  return [
    text.slice(0, start),
    source.data.startsWith(text) ? open : '',
    text.slice(start, end),
    source.data.endsWith(text) ? close : '',
    text.slice(end),
  ].join('');
}
