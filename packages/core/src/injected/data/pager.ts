/** Which of the controls near a table or a list lead to its other pages, and which might. */

import { CURRENT_CLASS } from '../../shared/lexicon.ts';
import { seenText } from '../aria/names.ts';
import { fieldValue } from '../aria/values.ts';
import { floats } from '../dom/layout.ts';
import { closest, follows, isInside, parentOf } from '../dom/tree.ts';
import type { Target } from '../input/targets.ts';
import { lineFor } from '../refs/descriptions.ts';
import type { RefRecord } from '../refs/identity.ts';
import { type Arrow, arrowOf, asPairs, classesOf, isOff, sendsForm } from '../widgets/arrows.ts';

import type { Source } from './sources.ts';
import { hintedTotal, type Nearby, type StatedRange, statedRange, surroundingsOf } from './surroundings.ts';

export interface Candidate {
  /** Its line, with a ref. */
  line: string;
  label: string;
  /** It follows the number of the page that shows, so a pager that has it has not ended. */
  onward: boolean;
}

export interface Pager {
  /** What may be tried, as input that only searches. */
  next: { target: Target; line: string } | undefined;
  /** All that works and could lead to other rows, the likeliest first. */
  candidates: Candidate[];
  /** The list is not on its first page. */
  hasPrevious: boolean;
  page: number | undefined;
  /** From a stated range. */
  total: number | undefined;
  hintedTotal: number | undefined;
  /** Its address and its words, which tell one page from another that has equal rows. */
  state: string;
}

interface Judged extends Nearby, Arrow {
  /** The number on its face. */
  number: number | undefined;
  off: boolean;
}

const MAX_CANDIDATES = 40;
const MAX_JUDGED = 300;
/** What a field holds that sets the page, or its size. */
const PAGE_FIELD = /^\D{0,12}\d+(\D{1,12}\d*)?$/;
const FURNITURE =
  'aside, [role=complementary], [role=contentinfo], :not(main *, article *, section *):is(footer)';

/** A part of the list's frame: a scroll bar, which is blank and thin, or a copy of its header that lies over it. */
function isTrim(element: Element, root: Element): boolean {
  const [{ top, left, width, height }, list] = [
    element.getBoundingClientRect(),
    root.getBoundingClientRect(),
  ];
  const floatsOver = closest(element, (at) => isInside(root, at) || floats(at))?.contains(root) === false;
  const [thin, long] = [Math.min(width, height), Math.max(width, height)];
  const isBar = !element.textContent.trim() && (thin === 0 || (thin < 20 && long > 100));
  return (
    isBar || (floatsOver && Math.abs(top - list.top) < 8 && left >= list.left - 1 && left < list.right - 1)
  );
}

/** Whether it can be ruled out by what it is and where it leads, and not by its words. */
function cannotTurn({ element, role, label, way, number, apart }: Judged, root: Element): boolean {
  if (/^(combobox|textbox|spinbutton)$/.test(role)) return apart || !PAGE_FIELD.test(fieldValue(element));
  if (!/^(button|link|clickable)$/.test(role)) return apart || !/^\d+$/.test(label);
  if (way !== 0 || (number !== undefined && !apart)) return false;
  const isAside = element.closest(FURNITURE) !== null;
  if (!(element instanceof HTMLAnchorElement) || !/^https?:/.test(element.href))
    return apart || isAside || isTrim(element, root);
  if (element.origin !== location.origin) return true;
  if (element.pathname === location.pathname) return apart && element.search === location.search;
  const isPlain = ({ pathname, search }: Location | HTMLAnchorElement): boolean =>
    !/\d|\?/.test(pathname + search);
  // A page that is not numbered has no other page at the site's root.
  const leadsHome = element.pathname === '/' && isPlain(location);
  return apart || (isPlain(element) && (isAside || leadsHome || !follows(element, root)));
}

/** The number of the page that is shown, which may be plain text among the links to the others. */
function currentPage(numbered: Judged[], bar: Element): number | undefined {
  const numbers = numbered.map(({ number }) => number as number);
  const shown = (seenText(bar).match(/\d+/g) ?? []).map(Number);
  const marked = numbered.find(
    ({ element, off }) =>
      off ||
      element.matches('[aria-current]:not([aria-current=false])') ||
      CURRENT_CLASS.test(classesOf(element)),
  );
  // Sizes of a page, such as 10 and 25, have no neighbours.
  const hasNeighbour = (page: number): boolean => numbers.some((other) => Math.abs(other - page) === 1);
  if (marked) return hasNeighbour(marked.number as number) || marked.number === 1 ? marked.number : undefined;
  const plain = shown.filter((page) => page > 0 && !numbers.includes(page) && hasNeighbour(page));
  return new Set(plain).size === 1 ? plain[0] : undefined;
}

/** The smallest box that holds the control and something else. */
const barOf = ({ element }: Judged): Element =>
  closest(
    parentOf(element),
    (at) => at.childElementCount > 1 || at.textContent.trim() !== element.textContent.trim(),
  ) ?? element;

