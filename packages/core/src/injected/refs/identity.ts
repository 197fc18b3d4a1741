/**
 * Which element a ref means. A record holds an element with the role, name and row that it had,
 * and is honoured only while something on the page still is exactly that.
 */
import { MARK } from '../../shared/marks.ts';
import { nameOf } from '../aria/names.ts';
import { controlRole } from '../aria/roles.ts';
import { parentOf } from '../dom/tree.ts';
import { ancestorAt, isSameRow, NO_ROW, piecesOf, type Row, rowOf } from './rows.ts';

export interface Seen {
  element: Element;
  role: string;
  name: string;
  /** The heading that it stands under, where the walk knows it. */
  section?: string | undefined;
}

export interface RefRecord {
  readonly id: number;
  /** Records that share this number share a ref. */
  readonly lineage: number;
  element: WeakRef<Element>;
  readonly role: string;
  readonly ariaRole: string | undefined;
  name: string;
  row: Row;
  section: string | undefined;
  /** The numbers of the walks that first and last saw it. */
  readonly born: number;
  lastSeen: number;
}

const records: RefRecord[] = [];
const latest = new WeakMap<Element, RefRecord>();
const byLook = new Map<string, RefRecord[]>();
let documentNumber = 0;
let walks = 0;

export function setDocumentNumber(number: number): void {
  documentNumber = number;
}

export const recordAt = (id: number): RefRecord | undefined => records[id];

export function markOf({ lineage, id }: RefRecord): string {
  return `${MARK.open}${documentNumber}.${lineage}.${id}${MARK.close}`;
}

const lookOf = ({ role, name }: { role: string; name: string }, row: Row): string =>
  `${role}\n${name}\n${row.pieces.join('\n')}`;

function file(record: RefRecord): RefRecord {
  const look = lookOf(record, record.row);
  const alike = byLook.get(look);
  if (alike) alike.push(record);
  else byLook.set(look, [record]);
  return record;
}

function standsInItsRow(record: RefRecord, element: Element): boolean {
  if (record.row.level === 0) return true;
  const row = ancestorAt(element, record.row.level);
  return row !== null && isSameRow(record.row.pieces, piecesOf(row, element), row);
}

/** The record's element, if it is still on the page as it was seen. */
export function intact(record: RefRecord): Element | undefined {
  const element = record.element.deref();
  if (!element?.isConnected || controlRole(element) !== record.ariaRole) return undefined;
  const same = nameOf(element, record.role) === record.name && standsInItsRow(record, element);
  return same ? element : undefined;
}

function createRecord(seen: Seen, row: Row): RefRecord {
  const earlier = latest.get(seen.element);
  // A renamed button keeps its ref. A list's node that now shows another item does not.
  const renamed =
    earlier?.element.deref() === seen.element &&
    earlier.role === seen.role &&
    !earlier.row.level &&
    !row.level;
  const record: RefRecord = {
    id: records.length,
    lineage: renamed ? earlier.lineage : records.length,
    element: new WeakRef(seen.element),
    role: seen.role,
    ariaRole: controlRole(seen.element),
    name: seen.name,
    row,
    section: seen.section,
    born: walks,
    lastSeen: walks,
  };
  records.push(record);
  return file(record);
}

function unchanged({ element, role, name }: Seen): RefRecord | undefined {
  const known = latest.get(element);
  if (known?.name !== name || known.element.deref() !== element) return undefined;
  const sameRole = known.role === role || known.ariaRole === undefined;
  return sameRole && controlRole(element) === known.ariaRole && standsInItsRow(known, element)
    ? known
    : undefined;
}

const sameSection = (a: { section?: string | undefined }, b: { section?: string | undefined }): boolean =>
  a.section === undefined || b.section === undefined || a.section === b.section;

/** Hands the records of replaced elements to their replacements, where exactly one fits exactly one. */
function follow(all: Seen[], found: (RefRecord | undefined)[], rows: Row[], lastWhole: number): void {
  const candidates = Map.groupBy(all.keys(), (index) => lookOf(all[index] as Seen, rows[index] as Row));
  for (const [look, indexes] of candidates) {
    const lost = byLook.get(look)?.filter((old) => old.lastSeen < walks && old.lastSeen >= lastWhole);
    if (!lost?.length || lost.length * indexes.length > 2500) continue;
    for (const old of lost) {
      const fits = indexes.filter((index) => sameSection(all[index] as Seen, old));
      const index = fits[0] as number;
      const rivals = lost.filter((other) => sameSection(other, old));
      if (fits.length !== 1 || rivals.length !== 1 || intact(old)) continue;
      const present = found[index];
      // One that was on the page beside the old element is its twin, not its replacement.
      if (present && present.born <= old.lastSeen) continue;
      old.element = new WeakRef((all[index] as Seen).element);
      old.row = rows[index] as Row;
      found[index] ??= old;
    }
  }
}

let lastWholeWalk = 0;

/** The record for each thing that a walk saw. Only a walk of the `whole` page can tell that one is unique. */
export function identify(all: Seen[], whole: boolean): RefRecord[] {
  walks++;
  const found = all.map(unchanged);
  for (const record of found) if (record) record.lastSeen = walks;
  const rows = all.map(
    (seen, index) => found[index]?.row ?? (seen.role === 'heading' ? NO_ROW : rowOf(seen.element)),
  );
  if (whole) {
    if (records.length > 0) follow(all, found, rows, lastWholeWalk);
    lastWholeWalk = walks;
  }
  return all.map((seen, index) => {
    const record = found[index] ?? createRecord(seen, rows[index] as Row);
    record.lastSeen = walks;
    record.section = seen.section ?? record.section;
    latest.set(seen.element, record);
    return record;
  });
}

export function markFor(element: Element, role: string): string {
  return markOf(identify([{ element, role, name: nameOf(element, role) }], false)[0] as RefRecord);
}

/**
 * Lets a ref outlive what the caller's own action does to its element, as when "Play" becomes "Pause".
 * The returned function takes such a change in. It is false if the node now shows another item instead.
 */
export function expectChange(record: RefRecord, element: Element): () => boolean {
  const listSize = (): number | undefined =>
    parentOf(ancestorAt(element, record.row.level) ?? element)?.childElementCount;
  const sizeBefore = listSize();
  return () => {
    if (intact(record)) return true;
    if (!element.isConnected || (record.row.level > 0 && listSize() !== sizeBefore)) return false;
    const { level } = record.row;
    const name = nameOf(element, record.role);
    const row = level ? { level, pieces: piecesOf(ancestorAt(element, level) ?? element, element) } : NO_ROW;
    const look = lookOf({ role: record.role, name }, row);
    if (byLook.get(look)?.some((other) => other.lineage !== record.lineage && !intact(other))) return false;
    const oldLook = lookOf(record, record.row);
    byLook.set(oldLook, byLook.get(oldLook)?.filter((other) => other !== record) ?? []);
    file(Object.assign(record, { name, row }));
    return true;
  };
}
