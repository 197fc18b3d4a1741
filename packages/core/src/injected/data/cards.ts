/** Finds lists of repeated cards: elements that stand in like places and are built alike. */
import { cached } from '../../shared/objects.ts';
import { GRIDS } from '../aria/roles.ts';
import {
  childElements,
  closest,
  holdsText,
  isInside,
  isRendered,
  parentOf,
  queryDeep,
  upFrom,
} from '../dom/tree.ts';

const MAX_PARTS = 200;
const MAX_TEXT = 3000;
const SAMPLE = 12;
const MAX_TRIED = 12;
const NO_CARDS = /^(tr|td|th|tbody|option|script|style|p|h\d|br|label|dt|dd|pre|button)$/;
const MARGINS = 'nav, header, footer, aside, [role=navigation], [role=menu], [role=menubar], [role=tablist]';

/** Its tag and first class. Later classes and numbers tend to tell its state or its record. */
export const buildOf = (element: Element): string =>
  `${element.localName}.${element.classList[0]?.replace(/\d+/g, '') ?? ''}`;

/** Where a card has its texts, as paths. None if it is too large for a card. */
export function slotsOf(card: Element): string[] {
  if (
    card.getElementsByTagName('*')[MAX_PARTS] ||
    card.textContent.length > MAX_TEXT ||
    card.querySelector('table')
  )
    return [];
  const below = (part: Element, path: string): string[] => [
    ...(holdsText(part) ? [path] : []),
    ...childElements(part).flatMap((child) =>
      child.matches('script, style') ? [] : below(child, `${path} ${buildOf(child)}`),
    ),
  ];
  return below(card, '');
}

const depthOf = (element: Element): number => upFrom(element).length;

export interface CardList {
  root: Element;
  /** The same for this list on its next page. */
  signature: string;
  /** About how many values it holds. */
  size: number;
  items(): Element[];
}

/** The list of which `alike` are some. Others may stand in further rows of a layout, or under further headings. */
export function listOf(alike: Element[], signature: string): CardList | undefined {
  const [first] = alike as [Element];
  const sample = alike.filter((_, at) => at % Math.ceil(alike.length / SAMPLE) === 0).map(slotsOf);
  const usual = [...new Set(sample.flat())].filter(
    (slot) => sample.filter((slots) => slots.includes(slot)).length > sample.length / 2,
  );
  if (usual.length === 0) return undefined;
  const [tag, parentBuild, depth] = [first.localName, buildOf(parentOf(first) as Element), depthOf(first)];
  const shared = [...first.classList].filter(
    (name) => alike.filter((other) => other.classList.contains(name)).length > alike.length / 2,
  );
  const judged = new WeakSet<Element>();
  const belongs = (card: Element): boolean => {
    if (judged.has(card)) return true;
    if (buildOf(parentOf(card) ?? card) !== parentBuild || depthOf(card) !== depth) return false;
    const slots = slotsOf(card);
    const common = usual.filter((slot) => slots.includes(slot)).length;
    const fits =
      common > 0 &&
      (common >= usual.length / 2 ||
        (shared.length > 0 && shared.every((name) => card.classList.contains(name))));
    return fits && Boolean(judged.add(card));
  };
  const inside = (root: Element): Element[] =>
    queryDeep(root, tag).filter((card) => belongs(card) && isRendered(card));
  const around = (cards: Element[]): Element =>
    closest(parentOf(first), (at) => isInside(cards.at(-1) ?? first, at)) as Element;
  const root = around(alike);
  const wider =
    usual.length > 1 && shared.length > 0 && alike.length < 13 ? inside(parentOf(root) ?? root) : [];
  const top = wider.length > alike.length ? (parentOf(root) ?? root) : root;
  const count = inside(top).length;
  const fields = Math.min(
    10,
    sample.map(({ length }) => length).sort((a, b) => a - b)[sample.length >> 1] ?? 0,
    usual.length * 3,
  );
  // Rows of a layout, which each hold several cards, repeat every slot.
  const isLayout =
    usual.length > 1 &&
    sample.every((slots) => slots.length === 0 || slots.length >= new Set(slots).size * 2);
  const weight =
    (fields < 2 ? 0.1 : 1) * (closest(top, (at) => at.matches(MARGINS)) ? 0.1 : 1) * (isLayout ? 0.2 : 1);
  return { root: top, signature, size: count * fields * weight, items: () => inside(top) };
}

/** The likeliest lists, and any that `near` is in or around. */
export function cardLists(near?: Element): CardList[] {
  const groups = new Map<string, Element[]>();
  const lone = new Map<Element, number>();
  for (const parent of queryDeep(document, '*')) {
    if (parent.childElementCount < 2 && !parent.shadowRoot) continue;
    if (parent.closest(`svg, select, ${GRIDS}`)) continue;
    for (const [tag, all] of Map.groupBy(childElements(parent), ({ localName }) => localName)) {
      const children = all.length < 2 || NO_CARDS.test(tag) ? [] : all.filter(isRendered);
      if (children.length < 2) continue;
      const kinds = [...Map.groupBy(children, buildOf)].sort(([, a], [, b]) => b.length - a.length);
      const [build] = kinds[0] as [string, Element[]];
      // Without classes, like parents say too little for their children to be of one list.
      const place =
        parent.classList.length > 0 && !build.endsWith('.')
          ? depthOf(parent)
          : lone.set(parent, lone.size).size * -1;
      const key = `${buildOf(parent)} ${build} ${place}`;
      const group = cached(groups, key, () => []);
      for (const child of children) group.push(child);
    }
  }
  const isNear = (cards: Element[]): boolean =>
    near !== undefined && cards.some((card) => isInside(card, near) || isInside(near, card));
  const bulk = (cards: Element[]): number =>
    cards.length * Math.min(10, new Set(slotsOf(cards[cards.length >> 1] as Element)).size) ** 2;
  const ranked = [...groups]
    .map(([key, cards]) => ({ key, cards, bulk: bulk(cards) }))
    .filter(({ bulk }) => bulk > 0)
    .sort((a, b) => b.bulk - a.bulk);
  const tried = [
    ...ranked.slice(0, MAX_TRIED),
    ...ranked
      .slice(MAX_TRIED)
      .filter(({ cards }) => isNear(cards))
      .slice(0, MAX_TRIED),
  ];
  return tried.flatMap(({ key, cards }) => listOf(cards, key.replace(/ \S+$/, '')) ?? []);
}
