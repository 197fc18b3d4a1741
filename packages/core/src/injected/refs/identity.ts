/**
 * Which element a ref means. A record holds an element with the role, name and rows that it had,
 * and is honoured only while something on the page still stands for exactly that.
 */
import { elementMark } from '../../shared/marks.ts';
import { nameOf } from '../aria/names.ts';
import { controlRole } from '../aria/roles.ts';
import { markStale } from '../dom/dependencies.ts';
import { numberChange, withoutNumbers } from './counters.ts';
import { keysOf } from './facts.ts';
import { turnsThePage } from './intent.ts';
import { type Anchor, RowReader } from './row-records.ts';
import { areEqual, isSameRow } from './sameness.ts';

export interface Seen {
  element: Element;
  role: string;
  name: string;
  /** The heading that it stands under, where the walk knows it. */
  section?: string | undefined;
  /** Set once it has been identified. It comes again with this if nothing about it has changed. */
  record?: RefRecord | undefined;
}

export interface RefRecord {
  readonly id: number;
  element: WeakRef<Element>;
  readonly role: string;
  readonly ariaRole: string | undefined;
  name: string;
  /** Its own address or value. Those of a control in a row are among the row's facts. */
  keys: string[];
  anchors: Anchor[];
  section: string | undefined;
  /** The numbers of the walks that first and last saw it. */
  readonly born: number;
  lastSeen: number;
}

/** Past this many pairs of lost and new elements that look alike, no ref follows. */
const MAX_PAIRS = 2500;

const records: RefRecord[] = [];
const latest = new WeakMap<Element, RefRecord>();
/** The records that the walks since the last whole one have seen. */
let recent = new Set<RefRecord>();
let documentNumber = 0;
let walks = 0;

export function setDocumentNumber(number: number): void {
  documentNumber = number;
}

export const recordAt = (id: number): RefRecord | undefined => records[id];

/** The record under which an element was last shown. */
export const recordOf = (element: Element): RefRecord | undefined => latest.get(element);

export function markOf({ id }: RefRecord): string {
  return elementMark(documentNumber, id);
}

const rowOf = ({ anchors }: Pick<RefRecord, 'anchors'>): Anchor | undefined =>
  anchors.find(({ kind }) => kind === 'row' || kind === 'run');

/** Whether the control is a whole row, whose facts hold its name. */
export const isRow = ({ anchors: [first] }: RefRecord): boolean => first?.kind === 'row' && first.level === 0;

export const ownKeys = (element: Element, record: Pick<RefRecord, 'anchors' | 'name'>): string[] =>
  rowOf(record) || turnsThePage(record.name) ? [] : keysOf(element);

/** The words of the row that a control stands in, without its own. */
export function contextOf(record: RefRecord): string[] {
  const rows = record.anchors.filter(({ kind }) => kind !== 'heading');
  const words = rows.map(({ row }) => row.look.own.words.filter((word) => word !== record.name));
  return words.find((some) => some.length > 0) ?? [];
}

/** Whether `name` is the record's, or differs only in a counter. "Item 3" beside "Item 4" has no counter. */
export function keepsName(record: RefRecord, name: string): boolean {
  if (name === record.name) return true;
  const change = numberChange(record.name, name);
  if (change !== 'number') return change === 'count';
  const bare = withoutNumbers(name);
  const isNamesake = (other: RefRecord): boolean =>
    other !== record && other.role === record.role && withoutNumbers(other.name) === bare;
  // A row judges the numbers in it by its neighbours.
  if (rowOf(record) && contextOf(record).length > 0) return true;
  return bare !== '' && ![...recent].some(isNamesake);
}

function standsFor(record: RefRecord, element: Element, name: string, reader: RowReader): boolean {
  // Some lists give a role only to the row that has the focus.
  const role = controlRole(element) ?? record.ariaRole;
  const isWholeRow = isRow(record) && record.anchors[0]?.row.look.own.words.length !== 0;
  const same =
    (isWholeRow || (role === (record.ariaRole ?? role) && keepsName(record, name))) &&
    areEqual(ownKeys(element, record), record.keys) &&
    record.anchors.every((anchor) => reader.stillShows(element, anchor));
  if (same) record.name = name;
  return same;
}

