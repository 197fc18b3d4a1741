/** The rules of a tree's style sheets, which tell cheaply which elements are worth a closer look. */

export type Tree = Document | ShadowRoot;

const PSEUDO = /::?(before|after)\b/g;
let edits = 0;

export const sheetsOf = (tree: Tree): CSSStyleSheet[] => [...tree.styleSheets, ...tree.adoptedStyleSheets];

/** A script has edited some sheet, so all are read again. */
export function forgetRules(): void {
  edits++;
}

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
