/** What leaves the page of each row. */
import { STYLING_CLASS } from '../../shared/lexicon.ts';
import { seenText } from '../aria/names.ts';
import { headingLevel } from '../aria/roles.ts';
import { childElements, closest, isRendered, parentOf, upFrom } from '../dom/tree.ts';
import { columnOf } from '../model/tables.ts';
import type { Value } from './records.ts';

export interface Cell {
  text: string;
  links?: string[];
  /** Where the grid says that it is. Otherwise it follows the cell before it. */
  column?: number;
  /** How many columns and rows it spans, if more than one. */
  across?: number;
  down?: number;
  /** For a part of a card: its way down from the card, its classes, and what its column may be called. */
  slot?: { path: string; classes: string; name: string; listed: boolean; button: boolean };
}

export interface Row {
  key: number;
  index?: number | undefined;
  kind: 'header' | 'data' | 'footer';
  cells: Cell[];
  /** It stands in for one that has not come. */
  loading?: true;
  /** It has rows below it that are not shown. */
  folded?: true;
}

export function gridCell({ element, text, links }: Value, column: number | undefined): Cell {
  const span = (name: string): number =>
    Number(element.getAttribute(name) ?? element.getAttribute(`aria-${name}`) ?? 1);
  // A span of 0 reaches to the end of its section.
  const rest = (): number =>
    (element.closest('tr')?.parentElement?.childElementCount ?? 1) -
    (element.closest('tr')?.sectionRowIndex ?? 0);
  const [across, down] = [
    span('colspan'),
    span('rowspan') === 1
      ? 1
      : element.matches('td, th')
        ? Math.min(span('rowspan') || rest(), rest())
        : span('rowspan'),
  ];
  const place = column ?? (columnOf(element) || undefined);
  return {
    text,
    ...(links.length > 0 && { links }),
    ...(place !== undefined && { column: place }),
    ...(across > 1 && { across }),
    ...(down > 1 && { down }),
  };
}

/** The page's own word for a part of a card. */
function slotName(element: Element, card: Element): string {
  const parts = [element, parentOf(element)].filter(
    (part): part is Element => part !== null && part !== card,
  );
  const term = element.closest('dd')?.previousElementSibling;
  if (term?.localName === 'dt') return seenText(term).replace(/:$/, '');
  const stated = parts.map((part) =>
    ['itemprop', 'data-field', 'data-label'].map((name) => part.getAttribute(name)).find(Boolean),
  );
  const classes = parts.map((part) =>
    [...part.classList]
      .find((name) => !STYLING_CLASS.test(name))
      ?.replace(/^.*__|^(card|item|product)[-_]/, ''),
  );
  const heading = closest(element, (at) => at === card || headingLevel(at)) !== card;
  return (
    stated.find(Boolean) ??
    (heading
      ? (classes[0] ?? 'title')
      : (classes[0] ??
        (element.matches('time')
          ? 'date'
          : parts[1]?.childElementCount === 1 || element.matches('li')
            ? classes[1]
            : undefined) ??
        ''))
  );
}

export function cardCells(card: Element, values: Value[]): Cell[] {
  const hrefs = new Set<string>();
  const outer = card.parentElement?.closest('a[href]') as HTMLAnchorElement | null | undefined;
  return values.flatMap(({ element, path, text, links, image }): Cell[] => {
    const slot = {
      ...{
        path,
        classes: element.getAttribute('class') ?? '',
        name: element === card ? '' : slotName(element, card),
      },
      listed:
        element !== card &&
        (element.matches('li, li > *, a, span') || getComputedStyle(element).display.startsWith('inline')),
      button: element.closest('button, dt') !== null && !card.closest('button'),
    };
    const fresh = [...links, ...(outer ? [outer.href] : [])].filter(
      (href) => !hrefs.has(href) && hrefs.add(href),
    );
    return [
      ...(text ? [{ text, slot }] : []),
      ...fresh.map((href) => ({
        text: href,
        slot: {
          ...slot,
          path: href === [...hrefs][0] ? 'link' : `${path} link`,
          classes: '',
          name: href === [...hrefs][0] ? 'link' : `${slot.name || 'other'} link`,
          button: false,
        },
      })),
      ...(image ? [{ text: image, slot: { ...slot, path: `${path} image`, name: 'image' } }] : []),
    ];
  });
}

/** In a table that is made of plain boxes, the texts of the line above the first row, each over one of its cells. */
export function headerAbove(card: Element): { header: Element; names: string[] } | undefined {
  const cells = childElements(card).filter(isRendered);
  const lefts = cells.map((cell) => cell.getBoundingClientRect().left);
  if (cells.length < 2 || new Set(lefts).size < cells.length) return undefined;
  for (const at of upFrom(card, 7)) {
    for (
      let header = at.previousElementSibling;
      header;
      header = header.childElementCount === 1 ? header.firstElementChild : null
    ) {
      const above = childElements(header.querySelector('tr:last-child') ?? header).filter(isRendered);
      const aligned =
        above.length === cells.length &&
        above.every(
          (cell, index) => Math.abs(cell.getBoundingClientRect().left - (lefts[index] as number)) < 20,
        );
      if (aligned) return { header, names: above.map((cell) => seenText(cell)) };
    }
  }
  return undefined;
}
