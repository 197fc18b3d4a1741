/** How a control reads in a snapshot or a message. */
import { clip } from '../../shared/marks.ts';
import { inferName, shapeName } from '../aria/inference.ts';
import { nameOf, seenText } from '../aria/names.ts';
import { AREA_ROLES, controlRole, FIELD_ROLES } from '../aria/roles.ts';
import { valueAndStates } from '../aria/values.ts';
import { dependOn } from '../dom/dependencies.ts';
import { isRendered } from '../dom/tree.ts';
import { keyOf } from './facts.ts';
import { contextOf, markFor, markOf, type RefRecord, recentRecords, recordAt } from './identity.ts';
import { hasAddress } from './places.ts';

interface Description {
  /** The name as shown: the real one, or one that we inferred. */
  label: string;
  /** Its value and states, with a leading space. */
  suffix?: string;
}

function differentText(element: Element, role: string, name: string): string {
  if (FIELD_ROLES.has(role) || AREA_ROLES.has(role)) return '';
  const named = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
  if (!named && !(element.firstElementChild && element.querySelector('[aria-hidden], [aria-label]')))
    return '';
  const seen = seenText(element);
  return /[\p{L}\p{N}]/u.test(seen) && !name.toLowerCase().includes(seen.toLowerCase()) ? seen : '';
}

/** `contentFollows`: its text is shown after it, so its line need not. */
export function descriptionOf(
  element: Element,
  role: string,
  name: string,
  notes: string[] = [],
  contentFollows = false,
): Required<Description> {
  const seen = contentFollows ? '' : differentText(element, role, name);
  const inferred = name || seen ? '' : inferName(element, role);
  if (element instanceof SVGGeometryElement) dependOn(element.ownerSVGElement ?? undefined);
  const shape = element instanceof SVGGeometryElement ? shapeName(element) : '';
  const all = [
    ...(shape && shape !== inferred ? [shape] : []),
    ...(seen ? [`shows ${JSON.stringify(seen)}`] : []),
    ...(inferred ? ['inferred'] : []),
    ...notes,
  ];
  const suffix = valueAndStates(element, role, all);
  return {
    label: name || inferred,
    suffix: inferred ? suffix.replace(` = ${JSON.stringify(inferred)}`, '') : suffix,
  };
}

export function controlLine(mark: string, role: string, { label, suffix = '' }: Description): string {
  return `[${mark}] ${role}:${label ? ` ${label}` : ''}${suffix}`;
}

/** A control's line with a ref of its own, for messages. */
export function lineFor(element: Element, looseRole = 'clickable'): string {
  const role = controlRole(element) ?? looseRole;
  const { label } = descriptionOf(element, role, nameOf(element, role));
  return controlLine(markFor(element, role), role, { label: clip(label, 80) });
}

/** Where each record's link leads. Empty for any other control, and for a link that a script works. */
export function addressesAt(records: number[]): string[] {
  return records.map((id) => {
    const element = recordAt(id).element.deref();
    const leads = element && hasAddress(element) && !element.getAttribute('href')?.startsWith('#');
    return leads ? `${(element as HTMLAnchorElement).href} ${keyOf(element)}` : '';
  });
}

const MAX_OFFERED = 3;
const CONTEXT_WORDS = 4;

const wordsOf = ({ anchors }: RefRecord): string[] =>
  anchors.flatMap(({ look }) => look.facts.words.map(({ text }) => text));

/** The start of a record's text, and whatever in it is not in the other's. */
function contextBeside(record: RefRecord, other: RefRecord, longest: number): string {
  const [opening, known] = [contextOf(record).slice(0, CONTEXT_WORDS), new Set(wordsOf(other))];
  const words = wordsOf(record).filter(
    (word) => word !== record.name && (opening.includes(word) || !known.has(word)),
  );
  return clip([...new Set(words)].map((word) => clip(word, 100)).join(' '), longest);
}

function lineOf(record: RefRecord, old: RefRecord): string {
  const { label } = descriptionOf(record.element.deref() as Element, record.role, record.name);
  const context = contextBeside(record, old, 240);
  return controlLine(markOf(record), record.role, {
    label: clip(label, 200),
    suffix: context && ` (in: ${context})`,
  });
}

/** The controls that share most with it: its name, or the text of its record. */
function mostAlike(old: RefRecord, present: RefRecord[]): RefRecord[] {
  const words = new Set([old.name, ...wordsOf(old)]);
  const scored = present.map((record) => {
    const theirs = new Set([record.name, ...wordsOf(record)]);
    const shared = [...theirs].filter((word) => words.has(word)).length;
    return { record, score: Number(record.name === old.name) + shared / (words.size + theirs.size - shared) };
  });
  const [best, ...others] = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  const equal = others.filter(({ score }) => score === best?.score);
  return best ? [best, ...equal].slice(0, MAX_OFFERED).map(({ record }) => record) : [];
}

/**
 * What to tell a caller whose ref no longer holds, as the rest of a sentence that opens with the ref. Call it after
 * a walk of the whole page.
 */
export function successorsOf(old: RefRecord): string {
  const present = [...recentRecords()].filter((record) => {
    const element = record.element.deref();
    return record !== old && !record.outdated && element?.isConnected && isRendered(element);
  });
  const inItsPlace = present.findLast(({ element }) => element.deref() === old.element.deref());
  const newer = present.filter(({ role, born }) => role === old.role && born > old.born);
  const offered = inItsPlace ? [inItsPlace] : mostAlike(old, newer);
  const context = contextBeside(old, offered[0] ?? old, 80);
  const was = context && `was shown with "${context}", and `;
  if (offered.length === 0) return `${was}is no longer on the page. Take a new snapshot.`;
  const lines = offered.map((record) => lineOf(record, old)).join(', ');
  const now = inItsPlace ? 'In its place is' : 'Most like it is';
  return `${was}has changed or gone, so nothing was done. ${now} ${lines}. Use that ref if you mean it.`;
}
