/** Divides a result's fields between the part that is sent now and those that follow. */
import { cap } from '@tabwarden/policy';
import { isObject, mapStrings } from '../shared/objects.ts';
import type { Fields } from '../shared/result.ts';

/** What was learnt of a result's strings. */
export interface Strings {
  /** Those that are of no use unless they are whole, such as paths. */
  exact: Set<string>;
  /** The whole of each one that was cut short. */
  cut: Set<string>;
}

export interface Division {
  now: Fields;
  later: Fields;
}

/** No error code, ref or tab's id is longer. */
const SHORTEST_CUT = 24;
/** With less room than this, an item that is too long for any part waits for the next one. */
const WORTH_STARTING = 100;

export const sizeOf = (value: unknown): number => JSON.stringify(value).length;
const isList = (entry: [string, unknown]): entry is [string, unknown[]] =>
  Array.isArray(entry[1]) && entry[1].length > 0;

/** A copy whose longest strings are cut until it fits, as far as cutting can do that. */
export function shortened<T>(value: T, room: number, strings: Strings): T {
  if (sizeOf(value) <= room) return value;
  const cutTo = (longest: number, spare: boolean, cut?: Set<string>): T =>
    mapStrings(value, (text) => {
      if (text.length <= longest || (spare && strings.exact.has(text))) return text;
      cut?.add(text);
      return `${cap(text, longest - 1)}…`;
    });
  const spare = sizeOf(cutTo(SHORTEST_CUT, true)) <= room;
  let [low, high] = [SHORTEST_CUT, Math.floor(room)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (sizeOf(cutTo(middle, spare)) <= room) low = middle;
    else high = middle - 1;
  }
  return cutTo(low, spare, strings.cut);
}

/** The first items that fit. One that is too long for a part of `most` characters is divided or shortened. */
function divideList(list: unknown[], room: number, most: number, strings: Strings): [unknown[], unknown[]] {
  let [count, left] = [0, room];
  for (; count < list.length && sizeOf(list[count]) < left; count++) left -= sizeOf(list[count]) + 1;
  const [now, [item, ...rest]] = [list.slice(0, count), list.slice(count)];
  const holdsLists = isObject(item) && Object.entries(item).some(isList);
  const waits = left < WORTH_STARTING || (!holdsLists && count > 0 && left < most / 2);
  if (item === undefined || waits || (sizeOf(item) < most / 2 && count > 0)) return [now, list.slice(count)];
  if (holdsLists) {
    const parts = divide(item, left - 1, strings, ['ok', 'step']);
    const goesOn = Object.keys(parts.later).length > 0;
    return [[...now, parts.now], goesOn ? [{ ok: item.ok, step: item.step, ...parts.later }, ...rest] : rest];
  }
  if (sizeOf(item) < most - WORTH_STARTING) return [now, list.slice(count)];
  const short = shortened(item, left - 1, strings);
  if (sizeOf(short) < left) return [[...now, short], rest];
  if (count > 0 || left < most / 2) return [now, list.slice(count)];
  // It has too many fields for any part.
  strings.cut.add(JSON.stringify(item));
  return [now, rest];
}

/** The fields that fit in `room`, and what must wait. The `kept` ones never wait. */
export function divide(all: Fields, room: number, strings: Strings, kept: readonly string[]): Division {
  if (room === Number.POSITIVE_INFINITY || sizeOf(all) <= room) return { now: all, later: {} };
  // Short lists come first, so that a dialog or a failed request is not held up by a long log.
  const lists = Object.entries(all)
    .filter(isList)
    .map(([key, list]) => ({ key, list, size: sizeOf(list) + key.length + 4 }))
    .sort((a, b) => a.size - b.size);
  const single = Object.fromEntries(Object.entries(all).filter((entry) => !isList(entry)));
  const forLists = lists.reduce((sum, { size }) => sum + size, 0);
  const now = { ...shortened(single, room - Math.min(forLists, room / 3), strings) };
  const later: Fields = {};
  for (const key of Object.keys(now).reverse()) {
    if (sizeOf(now) <= room || kept.includes(key)) continue;
    later[key] = now[key];
    delete now[key];
  }
  const most = room - sizeOf(now);
  for (const { key, list } of lists) {
    const left = room - sizeOf({ ...now, [key]: [] });
    const [first, rest] = divideList(list, left, most, strings);
    if (left >= 0) now[key] = first;
    if (rest.length > 0) later[key] = rest;
  }
  return { now, later };
}
