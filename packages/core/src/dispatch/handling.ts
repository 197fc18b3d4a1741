/** Reads from a result's schema how each of its fields is to be handled. */
import * as z from 'zod';
import { type Handling, handlings } from '../actions/output.ts';

type Schema = z.core.$ZodType | undefined;

function unwrapped(schema: Schema): Schema {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodNullable
    ? unwrapped(schema.unwrap())
    : schema;
}

/** A field that has no schema gets the strictest handling. */
export function handlingOf(given: Schema): Handling {
  const schema = unwrapped(given);
  return (schema && handlings.get(schema)) ?? {};
}

/** Whether no site can put words into a field of this schema. */
export function isTrusted(given: Schema): boolean {
  const schema = unwrapped(given);
  if (schema instanceof z.ZodArray) return isTrusted(schema.element);
  if (schema instanceof z.ZodObject) return Object.values(schema.shape).every(isTrusted);
  const wordless =
    schema instanceof z.ZodNumber || schema instanceof z.ZodBoolean || schema instanceof z.ZodEnum;
  return wordless || handlingOf(schema).trusted === true;
}

export function fieldOf(shape: z.ZodRawShape, key: string): Schema {
  return Object.hasOwn(shape, key) ? shape[key] : undefined;
}

/** A copy with `change` applied to every string, and without the keys that are undefined. Bytes pass as they are. */
export function mapText(
  value: unknown,
  given: Schema,
  change: (text: string, handling: Handling) => string,
): unknown {
  const schema = given && unwrapped(given);
  if (typeof value === 'string')
    return schema instanceof z.ZodEnum && schema.options.includes(value)
      ? value
      : change(value, handlingOf(schema));
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) {
    const element = schema instanceof z.ZodArray ? schema.element : undefined;
    return value.map((item) => mapText(item, element, change));
  }
  const shape = schema instanceof z.ZodObject ? schema.shape : {};
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, mapText(item, fieldOf(shape, key), change)]));
}
