/** Which elements are the options of a custom dropdown. */
import { nameOf, popupsOf, textOf } from '../../aria/names.ts';
import { closest, holdsText, isInside, isRendered, parentOf, queryDeep } from '../../dom/tree.ts';
import type { Choice } from './matching.ts';

export const OPTIONS =
  '[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]';
const MAX_LOOSE_ELEMENTS = 20_000;

/** What showed before each dropdown or menu was opened. Its successor after a redraw takes the last. */
const baselines = new WeakMap<Element, WeakSet<Element>>();
let last = new WeakSet<Element>();

const isSpeck = (element: Element): boolean => element.clientWidth <= 1 || element.clientHeight <= 1;

/** Some lists keep a copy of a few options, without a size, for screen readers. Others fade out before they go. */
function isSeen(element: Element): boolean {
  if (!isRendered(element)) return false;
  const hides = (at: Element): boolean => {
    const { overflowY, opacity, display } = getComputedStyle(at);
    const isGone = opacity === '0' && at.getAnimations().length === 0;
    return (
      isGone || (overflowY !== 'visible' && display !== 'inline' && display !== 'contents' && isSpeck(at))
    );
  };
  let at: Element | null = element;
  for (let level = 0; at && level < 5 && !at.matches('body'); level++, at = parentOf(at))
    if (hides(at)) return false;
  return true;
}

export function visibleTexts(root: Element | Document = document): Element[] {
  const elements = queryDeep(root, '*').slice(-MAX_LOOSE_ELEMENTS);
  return elements.filter(
    (element) => (element.matches(`input, ${OPTIONS}`) || holdsText(element)) && isRendered(element),
  );
}

/** Notes what shows, to tell the options by when they appear. */
export function noteShown(dropdown: Element): void {
  const all = visibleTexts();
  last = new WeakSet(all.filter((element) => !element.matches(OPTIONS) || isSeen(element)));
  baselines.set(dropdown, last);
}

export const wasShown = (element: Element, dropdown: Element): boolean =>
  (baselines.get(dropdown) ?? last).has(element);

/** The texts that have come into view since the dropdown was last about to be opened. */
export const newTexts = (dropdown: Element): Element[] =>
  visibleTexts().filter((text) => !wasShown(text, dropdown));

/** The lists that a dropdown names, and the menu that follows its button. */
export function listsOf(dropdown: Element): Element[] {
  const next = dropdown.matches('[aria-haspopup], [aria-expanded]') ? dropdown.nextElementSibling : null;
  return [...popupsOf(dropdown), ...(next?.matches('[role=menu], [role=listbox], ul') ? [next] : [])];
}

/** Without roles, an option is the line on which a text stands. */
function linesOf(texts: Element[]): Element[] {
  const lineOf = (text: Element): Element => {
    const line = closest(text, (at) => getComputedStyle(at).display !== 'inline') ?? text;
    return text.closest('[role=row]') ?? (line.querySelectorAll('a, br').length > 1 ? text : line);
  };
  const usable = texts.filter(
    (text) =>
      text.localName !== 'input' &&
      isSeen(text) &&
      !text.closest('[aria-live]:not([aria-live=off]), [role=status]'),
  );
  return [...new Set(usable.map(lineOf))];
}

/** The options that belong to the dropdown: by ARIA, by containment, or because opening it showed them. */
export function optionsOf(dropdown: Element, opened: boolean): Element[] {
  const lists = listsOf(dropdown);
  const all = queryDeep(document, OPTIONS).filter((option) => option !== dropdown && isSeen(option));
  const stated = all.filter((option) => [dropdown, ...lists].some((list) => isInside(option, list)));
  if (stated.length > 0) return stated;
  if (dropdown.ariaExpanded === 'true') {
    const shown = lists.map((list) => (isRendered(list) && !isSeen(list) ? (parentOf(list) ?? list) : list));
    const plain = linesOf(
      shown.filter((list) => !isInside(dropdown, list)).flatMap((list) => visibleTexts(list)),
    );
    if (plain.length > 0) return plain;
  }
  if (!opened) return [];
  const appeared = all.filter((option) => !wasShown(option, dropdown));
  return appeared.length > 0
    ? appeared
    : linesOf(
        newTexts(dropdown).filter(
          (text) => !text.matches('label, label *') || !isInside(dropdown, parentOf(text) ?? text),
        ),
      );
}

export function choiceOf(element: Element): Choice {
  const label = textOf(element, { seen: true }) || nameOf(element, 'option');
  const first = [element, ...element.querySelectorAll('*')].find(holdsText);
  const isMarkedPart = first?.matches('b, strong, mark, em') || first?.nextSibling?.nodeValue?.trim();
  return {
    element,
    label,
    value: element.getAttribute('data-value') ?? element.getAttribute('value') ?? '',
    title:
      first && first !== element && !isMarkedPart && label.startsWith(`${textOf(first, { seen: true })} `)
        ? textOf(first, { seen: true })
        : '',
  };
}
