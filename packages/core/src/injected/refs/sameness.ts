/** Whether a row still shows the record that it showed. In doubt it does not. */
import {
  followsPlural,
  isMeasure,
  isRenumbered,
  numberChange,
  numberIn,
  withoutNumbers,
} from './counters.ts';
import type { Facts } from './facts.ts';

/** A row at one moment, among its neighbours. */
export interface RowLook {
  own: Facts;
  /** The rows near it, in order, itself included. */
  near: Facts[];
  /** Its place in its list, and the list's length. */
  index: number;
  size: number;
}

/** What the caller did inside the row. Input may rewrite all of it, and a click all but its name. */
export type Cause = 'input' | 'click';

export const areEqual = (a: string[], b: string[]): boolean =>
  a.length === b.length && a.every((text, at) => text === b[at]);

const peersOf = ({ near, own }: RowLook): Facts[] => near.filter((facts) => facts !== own);
const holds = ({ words, keys }: Facts, text: string): boolean => words.includes(text) || keys.includes(text);
const isShared = (look: RowLook, text: string): boolean => peersOf(look).some((peer) => holds(peer, text));

function without(texts: string[], others: string[]): string[] {
  const left = [...others];
  return texts.filter((text) => !left.includes(text) || !left.splice(left.indexOf(text), 1));
}

/** Each text that took the place of another. What only came, or only went, replaces nothing. */
function replacements(before: string[], now: string[]): [string, string][] {
  const [gone, come] = [without(before, now), without(now, before)];
  if (gone.length === 0 || come.length === 0) return [];
  return Array.from({ length: Math.max(gone.length, come.length) }, (_, at): [string, string] => [
    gone[at] ?? '',
    come[at] ?? '',
  ]);
}

/** Whether the word stands in a column that numbers the rows. */
function isOrdinal({ near, own }: RowLook, word: string): boolean {
  const [column, first] = [own.words.indexOf(word), numberIn(word) - near.indexOf(own)];
  return !/\p{L}/u.test(word) && near.every(({ words }, at) => numberIn(words[column] ?? '') === first + at);
}

/** The words that only this one of the rows has. */
const namesOf = (facts: Facts, { near }: RowLook): string[] =>
  facts.words.filter((word) => !near.some((other) => other !== facts && other.words.includes(word)));

/** Whether most of the neighbours are still there, as they are not after a turn of the page. */
function isSteady(before: RowLook, now: RowLook): boolean {
  const present = now.near.flatMap(({ words }) => words);
  const isThere = (name: string): boolean =>
    !/\p{L}/u.test(name) ||
    present.some(
      (word) => word === name || numberChange(name, word) === (followsPlural(name) ? 'number' : 'count'),
    );
  const peers = peersOf(before);
  return (
    peers.length === 0 ||
    peers.filter((peer) => namesOf(peer, before).every(isThere)).length > peers.length / 2
  );
}

/** Whether a neighbour's name has moved to another row, as names do in a list that reuses its nodes. */
function hasShifted(before: RowLook, now: RowLook, into: (row: Facts, offset: number) => boolean): boolean {
  const [from, to] = [before.near.indexOf(before.own), now.near.indexOf(now.own)];
  return before.near.some((peer, at) => {
    const names = peer === before.own ? [] : namesOf(peer, before).filter((name) => /\p{L}/u.test(name));
    const holders = now.near.filter(({ words }) => names.every((name) => words.includes(name)));
    const [holder] = holders;
    if (names.length === 0 || !holder || holders.length > 1) return false;
    return into(holder, now.near.indexOf(holder) - to - (at - from));
  });
}

/** Whether the row has kept words that tell it from its neighbours. A lone row must keep its first. */
function keepsItsName(before: RowLook, now: RowLook): boolean {
  const peers = [...peersOf(before), ...peersOf(now)].flatMap(({ words }) => words);
  return before.own.words.slice(0, peers.length > 0 ? undefined : 1).some((word) => {
    if (now.own.words.includes(word))
      return /\p{L}|\d{3}/u.test(word) && !isMeasure(word) && !peers.includes(word);
    const bare = withoutNumbers(word);
    const isOnly = /\p{L}/u.test(bare) && !peers.some((other) => withoutNumbers(other) === bare);
    return isOnly && now.own.words.some((other) => numberChange(word, other));
  });
}

function isCounter(look: RowLook, old: string, text: string): boolean {
  const change = numberChange(old, text);
  if (change !== 'number') return change === 'count';
  const bare = withoutNumbers(old);
  const at = look.own.words.indexOf(old);
  const peers = peersOf(look);
  const column = peers
    .flatMap(({ words }) => words.slice(at, at + 1))
    .filter((word) => withoutNumbers(word) === bare);
  const numbers = [old, ...column].map(numberIn);
  if (new Set(numbers).size < numbers.length) return true;
  // "Item 3" beside "Item 4" is a name, and so is a column of numbers that follow one another.
  if (column.length === 0) return peers.length > 0 || followsPlural(old);
  return (!bare || followsPlural(old)) && Math.max(...numbers) - Math.min(...numbers) >= numbers.length * 2;
}

/** Of rows that read alike, only its node and its place tell which one a row is. */
function keepsItsPlace(before: RowLook, now: RowLook): boolean {
  if (now.index !== before.index) return true;
  return (
    now.size >= before.size && isSteady(before, now) && !hasShifted(before, now, (_, offset) => offset !== 0)
  );
}

export function isSameRow(before: RowLook, now: RowLook, cause?: Cause): boolean {
  const moved = ([old, text]: [string, string]): boolean => isRenumbered(old, text, before.index, now.index);
  const keys = replacements(before.own.keys, now.own.keys).filter((pair) => !moved(pair));
  if (keys.length === 0 && areEqual(before.own.words, now.own.words))
    return (
      !peersOf(before).some(({ words }) => areEqual(words, before.own.words)) || keepsItsPlace(before, now)
    );

  const words = replacements(before.own.words, now.own.words).filter(
    (pair) => !(moved(pair) && isOrdinal(before, pair[0]) && isOrdinal(now, pair[1])),
  );
  const replaced = words.length + keys.length > 0;
  if (!replaced && now.index !== before.index) return keepsItsName(before, now);
  // This is the cheaper test, and most rows of another page fail it.
  if (!cause && !keepsItsName(before, now)) return false;
  if (!isSteady(before, now) || hasShifted(before, now, (row) => row === now.own)) return false;
  const own = now.size >= before.size ? cause : undefined;
  if (own === 'input' || (own && !replaced && now.own.words.length > 0)) return true;
  if (!keepsItsName(before, now)) return false;
  // What other rows say too is a status or a category, and names no record.
  const isState = ([old, text]: [string, string]): boolean => isShared(before, old) || isShared(now, text);
  const namesTheSame = ([old, text]: [string, string]): boolean =>
    old.replace(/\D/g, '') === text.replace(/\D/g, '');
  if (own) return keys.every((pair) => isState(pair) || namesTheSame(pair));
  return keys.every(isState) && words.every((pair) => isCounter(before, ...pair) || isState(pair));
}
