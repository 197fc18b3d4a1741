/** What style sheets add to a page: their rules, which tell cheaply where to look, and the text that CSS generates. */
import { ICON_FONT } from '../../shared/lexicon.ts';
import { whileStill } from './tree.ts';

export type Tree = Document | ShadowRoot;

const PSEUDO = /::?(before|after)\b/g;

/** The whole selector that a nested rule stands for, without `::before` and `::after`. */
export function selectorOf(rule: CSSRule | null): string {
  if (!rule) return '*';
  if (!(rule instanceof CSSStyleRule)) return selectorOf(rule.parentRule);
  const own = rule.selectorText.replace(/(^|[\s,>+~])(?=::?(before|after)\b)/g, '$1*').replace(PSEUDO, '');
  return own.includes('&') ? own.replaceAll('&', `:is(${selectorOf(rule.parentRule)})`) : own;
}

function rulesIn(rules: CSSRuleList, found: CSSRule[] = []): CSSRule[] {
  for (let at = 0, { length } = rules; at < length; at++) {
    const rule = rules[at] as CSSGroupingRule | CSSImportRule;
    const inner = rule instanceof CSSImportRule ? rule.styleSheet?.cssRules : rule.cssRules;
    found.push(rule);
    if (inner) rulesIn(inner, found);
  }
  return found;
}

let edits = 0;

export const sheetsOf = (tree: Tree): CSSStyleSheet[] => [...tree.styleSheets, ...tree.adoptedStyleSheets];

/** A script has edited some sheet, so all are read again. */
export function forgetRules(): void {
  edits++;
}

/**
 * Makes a function that gives what `digest` makes of each sheet of a tree. A sheet is read once, and again when it
 * has been edited. A sheet of another origin keeps its rules to itself, and gives nothing.
 */
export function sheetReader<Digest>(
  digest: (rules: CSSRule[]) => Digest,
): (tree: Tree) => (Digest | undefined)[] {
  const known = new WeakMap<CSSStyleSheet, { version: string; digest: Digest }>();
  function read(sheet: CSSStyleSheet): Digest | undefined {
    try {
      const version = `${edits} ${sheet.cssRules.length}`;
      if (known.get(sheet)?.version !== version)
        known.set(sheet, { version, digest: digest(rulesIn(sheet.cssRules)) });
      return known.get(sheet)?.digest;
    } catch {
      return undefined;
    }
  }
  return (tree) => sheetsOf(tree).map(read);
}

/** Makes a function that joins the selectors which `pick` takes from a tree's sheets. `unread`: one gave nothing. */
export function selectorFinder(
  pick: (rule: CSSStyleRule) => string[],
): (tree: Tree) => { selector: string; unread: boolean } {
  const read = sheetReader((rules) =>
    rules.flatMap((rule) => (rule instanceof CSSStyleRule ? pick(rule) : [])),
  );
  return (tree) => {
    const all = read(tree);
    const selectors = all.flatMap((some) => some ?? []);
    return {
      selector: selectors.length > 0 ? `:is(${selectors.join()})` : '',
      unread: all.includes(undefined),
    };
  };
}

export type Side = '::before' | '::after';

const STRINGS = /"((?:[^"\\]|\\.)*)"/g;
const WORDS = /[\p{L}\p{N}\p{Sc}%✓✔✗✘]/u;
const SIGNS = /^\s*[-−–+()<>≤≥~±°]\s*$/;
const AMOUNT = /^\s*\p{Sc}?\s*\d[\d\s.,]*\S{0,4}\s*$/u;

function stringsIn(content: string): string {
  // What follows a slash is for screen readers.
  const drawn = content.replace(/url\("[^"]*"\)/g, '').replace(/" \/ .*$/, '"');
  return [...drawn.matchAll(STRINGS)]
    .map(([, text = '']) => text.replace(/\\a ?/g, ' ').replace(/\\(.)/g, '$1'))
    .join('');
}

const findSelector = selectorFinder((rule) => {
  const { content } = rule.style;
  const text = content && stringsIn(content);
  return text !== undefined &&
    content &&
    (/attr\(|var\(/.test(content) || WORDS.test(text) || SIGNS.test(text))
    ? [selectorOf(rule)]
    : [];
});

interface Candidates {
  selector: string;
  /** Where a sheet cannot be read: whether the first element of each kind had any content. */
  kinds: Map<string, boolean> | undefined;
}

/** Asking every element for two more styles would double the cost of a snapshot. */
const candidatesIn = whileStill((root: Tree): Candidates => {
  const { selector, unread } = findSelector(root);
  return { selector, kinds: unread ? new Map() : undefined };
});

export function mayGenerate(element: Element): boolean {
  if (!element.isConnected) return false;
  const { selector, kinds } = candidatesIn(element.getRootNode() as Document);
  if ((selector && element.matches(selector)) || element.shadowRoot?.adoptedStyleSheets.length) return true;
  if (!kinds || !element.hasAttributes()) return false;
  const kind = `${element.localName} ${element.getAttribute('class')} ${element.getAttributeNames()}`;
  if (!kinds.has(kind))
    kinds.set(
      kind,
      ['::before', '::after'].some(
        (side) =>
          getComputedStyle(element, side).content.length > 4 ||
          /^"[^"]/.test(getComputedStyle(element, side).content),
      ),
    );
  return kinds.get(kind) === true;
}

/** The text on one side of an element, and its style. Icons and mere punctuation are no text. */
export function generatedText(
  element: Element,
  side: Side,
): { text: string; style: CSSStyleDeclaration } | undefined {
  const style = getComputedStyle(element, side);
  const text = stringsIn(style.content);
  // A sign says something only beside a number, and not as the bullet of a list.
  const isSign =
    SIGNS.test(text) &&
    AMOUNT.test(element.textContent.slice(0, 40)) &&
    !(element.matches('li') && /\s/.test(text));
  if (!WORDS.test(text) && !isSign) return undefined;
  const shown =
    style.display !== 'none' &&
    style.visibility === 'visible' &&
    Number(style.opacity) > 0.05 &&
    !/^matrix\(0,/.test(style.transform);
  if (!shown || ICON_FONT.test(style.fontFamily.split(',')[0] ?? '')) return undefined;
  const apart =
    !isSign &&
    (style.display !== 'inline' ||
      style.position === 'absolute' ||
      `${style.marginLeft}${style.marginRight}` !== '0px0px');
  return { text: apart ? ` ${text} ` : text, style };
}
