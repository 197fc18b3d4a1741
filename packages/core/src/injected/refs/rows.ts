/** Finds what tells eight "Edit" links apart: the rows around a control, and the heading over it. */
import { cached } from '../../shared/objects.ts';
import { nameOf } from '../aria/names.ts';
import { AREA_ROLES, CONTROLS, controlRole, FIELD_ROLES, HEADINGS } from '../aria/roles.ts';
import { childElements, parentOf, queryDeep, shadowOf } from '../dom/tree.ts';
import { removes, turnsThePage } from './intent.ts';

/**
 * A part of the page that may stand for a record.
 * - `row`: a table's row, a list's item or one of several cards.
 * - `run`: a row that has no element of its own, and reaches from one like control to the next.
 * - `heading`: a pane or form that shows one record at a time, under its heading.
 * - `card`: a card or a question that stands alone.
 */
export type RowKind = 'row' | 'run' | 'heading' | 'card';

export interface Place {
  kind: RowKind;
  /** How many levels above the control it is. */
  level: number;
}

const MAX_LEVELS = 10;
/** Pages have thousands of links, and a link's address says most of what there is to know. */
const LINK_LEVELS = 5;
const MAX_ROWS = 3;
/** How many siblings away a like control is looked for. */
export const MAX_STRIDE = 8;
const MAX_ALIKE = 12;
const MAX_HEADER = 300;
const ROWS = 'tr, li, [role=row], [role=listitem], [role=article], [role=option], [role=treeitem]';
const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';
const CARDS = 'article, [data-id], [data-key], [class*=card i]';
const INPUTS = 'input:not([type=hidden], [type=submit], [type=button]), select, textarea';
/** What is in these serves the whole page. */
const SHARED = 'nav, search, [role=navigation], [role=tablist], [role=search], [role=menubar]';

function faceOf(element: Element): string {
  const role = controlRole(element);
  if (role && element.matches('input, select, textarea'))
    return role + nameOf(element, role).replace(/\d+/g, '');
  const label = element.getAttribute('aria-label') ?? element.getAttribute('title');
  return (
    element.textContent.trim() ||
    label?.split(' ')[0] ||
    `${element.getAttribute('class')}${element.innerHTML}`
  );
}

/** What one walk has found out about the parts of the page, which many controls share. */
export class Findings {
  private readonly faces = new Map<string, Map<Element, string[]>>();
  private readonly headings = new Map<Element, boolean>();

  /** How the elements of that tag read, in the part or as the part. None if there are many. */
  facesIn(part: Element, tag: string): string[] {
    return cached(
      cached(this.faces, tag, () => new Map()),
      part,
      () => {
        const inside = part.getElementsByTagName(tag);
        const alike = inside[MAX_ALIKE] ? [] : shadowOf(part) ? queryDeep(part, tag) : [...inside];
        return [...(part.localName === tag ? [part] : []), ...(alike.length > MAX_ALIKE ? [] : alike)].map(
          faceOf,
        );
      },
    );
  }

  hasHeading(part: Element): boolean {
    return cached(this.headings, part, () => headingOf(part) !== undefined);
  }
}

/** How far away the nearest sibling is that has the same tag and holds the same control; 0 if there is none. */
function strideOf(part: Element, control: Element, face: string, found: Findings): number {
  let [before, after]: (Element | null)[] = [part, part];
  for (let stride = 1; stride <= MAX_STRIDE && (before || after); stride++) {
    before = before?.previousElementSibling ?? null;
    after = after?.nextElementSibling ?? null;
    for (const other of [before, after])
      if (other?.localName === part.localName && found.facesIn(other, control.localName).includes(face))
        return stride;
  }
  return 0;
}

/** Whether the part holds nothing but controls, so that the record's name must stand beside it. */
export function isAllControls(part: Element): boolean {
  if (part.matches(CONTROLS)) return true;
  const length = (element: Element): number => element.textContent.replace(/[\s|·]/g, '').length;
  const controls = [...part.querySelectorAll(CONTROLS)];
  return !shadowOf(part) && controls.reduce((sum, control) => sum + length(control), 0) >= length(part);
}

