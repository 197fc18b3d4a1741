/** Redacts a result's fields, and tells whether a site had a say in them. Each field's schema says how. */
import { defuse } from '@tabwarden/policy';
import * as z from 'zod';
import { type Handling, handlings } from '../actions/output.ts';
import { clip, MARK } from '../shared/marks.ts';
import { isObject } from '../shared/objects.ts';
import type { Fields } from '../shared/result.ts';
import { redactMarked } from '../snapshot/notation.ts';
import type { Reader } from '../snapshot/paging.ts';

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

function redactValue(value: unknown, schema: Schema, reader: Reader): unknown {
  if (Array.isArray(value)) return value.map((item) => redactValue(item, elementOf(schema), reader));
  if (isObject(value) && !ArrayBuffer.isView(value)) return redactFields(value, shapeOf(schema), reader);
  if (typeof value !== 'string' || isOption(value, schema)) return value;
  const { exact, refs, longest = Number.POSITIVE_INFINITY } = handlingOf(schema);
  const text = exact ? value : redactMarked(value, reader.redact);
  return defuse(clip(refs ? reader.refs.show(text) : text.replaceAll(MARK.open, ''), longest));
}

/** A redacted copy, without the fields that are undefined. */
export function redactFields(fields: Fields, shape: z.ZodRawShape, reader: Reader): Fields {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([key, value]) => [key, redactValue(value, fieldOf(shape, key), reader)]),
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
