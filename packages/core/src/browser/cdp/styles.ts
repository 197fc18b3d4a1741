/** The declarations that apply to an element. Only the debugger knows them, since a script cannot read every sheet. */
import type { Frame } from './frame.ts';
import type { Generated, Place, SourceMaps } from './source-maps.ts';

export interface Declaration {
  name: string;
  value: string;
  important: boolean;
  /** Its selector, inside its conditions, such as `@media (min-width: 40em) .card`. */
  rule: string;
  /** The browser's own style sheet has it. */
  isDefault: boolean;
  /** The names of its cascade layers. It is `inline` in a style attribute. */
  layer: string;
  /** Without a line, only the file is known. */
  source(): Promise<Place | { url: string } | undefined>;
}

interface Style {
  styleSheetId?: string;
  cssProperties: {
    name: string;
    value: string;
    important?: boolean;
    disabled?: boolean;
    parsedOk?: boolean;
    range?: { startLine: number; startColumn: number };
  }[];
}

interface Rule {
  selectorList: { text: string; selectors: { text: string }[] };
  nestingSelectors?: string[];
  origin: string;
  style: Style;
  media?: { text: string }[];
  containerQueries?: { text: string }[];
  layers?: { text: string }[];
}

interface Matched {
  attributesStyle?: Style;
  inlineStyle?: Style;
  matchedCSSRules?: { rule: Rule; matchingSelectors: number[] }[];
}

interface Sheet extends Omit<Generated, 'url'> {
  styleSheetId: string;
  sourceURL: string;
  ownerNode?: number;
  /** It stands in the page's HTML. */
  isInline: boolean;
  /** A script has changed its rules. */
  isMutable: boolean;
}

/** For the element and then for each of its ancestors, in the order of the cascade: the weakest first. */
export async function declarationsOf(
  frame: Frame,
  nodeId: number,
  maps: SourceMaps,
): Promise<Declaration[][]> {
  const { cdp } = frame;
  const sheets = new Map<string, Sheet>();

  async function sourceOf(
    style: Style,
    at: Style['cssProperties'][number]['range'],
  ): ReturnType<Declaration['source']> {
    const sheet = sheets.get(style.styleSheetId ?? '');
    if (!sheet || !at) return undefined;
    const { sourceURL, startLine, startColumn, ownerNode: backendNodeId } = sheet;
    const { node } = backendNodeId ? await frame.talk(cdp.send('DOM.describeNode', { backendNodeId })) : {};
    const attributes = node?.attributes ?? [];
    // Vite names the file that it has made a sheet of, though not line for line.
    const path = attributes.find((_, index) => attributes[index - 1] === 'data-vite-dev-id');
    const madeOf = path?.replace(/^.+(?=(\/[^/]+){2}$)/, '…');
    const url = madeOf ?? sourceURL;
    const column = at.startColumn + 1 + (at.startLine === 0 ? startColumn : 0);
    const place = { url, line: startLine + at.startLine + 1, column };
    const isFile = (sheet.isInline && !sheet.isMutable) || node?.localName !== 'style';
    return (
      (await maps.originOf(place, { ...sheet, url })) ??
      (!url ? undefined : isFile ? place : madeOf ? { url } : undefined)
    );
  }

  function declarationsIn(
    style: Style | undefined,
    rule: string,
    layer: string,
    isDefault = false,
  ): Declaration[] {
    const all = style?.cssProperties ?? [];
    // What was written comes with its place, and then again as the browser has parsed it.
    const written = all.some(({ range }) => range) ? all.filter(({ range }) => range) : all;
    return written
      .filter(({ disabled, parsedOk }) => !disabled && parsedOk !== false)
      .map(({ name, value, important = false, range }) => ({
        name: name.startsWith('--') ? name : name.toLowerCase(),
        value: value.replace(/\s*!\s*important$/i, ''),
        ...{ important, rule, layer, isDefault },
        source: () => sourceOf(style as Style, range),
      }));
  }

  function levelOf({ attributesStyle, inlineStyle, matchedCSSRules = [] }: Matched): Declaration[] {
    const ofRules = matchedCSSRules.flatMap(({ rule, matchingSelectors }) => {
      const { selectorList, nestingSelectors = [], media = [], containerQueries = [], layers = [] } = rule;
      const parts = [
        ...media.map(({ text }) => `@media ${text}`),
        ...containerQueries.map(({ text }) => `@container ${text}`),
        ...nestingSelectors.toReversed(),
        selectorList.selectors[matchingSelectors.at(-1) ?? -1]?.text ?? selectorList.text,
      ];
      const layer = layers.map(({ text }) => `.${text}`).join('');
      return declarationsIn(rule.style, [...new Set(parts)].join(' '), layer, rule.origin === 'user-agent');
    });
    return [
      ...ofRules.filter(({ isDefault }) => isDefault),
      ...declarationsIn(attributesStyle, 'an attribute', ''),
      ...ofRules.filter(({ isDefault }) => !isDefault),
      ...declarationsIn(inlineStyle, 'the style attribute', 'inline').map((one) => ({
        ...one,
        source: async () => undefined,
      })),
    ];
  }

  const note = ({ header }: { header: Sheet }): void => void sheets.set(header.styleSheetId, header);
  const objectId = (await frame.handle('nodeAt', nodeId)) as string;
  cdp.on('CSS.styleSheetAdded', note);
  try {
    await frame.talk(
      Promise.all([
        cdp.send('DOM.getDocument', { depth: 0 }),
        cdp.send('DOM.enable'),
        cdp.send('CSS.enable'),
      ]),
    );
    const node = await frame.talk(cdp.send('DOM.requestNode', { objectId }));
    const matched = await frame.talk(cdp.send('CSS.getMatchedStylesForNode', node));
    return [matched, ...(matched.inherited ?? [])].map(levelOf);
  } finally {
    cdp.off('CSS.styleSheetAdded', note);
    // Left on, they would tell of every change of the page.
    Promise.all([cdp.send('CSS.disable'), cdp.send('DOM.disable')]).catch(() => {});
  }
}