/** The record's element, if it is still on the page and stands for the same thing. */
export function intact(record: RefRecord, reader: RowReader = new RowReader()): Element | undefined {
  const element = record.element.deref();
  return element?.isConnected && standsFor(record, element, nameOf(element, record.role), reader)
    ? element
    : undefined;
}

function unchanged({ element, role, name }: Seen, reader: RowReader): RefRecord | undefined {
  const known = latest.get(element);
  if (known?.element.deref() !== element || (known.role !== role && known.ariaRole && !isRow(known)))
    return undefined;
  const nameInItsRole = known.role === role ? name : nameOf(element, known.role);
  return standsFor(known, element, nameInItsRole, reader) ? known : undefined;
}

/** A record that has no number yet, since it may turn out to be an earlier one. */
type Draft = Omit<RefRecord, 'id'>;

function draftOf({ element, role, name, section }: Seen, reader: RowReader): Draft {
  const anchors = reader.anchorsOf(element, role, name);
  return {
    element: new WeakRef(element),
    role,
    ariaRole: controlRole(element),
    name,
    anchors,
    section,
    keys: ownKeys(element, { anchors, name }),
    born: walks,
    lastSeen: walks,
  };
}

const sameSection = (a: Draft, b: Draft): boolean =>
  a.section === undefined ||
  b.section === undefined ||
  a.section === b.section ||
  numberChange(a.section, b.section) === 'count';

function replaces(present: Draft, old: RefRecord): boolean {
  const hasRow = ({ kind, row }: Anchor): boolean =>
    present.anchors.some((other) => other.kind === kind && isSameRow(row.look, other.row.look));
  return (
    sameSection(present, old) &&
    (isRow(old) || keepsName(old, present.name)) &&
    areEqual(present.keys, old.keys) &&
    (rowOf(old) !== undefined || rowOf(present) === undefined) &&
    old.anchors.every(hasRow)
  );
}

/** Ways to sort out which lost and present elements are worth comparing, the strictest first. */
const LIKENESSES: ((draft: Draft) => string)[] = [
  (draft) => [draft.role, draft.name, ...(rowOf(draft)?.row.look.own.words ?? [])].join('\n'),
  (draft) => `${draft.role}\n${isRow(draft as RefRecord) ? '' : withoutNumbers(draft.name)}`,
];

/** Hands the records of replaced elements to their replacements, where exactly one fits exactly one. */
function follow(present: Draft[], reader: RowReader): Map<Draft, RefRecord> {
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
      const fits = new Map(alike.map((old) => [old, drafts.filter((draft) => replaces(draft, old))]));
      for (const [old, [draft, second]] of fits) {
        if (!draft) continue;
        lost.delete(old);
        const hasRival = alike.some((other) => other !== old && fits.get(other)?.includes(draft));
        // One that was on the page beside the old element is its twin, not its replacement.
        if (second || hasRival || draft.born <= old.lastSeen) continue;
        const { element, name, anchors } = draft;
        followed.set(draft, Object.assign(old, { element, name, anchors }));
      }
    }
  }
  return followed;
}

/** The record for each thing that a walk saw. Only a walk of the `whole` page can tell that one is unique. */
export function identify(all: Seen[], whole: boolean): RefRecord[] {
  walks++;
  const reader = new RowReader();
  const kept = all.map((seen) => seen.record ?? unchanged(seen, reader));
  const present = all.map(
    (seen, index): Draft => Object.assign(kept[index] ?? draftOf(seen, reader), { lastSeen: walks }),
  );
  const followed = whole ? follow(present, reader) : undefined;
  if (whole) recent = new Set();
  for (const old of followed?.values() ?? []) recent.add(Object.assign(old, { lastSeen: walks }));
  return all.map((seen, index) => {
    const draft = present[index] as Draft;
    const record = kept[index] ?? followed?.get(draft) ?? Object.assign(draft, { id: records.length });
    records[record.id] = record;
    record.section = seen.section ?? record.section;
    recent.add(record);
    if (seen.record) return record;
    if ((latest.get(seen.element) ?? record) !== record) markStale(seen.element);
    latest.set(seen.element, record);
    seen.record = record;
    return record;
  });
}

export function markFor(element: Element, role: string): string {
  return markOf(identify([{ element, role, name: nameOf(element, role) }], false)[0] as RefRecord);
}
