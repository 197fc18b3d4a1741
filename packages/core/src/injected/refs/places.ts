/** Finds what tells eight "Edit" links apart: the row or card around a control, and the headings over it. */

import { cached } from '../../shared/objects.ts';
import { nameOf } from '../aria/names.ts';
import { AREA_ROLES, CONTROLS, controlRole, DIALOGS, FIELD_ROLES, headingLevel } from '../aria/roles.ts';
import { parentOf, queryDeep, shadowOf } from '../dom/tree.ts';
import { type Facts, SHARED } from './facts.ts';
import { ARTICLES, areAlike, headingOf, type Kind, neighboursOf, PAGE, Reader, ROWS } from './looks.ts';

export interface Place {
  kind: Kind;
  /** How many levels above the control it is. */
  level: number;
}

interface Card {
  places: Place[];
  /** The level of its outermost part. */
  top: number;
  /** It is all of a record, so that no text before it is needed. */
  isWhole: boolean;
}

const MAX_LEVELS = 30;
/** A box with more texts or controls than this is no card, but a region that holds several things. */
export const CARD_TEXTS = 24;
const CARD_CONTROLS = 10;
/** How many siblings away a like control is looked for. */
const MAX_STRIDE = 8;
const MAX_ALIKE = 12;

const isRegion = ({ words, controls }: Facts): boolean =>
  words.length > CARD_TEXTS || controls > CARD_CONTROLS;

function controlText(element: Element): string {
  const role = controlRole(element);
  if (role && element.matches('input, select, textarea'))
    return role + (nameOf(element, role) || element.classList[0]);
  const label = element.getAttribute('aria-label') ?? element.getAttribute('title');
  // The further classes are often states.
  return element.textContent.trim() || label || `${element.classList[0]}${element.innerHTML}`;
}

/** Whether the part holds nothing but controls, so that the record's name must stand beside it. */
export function isAllControls(part: Element): boolean {
  if (part.matches(CONTROLS)) return true;
  const length = (element: Element): number => element.textContent.replace(/[\s|·]/g, '').length;
  const controls = [...part.querySelectorAll(CONTROLS)];
  return !shadowOf(part) && controls.reduce((sum, control) => sum + length(control), 0) >= length(part);
}

/** A clickable thing with no role is a row if it has parts, and a neighbour of its class. */
export const isRowItself = (control: Element): boolean =>
  control.matches(ROWS) ||
  (control.childElementCount > 1 &&
    !controlRole(control) &&
    neighboursOf(control).some((other) => areAlike(other, control)));

/** `stride`: how far away a sibling repeats the control. */
function kindOf(part: Element, level: number, stride: number): 'row' | 'run' | 'box' {
  if (stride > 0) return (level === 0 || stride > 1) && isAllControls(part) ? 'run' : 'row';
  return (level === 0 ? isRowItself(part) : part.matches(ROWS)) ? 'row' : 'box';
}

