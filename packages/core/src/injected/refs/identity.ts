/**
 * Which element a ref means. A record holds an element with the role, the name and the texts around it that it was
 * shown with, and is honoured only while something on the page stands for exactly that.
 */

import { clip, elementMark } from '../../shared/marks.ts';
import { inferName } from '../aria/inference.ts';
import { labelOf, nameOf, seenText } from '../aria/names.ts';
import { AREA_ROLES, controlRole, FIELD_ROLES } from '../aria/roles.ts';
import { ancestorAt } from '../dom/tree.ts';
import { keyOf, type Word } from './facts.ts';
import type { Look, Reader } from './looks.ts';
import { isRowItself, type Place, PlaceFinder } from './places.ts';

export interface Seen {
  element: Element;
  role: string;
  name: string;
  /** The heading that it stands under, where the walk knows it. */
  section?: string | undefined;
  /** Set once it has been identified. It comes again with this if the element itself has not changed. */
  record?: RefRecord | undefined;
}

export interface Anchor extends Place {
  look: Look;
}

export interface RefRecord {
  readonly id: number;
  element: WeakRef<Element>;
  readonly role: string;
  readonly ariaRole: string | undefined;
  name: string;
  /** Its name, and all else that the control itself says. */
  wording: string;
  anchors: Anchor[];
  section: string | undefined;
  /** Its element was seen to stand for something else. `digits`: only digits differed, which may prove to tick. */
  outdated: boolean | 'digits';
  /** The numbers of the walks that first and last saw it. */
  readonly born: number;
  lastSeen: number;
}

/** A record that has no number yet, since it may turn out to be an earlier one. */
type Draft = Omit<RefRecord, 'id'>;

/** Past this many pairs of lost and new elements that look alike, no ref follows. */
const MAX_PAIRS = 2500;
const MAX_CONTEXT = 60;

const records: RefRecord[] = [];
const latest = new WeakMap<Element, RefRecord>();
let recent = new Set<RefRecord>();
let documentNumber = 0;
let walks = 0;

export function setDocumentNumber(number: number): void {
  documentNumber = number;
}

export const recordAt = (id: number): RefRecord => records[id] as RefRecord;

/** The record under which an element was last shown. */
export const recordOf = (element: Element): RefRecord | undefined => latest.get(element);

/** The records that the last walk of the whole page, and those since, have seen. */
export const recentRecords = (): ReadonlySet<RefRecord> => recent;

const missed = new WeakSet<RefRecord>();

/** Whether the page has removed an element that has a record, since this was last asked. */
export function hasLostElements(): boolean {
  const lost = [...recent].filter((record) => !record.element.deref()?.isConnected && !missed.has(record));
  for (const record of lost) missed.add(record);
  return lost.length > 0;
}

/** The record never acts again, whatever the page shows. */
export function retire(record: RefRecord): void {
  record.outdated = true;
  recent.delete(record);
}

export function markOf({ id }: RefRecord): string {
  return elementMark(documentNumber, id);
}

/** The words of the record that a control stands in, without its own. */
export function contextOf({ anchors, name }: RefRecord): string[] {
  const around = anchors.filter(({ kind }) => kind === 'row' || kind === 'run' || kind === 'box');
  const words = around.map(({ look }) => look.facts.words.filter(({ text }) => text !== name));
  return (words.find((some) => some.length > 0) ?? []).map(({ text }) => text);
}

/** What a result prints after "in:", to tell a control from its namesakes. */
export const briefContextOf = (record: RefRecord): string =>
  clip(contextOf(record).slice(0, 4).join(' ') || record.section || '', MAX_CONTEXT);

export function wordingOf(element: Element, role: string, name: string): string {
  if (role === 'pane') return name || inferName(element, role);
  if (FIELD_ROLES.has(role) || AREA_ROLES.has(role)) return name;
  const hasLabel = labelOf(element) !== '';
  // A row's name is the text of its record, and is judged as that.
  const isRow = element.childElementCount > 2 && !hasLabel && isRowItself(element);
  const shows = hasLabel ? seenText(element) : '';
  return isRow ? '' : [name || inferName(element, role), shows, keyOf(element)].join('\n');
}

function holdsAnchor(element: Element, { kind, level, look }: Anchor, reader: Reader): boolean {
  const part = ancestorAt(element, level);
  return part !== null && reader.stillShows(part, kind, look);
}

export function wordsNow(element: Element, { kind, level }: Place, reader: Reader): Word[] {
  const part = ancestorAt(element, level);
  return part ? reader.factsAt(part, kind).words : [];
}

const hasTicks = ({ anchors }: RefRecord, element: Element, reader: Reader): boolean =>
  anchors.some((anchor) => wordsNow(element, anchor, reader).some(({ ticking }) => ticking));

const withoutDigits = (words: Word[]): string => words.map(({ text }) => text.replace(/\d+/g, '')).join('\n');

function differsInDigits({ anchors, name }: RefRecord, seen: Seen, reader: Reader): boolean {
  const isAlike = (anchor: Anchor): boolean =>
    withoutDigits(anchor.look.facts.words) === withoutDigits(wordsNow(seen.element, anchor, reader));
  return name === seen.name && anchors.every(isAlike);
}

function standsFor(record: RefRecord, element: Element, name: string, reader: Reader): boolean {
  // Some lists give a role only to the row that has the focus.
  const role = controlRole(element) ?? record.ariaRole;
  return (
    (!record.outdated || (record.outdated === 'digits' && hasTicks(record, element, reader))) &&
    role === (record.ariaRole ?? role) &&
    wordingOf(element, record.role, name) === record.wording &&
    record.anchors.every((anchor) => holdsAnchor(element, anchor, reader))
  );
}

