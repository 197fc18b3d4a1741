/** Which declaration sets a property of an element. */
import type { Declaration } from '../../browser/cdp/styles.ts';

const INHERITED =
  /^(--|font|color$|color-scheme|(accent|caret)-color|cursor|direction|fill|stroke|hyphens|letter-spacing|line-height|list-style|overflow-wrap|pointer-events|tab-size|text-(align|indent|shadow|transform|wrap)|visibility|white-space|word-|writing-mode|border-(collapse|spacing))/;

/** `later` comes after `earlier` in the cascade. Among important declarations, the layers count the other way round. */
function beats(later: Declaration, earlier: Declaration | undefined): boolean {
  if (!earlier?.important) return true;
  return later.important && !earlier.isDefault && (later.layer === earlier.layer || later.layer === 'inline');
}

export class Cascade {
  /** For the element and each of its ancestors, by longhand. */
  private readonly winners: Map<string, Declaration>[];

  constructor(
    levels: Declaration[][],
    private readonly longhandsOf: (name: string) => string[],
  ) {
    this.winners = levels.map((declarations) => {
      const winners = new Map<string, Declaration>();
      for (const declaration of declarations)
        for (const longhand of longhandsOf(declaration.name))
          if (beats(declaration, winners.get(longhand))) winners.set(longhand, declaration);
      return winners;
    });
  }

  /** Those of the page's own style sheets that have an effect on the element itself. */
  get own(): Declaration[] {
    return [...new Set(this.winners[0]?.values())].filter(({ isDefault }) => !isDefault);
  }

  /** A shorthand may have several. */
  settersOf(name: string): { declaration: Declaration; inherited: boolean }[] {
    const found = this.longhandsOf(name).flatMap((longhand) => {
      for (const [level, winners] of this.winners.entries()) {
        const declaration = winners.get(longhand);
        if (declaration && declaration.value !== 'inherit') return [{ declaration, inherited: level > 0 }];
        if (!declaration && !INHERITED.test(longhand)) break;
      }
      return [];
    });
    return [...new Map(found.map((one) => [one.declaration, one])).values()];
  }
}
