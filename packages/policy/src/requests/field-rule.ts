/** The condition `field=NAME` or `field=NAME=VALUE` of a rule. */
import type { Field } from './formats.ts';
import type { Content } from './request.ts';
import { fitsWildcards, type Match } from './url-pattern.ts';

/** Both may hold `*`. */
export interface FieldCondition {
  name: string;
  value: string | undefined;
}

const loose = (text: string): string => text.toLowerCase().replaceAll('\0', '').trim();

/** Servers take `delete[]`, `row[delete]`, `Delete` and an image button's `delete.x` for `delete`. */
function mayBeNamed({ name, key = name }: Field, wanted: string): boolean {
  const partsOf = (text: string): string => `.${loose(text)}.`.replace(/[[\].]+/g, '.');
  // PHP reads a dot or a space in a name as an underscore.
  const asInPhp = (text: string): string => text.trimStart().toLowerCase().replace(/[. []/g, '_');
  return fitsWildcards(`*${partsOf(wanted)}*`, partsOf(name)) || fitsWildcards(asInPhp(wanted), asInPhp(key));
}

/** Whether `wanted` stands in the name between characters that are no letter or digit, as in `lines-0-DELETE`. */
function hasPart({ name }: Field, wanted: string): boolean {
  const bounded = (text: string): string => `\0${loose(text).replace(/[^\p{L}\p{M}\p{N}*]/gu, '\0$&\0')}\0`;
  return fitsWildcards(`*${bounded(wanted)}*`, bounded(name.replaceAll('*', '-')));
}

export function fieldMatch({ name, value }: FieldCondition, { stated, possible, hidden }: Content): Match {
  const hasValue = (field: Field): boolean => value === undefined || fitsWildcards(value, field.value);
  const isNamed = (field: Field): boolean =>
    [field.name, field.key ?? field.name].some((own) => fitsWildcards(name, own));
  // Of a name that is repeated, some servers take the first value and others the last.
  const isPlain = (): boolean =>
    value === undefined ||
    (!hidden && possible.every((field) => field.isGroup || hasValue(field) || !mayBeNamed(field, name)));
  if (stated.some((field) => isNamed(field) && hasValue(field)) && isPlain()) return 'yes';
  const mayFit = (field: Field): boolean =>
    (mayBeNamed(field, name) || hasPart(field, name)) &&
    (value === undefined || fitsWildcards(loose(value), loose(field.value)));
  return hidden || possible.some(mayFit) ? 'maybe' : 'no';
}
