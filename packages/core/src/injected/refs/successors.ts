/** What to tell a caller whose ref no longer holds, so that its next call can work. */
import { clip } from '../../shared/marks.ts';
import { isRendered } from '../dom/tree.ts';
import { controlLine, descriptionOf } from './controls.ts';
import { contextOf, markOf, type RefRecord, recentRecords } from './identity.ts';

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

/** The rest of a sentence that opens with the ref. Call it after a walk of the whole page. */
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
