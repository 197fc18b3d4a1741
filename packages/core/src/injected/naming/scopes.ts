/** Which controls are in the row, section or dialog that shows a text. */
import { HEADINGS, headingLevel } from '../aria/roles.ts';
import { closest, follows, isInside, isRendered, parentOf } from '../dom/tree.ts';
import { GRIDS } from '../model/grids.ts';
import { isAllControls } from '../refs/rows.ts';

/** What is said inside one of these says nothing about what is outside it. */
const UNITS =
  'tr, dialog, fieldset, form, article, table, [role=row], [role=dialog], [role=alertdialog], [role=grid], [role=tabpanel]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader]';

/** The ancestors of `element` below `top`, the outermost first. */
function pathFrom(top: Element, element: Element): Element[] {
  const path: Element[] = [];
  for (let at: Element | null = element; at && at !== top; at = parentOf(at)) path.unshift(at);
  return path;
}

/** Whether the control's branch is built like the text's, and has words of its own: another card or item. */
function isInAnotherRecord(top: Element, text: Element, control: Element): boolean {
  const [ours] = pathFrom(top, text);
  const [theirs] = pathFrom(top, control);
  if (!ours || !theirs || ours === theirs || theirs.matches(CELLS)) return false;
  if (theirs.matches(`${UNITS}, li, section`) && !closest(text, (at) => at.matches(HEADINGS)))
    return ours.localName === theirs.localName || theirs.matches(UNITS);
  const alike = ours.localName === theirs.localName && ours.classList[0] === theirs.classList[0];
  // Two columns of one card are alike too, but only records both hold several things.
  return alike && ours.childElementCount > 0 && !isAllControls(theirs) && hasTwinOf(ours, theirs);
}

const hasTwinOf = (ours: Element, theirs: Element): boolean =>
  ours.firstElementChild?.localName === theirs.firstElementChild?.localName &&
  ours.firstElementChild?.classList[0] === theirs.firstElementChild?.classList[0];

/** Whether the control comes after the heading, and before the next one of its rank. */
export function isUnder(heading: Element, top: Element, control: Element): boolean {
  const inTree = closest(control, (at) => at.getRootNode() === heading.getRootNode()) ?? control;
  const rivals = [...top.querySelectorAll(HEADINGS)].filter(
    (other) => other !== heading && headingLevel(other) <= headingLevel(heading) && isRendered(other),
  );
  if (rivals.length === 0 && !top.matches('body, main')) return true;
  return (
    follows(inTree, heading) && !rivals.some((other) => follows(other, heading) && follows(inTree, other))
  );
}

/** A grid with pinned columns draws one row in several pieces, which share an index. */
function inPiecesOf(row: Element, controls: Element[]): Element[] {
  const index = row.getAttribute('aria-rowindex');
  const grid = index && row.closest(GRIDS);
  if (!grid) return [];
  return controls.filter(
    (control) => isInside(control, grid) && control.closest('[aria-rowindex]')?.ariaRowIndex === index,
  );
}

/** Those of `controls` that are in the smallest part of the page which has both `text` and one of them. */
export function controlsWith(text: Element, controls: Element[]): Element[] {
  const heading = closest(text, (at) => headingLevel(at) > 0);
  for (let at: Element | null = text; at && at !== document.documentElement; at = parentOf(at)) {
    const top = at;
    const isPage = top.matches('body, main');
    if (isPage && !heading) break;
    const inside = controls.filter((control) => isInside(control, top));
    if (inside.length > 0) {
      const near =
        heading && isInside(heading, top)
          ? inside.filter((control) => isUnder(heading, top, control))
          : inside;
      return near.filter((control) => !isInAnotherRecord(top, text, control));
    }
    if (top.matches(UNITS) || isPage) return inPiecesOf(top, controls);
    if (top.matches('section, [role=region]')) break;
  }
  return [];
}