/** A link to a real address says by itself what it stands for. */
export const hasAddress = (element: Element): boolean =>
  element instanceof HTMLAnchorElement &&
  /^(?!#?$|#!?$|javascript:)/i.test(element.getAttribute('href') ?? '');

/** Finds the places of many controls while the page stands still. */
export class PlaceFinder extends Reader {
  private readonly controlTexts = new Map<string, Map<Element, string[]>>();

  /** The parts around a control that say which record it is for, the nearest first. */
  placesOf(control: Element, role: string, name: string): Place[] {
    if (role === 'heading' || AREA_ROLES.has(role)) return [];
    const path: Element[] = [control];
    for (let at = parentOf(control); at && path.length < MAX_LEVELS; at = parentOf(at)) {
      if (at.matches('html, body') || path.at(-1)?.matches(DIALOGS)) break;
      path.push(at);
    }
    const shared = path.findIndex((part) => part.matches(SHARED));
    const card = this.cardAround(path, name);
    // A menu serves the whole page, unless it lies in a card.
    const beyondMenu = card.places.filter(({ kind, level }) => kind !== 'box' || level > shared);
    const places = shared < 0 ? card.places : beyondMenu.slice(0, 1);
    // Other links beside a link do not say what it stands for.
    const hasText = ({ kind, level }: Place): boolean =>
      kind !== 'box' || this.factsAt(path[level] as Element, kind).words.some(({ face }) => !face);
    if (hasAddress(control)) return places.filter(hasText);
    if (shared >= 0) return places;
    const outer = path.findIndex((part, level) => level > card.top && this.isRecord(part, control));
    const { kind } = places[0] ?? {};
    const isListed = kind === 'row' && neighboursOf(path[card.top] as Element).length > 0;
    // Its neighbours may change, so of the card or record around them only the opening counts.
    if (isListed || (card.isWhole && outer < 0)) places.push(...this.captionsOf(path, card.top, outer));
    else if (outer > 0) places.push({ kind: path[outer]?.matches(DIALOGS) ? 'box' : 'row', level: outer });
    else if (!card.isWhole && !(FIELD_ROLES.has(role) && kind))
      places.push({ kind: 'lead', level: card.top });
    return [...places, ...this.headingsAlong(path, places)];
  }

  /** Climbs to the control's row or dialog, or else to the largest box around it that is as small as a card. */
  private cardAround(path: Element[], name: string): Card {
    const control = path[0] as Element;
    let [nearest, largest]: (Place | undefined)[] = [];
    const card = (top: number, isWhole: boolean): Card => ({
      places: [...new Set([nearest, largest])].filter((place) => place !== undefined),
      top,
      isWhole,
    });
    for (const [level, part] of path.entries()) {
      if (level > 0 && part.matches(PAGE)) return card(level - 1, nearest !== undefined);
      const stride = this.strideOf(part, control);
      const kind = kindOf(part, level, stride);
      const facts = this.factsAt(part, kind);
      const { words } = facts;
      const standsAlone = part.matches(`${DIALOGS}, ${ARTICLES}`);
      if (level > 0 && kind === 'box' && !standsAlone && isRegion(facts)) return card(level - 1, false);
      // A control that is a whole row has the record's words in its name.
      const others =
        level === 0 && words.length > 1 ? words : words.filter(({ text }) => !name.includes(text));
      if (others.length === 0) continue;
      const hasText = others.some(({ face }) => !face);
      // An item that holds only controls may be one of a toolbar's, unless its siblings repeat it.
      if (kind !== 'box' && (stride > 0 || level === 0 || hasText))
        return { places: [{ kind, level }], top: level, isWhole: true };
      if (level === 0 && words.every(({ text }) => name.includes(text))) continue;
      largest = { kind: 'box', level };
      if (hasText) nearest ??= largest;
      if (standsAlone || headingOf(part)) return card(level, true);
    }
    return card(path.length - 1, nearest !== undefined);
  }

  /** A list that lies in another record, or in a card, is also known by the text that opens that. */
  private captionsOf(path: Element[], row: number, outer: number): Place[] {
    const places: Place[] = [];
    for (const [level, part] of path.slice(0, -1).entries()) {
      const around = path[level + 1] as Element;
      if (level < row) continue;
      if (around.matches(PAGE) || (level >= outer && isRegion(this.factsAt(around, 'box')))) break;
      if (this.factsAt(part, 'caption').words.length > 0) places.push({ kind: 'caption', level });
    }
    return places;
  }

  /** Each heading over the control that outranks those nearer to it. The rows of a list do not head one another. */
  private headingsAlong(path: Element[], places: Place[]): Place[] {
    const row = places.find(({ kind }) => kind === 'row')?.level ?? -1;
    const found: Place[] = [];
    let rank = Number.POSITIVE_INFINITY;
    for (const [level, part] of path.entries()) {
      if (part.matches(DIALOGS)) break;
      if (level < row) continue;
      for (const heading of this.headingsOver(part)) {
        const isRival = level === row && parentOf(heading) !== parentOf(part);
        if (isRival || headingLevel(heading) >= rank) continue;
        rank = headingLevel(heading);
        found.push({ kind: rank, level });
      }
    }
    return found;
  }

  private isRecord(part: Element, control: Element): boolean {
    return part.matches(`${ROWS}, ${DIALOGS}, ${ARTICLES}`) || this.strideOf(part, control) > 0;
  }

  /** How far away the nearest sibling is that has the same tag and holds the same control; 0 if there is none. */
  private strideOf(part: Element, control: Element): number {
    const [text] = this.controlTextsIn(control, control.localName);
    let [before, after]: (Element | null)[] = [part, part];
    for (let stride = 1; text && stride <= MAX_STRIDE && (before || after); stride++) {
      before = before?.previousElementSibling ?? null;
      after = after?.nextElementSibling ?? null;
      for (const other of [before, after])
        if (
          other?.localName === part.localName &&
          this.controlTextsIn(other, control.localName).includes(text)
        )
          return stride;
    }
    return 0;
  }

  /** How the elements of that tag read, as the part and in it. None of those inside if there are many. */
  private controlTextsIn(part: Element, tag: string): string[] {
    return cached(
      cached(this.controlTexts, tag, () => new Map()),
      part,
      () => {
        const inside = part.getElementsByTagName(tag);
        const alike = inside[MAX_ALIKE] ? [] : shadowOf(part) ? queryDeep(part, tag) : [...inside];
        return [...(part.localName === tag ? [part] : []), ...(alike.length > MAX_ALIKE ? [] : alike)].map(
          controlText,
        );
      },
    );
  }
}
