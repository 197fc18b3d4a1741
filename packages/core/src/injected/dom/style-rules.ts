/** The rules of a document's style sheets, which tell cheaply which elements are worth a closer look. */

function selectorsIn(rules: CSSRuleList, pick: (rule: CSSStyleRule) => string[]): string[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSImportRule)
      return rule.styleSheet ? selectorsIn(rule.styleSheet.cssRules, pick) : [];
    const own = rule instanceof CSSStyleRule ? pick(rule) : [];
    const inner = (rule as CSSGroupingRule).cssRules;
    return inner?.length ? [...own, ...selectorsIn(inner, pick)] : own;
  });
}

/**
 * Makes a function that gives the selectors which `pick` takes from a tree's sheets. Each sheet is read once, and
 * again when it has gained rules. `unread`: a sheet is of another origin, and keeps its rules to itself.
 */
export function selectorFinder(
  pick: (rule: CSSStyleRule) => string[],
): (root: Document | ShadowRoot) => { selector: string; unread: boolean } {
  const known = new WeakMap<CSSStyleSheet, { count: number; selectors: string[] }>();
  function selectorsOf(sheet: CSSStyleSheet): string[] | undefined {
    try {
      const count = sheet.cssRules.length;
      if (known.get(sheet)?.count !== count)
        known.set(sheet, { count, selectors: selectorsIn(sheet.cssRules, pick) });
      return known.get(sheet)?.selectors;
    } catch {
      return undefined;
    }
  }
  return (root) => {
    const all = [...root.styleSheets, ...root.adoptedStyleSheets].map(selectorsOf);
    const selectors = all.flatMap((some) => some ?? []);
    return {
      selector: selectors.length > 0 ? `:is(${selectors.join()})` : '',
      unread: all.includes(undefined),
    };
  };
}
