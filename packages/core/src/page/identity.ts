/**
 * Which element a ref means. A sighting records an element with the role, name and row that it had,
 * and is honoured only while something on the page still is exactly that.
 */
import { MARK } from './marks.ts';
import { nameOf } from './names.ts';
import { controlRole } from './roles.ts';
import { ancestorAt, isSameRow, NO_ROW, piecesOf, type Row, rowOf } from './rows.ts';
import { parentOf } from './tree.ts';

export interface Seen {
  element: Element;
  role: string;
  name: string;
  /** The heading that it stands under, where the walk knows it. */
  section?: string | undefined;
}

export interface Sighting {
  readonly id: number;
  /** Sightings that share this number share a ref. */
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

const sightings: Sighting[] = [];
const latest = new WeakMap<Element, Sighting>();
const byLook = new Map<string, Sighting[]>();
let documentNumber = 0;
let walks = 0;

export function setDocumentNumber(number: number): void {
  documentNumber = number;
}

export const sightingAt = (id: number): Sighting | undefined => sightings[id];

export function markOf({ lineage, id }: Sighting): string {
  return `${MARK.open}${documentNumber}.${lineage}.${id}${MARK.close}`;
}

const lookOf = ({ role, name }: { role: string; name: string }, row: Row): string =>
  `${role}\n${name}\n${row.pieces.join('\n')}`;

function file(sighting: Sighting): Sighting {
  const look = lookOf(sighting, sighting.row);
  const alike = byLook.get(look);
  if (alike) alike.push(sighting);
  else byLook.set(look, [sighting]);
  return sighting;
}

function standsInItsRow(sighting: Sighting, element: Element): boolean {
  if (sighting.row.level === 0) return true;
  const row = ancestorAt(element, sighting.row.level);
  return row !== null && isSameRow(sighting.row.pieces, piecesOf(row, element), row);
}

/** The sighting's element, if it is still on the page as it was seen. */
export function intact(sighting: Sighting): Element | undefined {
  const element = sighting.element.deref();
  if (!element?.isConnected || controlRole(element) !== sighting.ariaRole) return undefined;
  const same = nameOf(element, sighting.role) === sighting.name && standsInItsRow(sighting, element);
  return same ? element : undefined;
}

function record(seen: Seen, row: Row): Sighting {
  const earlier = latest.get(seen.element);
  // A renamed button keeps its ref. A list's node that now shows another item does not.
  const renamed =
    earlier?.element.deref() === seen.element &&
    earlier.role === seen.role &&
    !earlier.row.level &&
    !row.level;
  const sighting: Sighting = {
    id: sightings.length,
    lineage: renamed ? earlier.lineage : sightings.length,
    element: new WeakRef(seen.element),
    role: seen.role,
    ariaRole: controlRole(seen.element),
    name: seen.name,
    row,
    section: seen.section,
    born: walks,
    lastSeen: walks,
  };
  sightings.push(sighting);
  return file(sighting);
}

function unchanged({ element, role, name }: Seen): Sighting | undefined {
  const known = latest.get(element);
  if (known?.name !== name || known.element.deref() !== element) return undefined;
  const sameRole = known.role === role || known.ariaRole === undefined;
  return sameRole && controlRole(element) === known.ariaRole && standsInItsRow(known, element)
    ? known
    : undefined;
}

const sameSection = (a: { section?: string | undefined }, b: { section?: string | undefined }): boolean =>
  a.section === undefined || b.section === undefined || a.section === b.section;

/** Hands the sightings of replaced elements to their replacements, where exactly one fits exactly one. */
function follow(all: Seen[], found: (Sighting | undefined)[], rows: Row[], lastWhole: number): void {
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

/** The sighting for each thing that a walk saw. Only a walk of the `whole` page can tell that one is unique. */
export function identify(all: Seen[], whole: boolean): Sighting[] {
  walks++;
  const found = all.map(unchanged);
  for (const sighting of found) if (sighting) sighting.lastSeen = walks;
  const rows = all.map(
    (seen, index) => found[index]?.row ?? (seen.role === 'heading' ? NO_ROW : rowOf(seen.element)),
  );
  if (whole) {
    if (sightings.length > 0) follow(all, found, rows, lastWholeWalk);
    lastWholeWalk = walks;
  }
  return all.map((seen, index) => {
    const sighting = found[index] ?? record(seen, rows[index] as Row);
    sighting.lastSeen = walks;
    sighting.section = seen.section ?? sighting.section;
    latest.set(seen.element, sighting);
    return sighting;
  });
}

export function markFor(element: Element, role: string): string {
  return markOf(identify([{ element, role, name: nameOf(element, role) }], false)[0] as Sighting);
}

/**
 * Lets a ref outlive what the caller's own action does to its element, as when "Play" becomes "Pause".
 * The returned function takes such a change in. It is false if the node now shows another item instead.
 */
export function expectChange(sighting: Sighting, element: Element): () => boolean {
  const listSize = (): number | undefined =>
    parentOf(ancestorAt(element, sighting.row.level) ?? element)?.childElementCount;
  const sizeBefore = listSize();
  return () => {
    if (intact(sighting)) return true;
    if (!element.isConnected || (sighting.row.level > 0 && listSize() !== sizeBefore)) return false;
    const { level } = sighting.row;
    const name = nameOf(element, sighting.role);
    const row = level ? { level, pieces: piecesOf(ancestorAt(element, level) ?? element, element) } : NO_ROW;
    const look = lookOf({ role: sighting.role, name }, row);
    if (byLook.get(look)?.some((other) => other.lineage !== sighting.lineage && !intact(other))) return false;
    const oldLook = lookOf(sighting, sighting.row);
    byLook.set(oldLook, byLook.get(oldLook)?.filter((other) => other !== sighting) ?? []);
    file(Object.assign(sighting, { name, row }));
    return true;
  };
}
