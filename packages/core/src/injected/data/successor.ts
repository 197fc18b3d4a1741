/** Finds a table or a list again on its next page. */
import { childElements, isRendered, parentOf, rootElement } from '../dom/tree.ts';
import { listOf, slotsOf } from './cards.ts';
import { largest, type Source, sourcesIn } from './sources.ts';

type Step = [tag: string, index: number];

export interface Identity {
  signature: string;
  /** The way down to it from the root of the document. */
  path: Step[];
  /** Where a card has its texts. None for a grid. */
  slots: string[];
}

const childrenNamed = (parent: Element, tag: string): Element[] =>
  childElements(parent).filter(({ localName }) => localName === tag);

function pathOf(element: Element): Step[] {
  const parent = parentOf(element);
  const { localName } = element;
  return parent ? [...pathOf(parent), [localName, childrenNamed(parent, localName).indexOf(element)]] : [];
}

export function identityOf(source: Source | undefined): Identity {
  const card = source?.kind === 'cards' ? source.items()[0] : undefined;
  return {
    signature: source?.signature ?? '',
    path: source ? pathOf(source.root) : [],
    slots: card ? slotsOf(card) : [],
  };
}

/** Cards may have other classes on another page, or be too few to look like a list, so their place counts first. */
export function successorTo(
  { signature, path, slots }: Identity,
  old: Element | undefined,
): Source | undefined {
  const place = old?.isConnected
    ? old
    : path.reduce<Element | undefined>(
        (at, [tag, index]) => at && childrenNamed(at, tag)[index],
        rootElement(),
      );
  const all = sourcesIn(place);
  const alike = all.filter((one) => one.signature === signature);
  const isLikeOurs = (card: Element | undefined): boolean =>
    card !== undefined && slotsOf(card).filter((slot) => slots.includes(slot)).length > slots.length / 2;
  const inPlace = all.filter(({ root, items }) => root === place && (root === old || isLikeOurs(items()[0])));
  const found = alike.find(({ root }) => root === place) ?? largest(inPlace);
  if (found || !place || slots.length === 0) return found ?? largest(alike);
  const cards = childElements(place).filter((card) => isRendered(card) && isLikeOurs(card));
  const few = cards.length > 0 ? listOf(cards, signature) : undefined;
  return few ? { ...few, kind: 'cards' } : largest(alike);
}