/** Icons beside a stated range are its arrows if the first half works just when there are earlier rows. */
function pointIcons(near: Judged[], range: StatedRange): void {
  for (const icons of Map.groupBy(
    near.filter(({ isIcon, way }) => isIcon && way === 0),
    barOf,
  ).values()) {
    const pairs = asPairs(icons.map(({ element }) => element));
    if (pairs.some(([icon, { way }]) => way < 0 && isOff(icon) !== (range.from === 1))) continue;
    for (const [icon, arrow] of pairs)
      Object.assign(icons.find(({ element }) => element === icon) as Judged, arrow);
  }
}

/** `rows`: how many the list has on this page. */
export function pagerOf(source: Source, rows: number): Pager {
  const { controls, lines } = surroundingsOf(source);
  const range = statedRange(lines, rows);
  const near = controls
    .toSorted((a, b) => Number(a.apart) - Number(b.apart))
    .slice(0, MAX_JUDGED)
    .map((control): Judged => {
      const face = /^\d+$/.exec(seenText(control.element) || control.label)?.[0];
      const isField = control.role === 'combobox' || control.element.matches('[aria-haspopup], select');
      const arrow = face || isField ? { way: 0, leaps: false, isIcon: false } : arrowOf(control.element);
      return {
        ...control,
        ...arrow,
        number: face && !isField ? Number(face) : undefined,
        off: isOff(control.element),
      };
    })
    .filter((control) => !cannotTurn(control, source.root));
  const own = near.filter(({ apart, role }) => !apart && /^(button|link|clickable|menuitem)$/.test(role));
  if (range && own.every(({ way }) => way === 0)) pointIcons(own, range);
  const rowsOfNumbers = [
    ...Map.groupBy(
      own.filter(({ number }) => number !== undefined),
      barOf,
    ),
  ];
  const { page, numbered = [] } =
    rowsOfNumbers
      .map(([bar, numbered]) => ({
        numbered,
        page: isInside(source.root, bar) && numbered.length < 2 ? undefined : currentPage(numbered, bar),
      }))
      .find((row) => row.page !== undefined) ?? {};
  const level = (numbered[0] ?? own.find(({ way }) => way !== 0))?.level ?? 0;
  const arrows = own.filter((one) => one.way !== 0 && one.level <= level + Number(page !== undefined));
  const steps = arrows.filter(({ way, leaps }) => way > 0 && !leaps);
  // A double arrow leads to the last page, unless its bar has no other way on.
  const isAlone = (arrow: Judged): boolean =>
    page === undefined && own.every((one) => one === arrow || one.way < 0 || barOf(one) !== barOf(arrow));
  const onward = steps.length > 0 ? steps : arrows.filter((one) => one.way > 0 && isAlone(one));
  const following = numbered.filter(({ number }) => number === (page ?? 0) + 1);
  const isLast = range !== undefined && range.from > 1 && range.from + rows > range.total;
  // In a bar, the short step comes before the long one.
  const below = onward.filter(({ element }) => follows(element, source.root));
  const next = [...below, ...onward, ...following].find(
    ({ off, element }) => !isLast && !off && !sendsForm(element),
  );
  const hasEnded = onward.length > 0 && onward.every(({ off }) => off);
  const isOnward = (one: Judged): boolean =>
    !hasEnded &&
    page !== undefined &&
    numbered[0] !== undefined &&
    barOf(one) === barOf(numbered[0]) &&
    (one.number === undefined
      ? numbered.every(({ element }) => follows(one.element, element))
      : one.number > page);
  const likeness = (one: Judged): number =>
    Number(one === next) * 4 + Number(one.way > 0) * 2 + Number(follows(one.element, source.root));
  const first = numbered[0] ?? arrows[0];
  const bar = first && closest(parentOf(first.element), (at) => /\d/.test(at.textContent));
  return {
    next: next && {
      target: { record: (next.record as RefRecord).id, ref: 'The control for the next page' },
      line: lineFor(next.element, next.role),
    },
    candidates: near
      .filter(({ off, number }) => !off && (number === undefined || number !== page))
      .sort((a, b) => likeness(b) - likeness(a))
      .slice(0, MAX_CANDIDATES)
      .map((one) => ({
        line: lineFor(one.element, one.role),
        label: one.label,
        onward: isOnward(one) || (onward.includes(one) && !isLast),
      })),
    hasPrevious:
      page === undefined
        ? range
          ? range.from > 1
          : arrows.some(({ way, off }) => way < 0 && !off)
        : page > 1,
    page,
    // "1-20, 20 a page" reads like a range too, so one that leaves no room for a working pager is not believed.
    total: next && range?.total === rows ? undefined : range?.total,
    hintedTotal: hintedTotal(lines, rows),
    state: [location.href, page, ...lines, bar && !isInside(source.root, bar) ? seenText(bar) : ''].join(' '),
  };
}
