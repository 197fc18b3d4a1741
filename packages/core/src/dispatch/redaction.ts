/** Redacts a result's fields, and tells whether a site had a say in them. Each field's schema says how. */
import { defuse } from '@tabwarden/policy';
import * as z from 'zod';
import { type Handling, handlings } from '../actions/output.ts';
import { clip, MARK } from '../shared/marks.ts';
import { isObject } from '../shared/objects.ts';
import type { Fields } from '../shared/result.ts';
import { redactMarked, redactTogether } from '../snapshot/notation.ts';
import type { Reader } from '../snapshot/paging.ts';
import type { Strings } from './parts.ts';

/** A field that has none gets the strictest handling. */
type Schema = z.core.$ZodType | undefined;

function unwrapped(schema: Schema): Schema {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodNullable
    ? unwrapped(schema.unwrap())
    : schema;
}

const handlingOf = (schema: Schema): Handling => (schema && handlings.get(schema)) ?? {};
const elementOf = (schema: Schema): Schema =>
  schema instanceof z.ZodArray ? unwrapped(schema.element) : undefined;
const shapeOf = (schema: Schema): z.ZodRawShape => (schema instanceof z.ZodObject ? schema.shape : {});
const fieldOf = (shape: z.ZodRawShape, key: string): Schema =>
  Object.hasOwn(shape, key) ? unwrapped(shape[key]) : undefined;
const isOption = (text: string, schema: Schema): boolean =>
  schema instanceof z.ZodEnum && schema.options.includes(text);

function isTrusted(value: unknown, schema: Schema): boolean {
  if (typeof value === 'string') return handlingOf(schema).trusted === true || isOption(value, schema);
  if (Array.isArray(value)) return value.every((item) => isTrusted(item, elementOf(schema)));
  return schema !== undefined && (!isObject(value) || allTrusted(value, shapeOf(schema)));
}

/** Whether no site has put words into these fields, at any depth. */
export function allTrusted(fields: Fields, shape: z.ZodRawShape): boolean {
  return Object.entries(fields).every(([key, value]) => isTrusted(value, fieldOf(shape, key)));
}

/** A site may split a secret over the items of a list, so each column of text is redacted as one. */
function redactColumns(list: unknown[], schema: Schema, { redact }: Reader): unknown[] {
  if (list.length < 2) return list;
  const isOpen = (text: unknown, of: Schema): text is string =>
    typeof text === 'string' && !handlingOf(of).exact && !isOption(text, of);
  if (list.every((item) => isOpen(item, schema))) return redactTogether(list, redact);
  if (!list.every(isObject)) return list;
  const items = list.map((item) => ({ ...item }));
  for (const key of new Set(items.flatMap(Object.keys))) {
    const column = items.filter((item) => isOpen(item[key], fieldOf(shapeOf(schema), key)));
    const texts = redactTogether(
      column.map((item) => item[key] as string),
      redact,
    );
    for (const [index, item] of column.entries()) item[key] = texts[index];
  }
  return items;
}

/** A field that is one URL stays usable: its `user:password@` goes without a marker. */
const withoutUserinfo = (text: string): string => text.replace(/^(\w+:\/\/)\[redacted:\w+\]@(?=\S+$)/, '$1');

function redactValue(value: unknown, schema: Schema, reader: Reader, strings: Strings): unknown {
  if (Array.isArray(value)) {
    const element = elementOf(schema);
    // What has a limit in a list only names a thing, such as a refused URL. Its end is not kept for later.
    const inList = { ...strings, cut: new Set<string>() };
    return redactColumns(value, element, reader).map((item) => redactValue(item, element, reader, inList));
  }
  if (isObject(value) && !ArrayBuffer.isView(value))
    return redactFields(value, shapeOf(schema), reader, strings);
  if (typeof value !== 'string' || isOption(value, schema)) return value;
  const { exact, refs, longest = Number.POSITIVE_INFINITY } = handlingOf(schema);
  const text = exact ? value : withoutUserinfo(redactMarked(value, reader.redact));
  const whole = defuse(refs ? reader.refs.show(text) : text.replaceAll(MARK.open, ''));
  if (exact) strings.exact.add(whole);
  if (whole.length > longest) strings.cut.add(whole);
  return clip(whole, longest);
}

/** A redacted copy, without the fields that are undefined. */
export function redactFields(fields: Fields, shape: z.ZodRawShape, reader: Reader, strings: Strings): Fields {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([key, value]) => [key, redactValue(value, fieldOf(shape, key), reader, strings)]),
  );
}

/** Pictures hold no text to redact, and have limits of their own. */
export function picturesApart(all: Fields, shape: z.ZodRawShape): { fields: Fields; pictures: Fields } {
  const [fields, pictures]: [Fields, Fields] = [{}, {}];
  for (const [key, value] of Object.entries(all)) {
    if (value !== undefined) (handlingOf(fieldOf(shape, key)).picture ? pictures : fields)[key] = value;
  }
  return { fields, pictures };
}
