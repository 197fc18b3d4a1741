/** Which controls are in the row, section or dialog that shows a text. */
import { GRIDS, HEADINGS, headingLevel } from '../aria/roles.ts';
import { closest, follows, isInside, isRendered, parentOf, upFrom } from '../dom/tree.ts';
import { factsOf } from '../refs/facts.ts';
import { recordOf } from '../refs/identity.ts';
import { areAlike } from '../refs/looks.ts';
import { CARD_TEXTS, isAllControls } from '../refs/places.ts';

/** What is said inside one of these says nothing about what is outside it. */
const UNITS =
  'tr, dialog, fieldset, form, article, table, [role=row], [role=dialog], [role=alertdialog], [role=grid], [role=tabpanel]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader]';

/** Whether the control's branch is built like the text's, and has words of its own: another card or item. */
function isInAnotherRecord(top: Element, text: Element, control: Element): boolean {
  const [ours, theirs] = [text, control].map((inner) => closest(inner, (at) => parentOf(at) === top));
  if (!ours || !theirs || ours === theirs || theirs.matches(CELLS)) return false;
  if (theirs.matches(`${UNITS}, li, section`) && !closest(text, (at) => at.matches(HEADINGS)))
    return ours.localName === theirs.localName || theirs.matches(UNITS);
  if (ours.localName !== theirs.localName || ours.childElementCount === 0 || isAllControls(theirs))
    return false;
  // Two columns of one card are alike too, but only records open in the same way.
  const twins = [...top.children].filter((other) =>
    areAlike(ours.firstElementChild, other.firstElementChild),
  );
  return twins.includes(theirs) && (areAlike(ours, theirs) || twins.length > 2 || isRowOf(theirs, control));
}

const isRowOf = (part: Element, control: Element): boolean =>
  recordOf(control)?.anchors.some(({ kind, look }) => kind === 'row' && look.home.deref() === part) === true;

/** Whether a text speaks for all of a part. In a large region only its title does. */
function speaksFor(text: Element, top: Element, control: Element): boolean {
  if (top === text || top.matches(`${UNITS}, li, section`) || isRowOf(top, control)) return true;
  const { words } = factsOf([top], CARD_TEXTS + 1);
  return words.length <= CARD_TEXTS || words[0]?.text === factsOf([text], 1).words[0]?.text;
}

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
  for (const top of upFrom(text).slice(0, -1)) {
    const isPage = top.matches('body, main');
    if (isPage && !heading) break;
    const inside = controls.filter((control) => isInside(control, top));
    if (inside.length > 0) {
      const near = inside.filter((control) =>
        heading && isInside(heading, top) ? isUnder(heading, top, control) : speaksFor(text, top, control),
      );
      return near.filter((control) => !isInAnotherRecord(top, text, control));
    }
    if (top.matches(UNITS) || isPage) return inPiecesOf(top, controls);
    if (top.matches('section, [role=region]')) break;
  }
  return [];
}