/** The heading that opens a part of the page, alone or in a small header. */
export function headingOf(part: Element, depth = 0): Element | undefined {
  const first = shadowOf(part) ? childElements(part) : [part.children[0], part.children[1], part.children[2]];
  for (const child of first.slice(0, 3)) {
    if (child?.matches(HEADINGS) && child.checkVisibility()) return child;
    const isHeader =
      child && depth < 3 && !child.getElementsByTagName('*')[30] && child.textContent.length < MAX_HEADER;
    const inner = isHeader && !child.matches(`${ROWS}, ${CARDS}, ${DIALOGS}`) && headingOf(child, depth + 1);
    if (inner) return inner;
  }
  return undefined;
}

/** A link to a real address says by itself what it stands for. */
const hasAddress = (element: Element): boolean =>
  element instanceof HTMLAnchorElement &&
  /^(?!#?$|#!?$|javascript:)/i.test(element.getAttribute('href') ?? '');

/** A clickable thing with no role is a row if it has parts, and a neighbour of its class. */
function isCard(element: Element): boolean {
  const kind = element.classList[0];
  if (!kind || element.childElementCount < 2 || controlRole(element)) return false;
  return [element.previousElementSibling, element.nextElementSibling].some(
    (other) => other?.classList[0] === kind,
  );
}

function rowsAmong(path: Element[], control: Element, isLink: boolean, found: Findings): Place[] {
  const face = faceOf(control);
  const rows: Place[] = [];
  let repeats = false;
  for (const [level, part] of path.entries()) {
    if (rows.length === MAX_ROWS) break;
    const listed = part.matches(ROWS) || (level === 0 && isCard(part));
    const stride = face && (listed || level > 0 || !isLink) ? strideOf(part, control, face, found) : 0;
    repeats ||= stride > 0;
    if (stride > 0 && (level === 0 || stride > 1) && isAllControls(part)) rows.push({ kind: 'run', level });
    else if (listed || stride > 0) rows.push({ kind: 'row', level });
  }
  return isLink && !repeats ? [] : rows;
}

function subjectAmong(
  path: Element[],
  rows: Place[],
  control: Element,
  name: string,
  found: Findings,
): Place[] {
  const isRemoving = removes(name);
  const places: Place[] = [];
  let seeksCard = rows.length === 0 && !control.matches(INPUTS);
  for (const [level, part] of path.entries()) {
    if (part.matches(SHARED)) break;
    // A row is told by itself, and a list's first heading is that of its first row.
    if (level === 0 || rows.some((row) => row.level === level || row.level === level - 1)) continue;
    const isPage = part === document.body || part.localName === 'main';
    if (seeksCard && !isPage) {
      const asks = part.matches(DIALOGS) && !part.querySelector(INPUTS);
      const isCard = isRemoving || (part.matches(CARDS) && !found.hasHeading(part));
      if (asks || isCard) places.push({ kind: 'card', level });
      // A bar of buttons may hold the record's name, or stand beside it.
      seeksCard = !(asks || isCard) || isAllControls(part);
    }
    if ((isRemoving || !isPage) && found.hasHeading(part)) return [...places, { kind: 'heading', level }];
    if (part.matches(DIALOGS)) break;
  }
  return places;
}

/** The parts around a control that say which record it is for, the nearest first. */
export function placesOf(control: Element, role: string, name: string, found: Findings): Place[] {
  if (role === 'heading' || AREA_ROLES.has(role)) return [];
  const path: Element[] = [];
  for (let at: Element | null = control; at && path.length <= MAX_LEVELS; at = parentOf(at)) {
    path.push(at);
    if (at === document.body) break;
  }
  const isLink = hasAddress(control) && !removes(name);
  const rows = rowsAmong(isLink ? path.slice(0, LINK_LEVELS) : path, control, isLink, found);
  const isGeneral = isLink || role === 'searchbox' || (!FIELD_ROLES.has(role) && turnsThePage(name));
  return isGeneral ? rows : [...rows, ...subjectAmong(path, rows, control, name, found)];
}