/** The record's element, if it is still on the page and stands for the same thing. */
export function intact(record: RefRecord, reader: Reader = new PlaceFinder()): Element | undefined {
  const element = record.element.deref();
  return element?.isConnected && standsFor(record, element, nameOf(element, record.role), reader)
    ? element
    : undefined;
}

function unchanged(seen: Seen, reader: Reader, changed: Set<Element> | undefined): RefRecord | undefined {
  const { element, role, name } = seen;
  const known = latest.get(element);
  if (known?.element.deref() !== element) return undefined;
  const holds = (anchor: Anchor): boolean =>
    changed?.has(anchor.look.home.deref() as Element) === false || holdsAnchor(element, anchor, reader);
  const isSame =
    seen.record === known
      ? !known.outdated && known.anchors.every(holds)
      : standsFor(known, element, known.role === role ? name : nameOf(element, known.role), reader);
  if (!isSame) known.outdated ||= !differsInDigits(known, seen, reader) || 'digits';
  return isSame ? known : undefined;
}

function draftOf({ element, role, name, section }: Seen, finder: PlaceFinder): Draft {
  const anchors = finder.placesOf(element, role, name).map((place) => ({
    ...place,
    look: finder.lookAt(ancestorAt(element, place.level) as Element, place.kind),
  }));
  return {
    element: new WeakRef(element),
    ...{ role, ariaRole: controlRole(element), name, wording: wordingOf(element, role, name) },
    ...{ anchors, section, outdated: false, born: walks, lastSeen: walks },
  };
}

/** Whether the present element shows every text that the lost one was known by. */
function replaces(present: Draft, old: RefRecord, reader: Reader): boolean {
  const element = present.element.deref() as Element;
  const isShown = ({ look, ...place }: Anchor): boolean =>
    [place, ...present.anchors].some(({ kind, level }) => {
      const part = ancestorAt(element, level);
      return part && reader.matches(part, kind, look);
    });
  // One that was on the page beside the old element is its twin, not its replacement.
  if (present.born <= old.lastSeen || element === old.element.deref()) return false;
  return firmnessOf(old) >= firmnessOf(present) && old.anchors.every(isShown);
}

/** A ref does not follow to a control that takes more to tell from others: a row (2), or any text (1). */
function firmnessOf({ anchors }: Draft): number {
  if (anchors.some(({ kind }) => kind === 'row' || kind === 'run')) return 2;
  return Number(anchors.some(({ look }) => look.facts.words.length > 0));
}

const firstWordsOf = ({ anchors }: Draft): Word[] => anchors[0]?.look.facts.words ?? [];

/** Ways to sort out which lost and present elements are worth comparing, the strictest first. */
const LIKENESSES: ((draft: Draft) => string)[] = [
  (draft) => `${draft.role}\n${draft.wording}\n${firstWordsOf(draft).map(({ text }) => text)}`,
  (draft) => `${draft.role}\n${draft.wording}\n${withoutDigits(firstWordsOf(draft))}`,
  (draft) => `${draft.role}\n${draft.wording}`,
];

/** Hands the records of replaced elements to their replacements. Twins keep their order, if none has come or gone. */
function follow(present: Draft[], reader: Reader): Map<Draft, RefRecord> {
  const followed = new Map<Draft, RefRecord>();
  const lost = new Set([...recent].filter((old) => old.lastSeen < walks && !intact(old, reader)));
  for (const likeness of LIKENESSES) {
    if (lost.size === 0) break;
    const candidates = Map.groupBy(
      present.filter((draft) => !followed.has(draft)),
      likeness,
    );
    for (const [key, alike] of Map.groupBy(lost, likeness)) {
      const drafts = candidates.get(key) ?? [];
      if (alike.length * drafts.length > MAX_PAIRS) continue;
      const fits = new Map(alike.map((old) => [old, drafts.filter((draft) => replaces(draft, old, reader))]));
      for (const [old, fitting] of fits) {
        if (fitting.length === 0) continue;
        lost.delete(old);
        const rivals = alike.filter((other) => fits.get(other)?.some((draft) => fitting.includes(draft)));
        const draft = rivals.length === fitting.length && fitting[rivals.indexOf(old)];
        if (!draft || followed.has(draft)) continue;
        const { element, name, anchors } = draft;
        missed.delete(old);
        followed.set(draft, Object.assign(old, { element, name, anchors, outdated: false }));
      }
    }
  }
  return followed;
}

/**
 * The record for each thing that a walk saw. Only a walk of the `whole` page can tell that one is unique.
 * `changed`: the elements in which something has changed since the walk that gave any of these its record.
 */
export function identify(all: Seen[], whole: boolean, changed?: Set<Element>): RefRecord[] {
  walks++;
  const finder = new PlaceFinder();
  const kept = all.map((seen) => unchanged(seen, finder, changed));
  const present = all.map(
    (seen, index): Draft => Object.assign(kept[index] ?? draftOf(seen, finder), { lastSeen: walks }),
  );
  const followed = whole ? follow(present, finder) : undefined;
  if (whole) recent = new Set();
  return all.map((seen, index) => {
    const draft = present[index] as Draft;
    const record = kept[index] ?? followed?.get(draft) ?? Object.assign(draft, { id: records.length });
    records[record.id] = record;
    record.section = seen.section ?? record.section;
    record.lastSeen = walks;
    recent.add(record);
    latest.set(seen.element, record);
    seen.record = record;
    return record;
  });
}

/** The record for one element, outside any walk. */
export const recordFor = (element: Element, role: string): RefRecord =>
  identify([{ element, role, name: nameOf(element, role) }], false)[0] as RefRecord;

export const markFor = (element: Element, role: string): string => markOf(recordFor(element, role));
