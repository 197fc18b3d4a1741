/** Reads a call's input as models and people really write it. */
import { cap } from '@tabwarden/policy';
import * as z from 'zod';
import { type Fields, invalid } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import type { Definition } from './action.ts';

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON type that a field takes. */
export function jsonSchemaOf(field: z.core.$ZodType): Fields {
  const { $schema: _, ...schema } = z.toJSONSchema(field, { io: 'input' });
  return schema;
}

const types = new WeakMap<object, unknown>();

function convert(value: unknown, field: z.core.$ZodType): unknown {
  const type = types.get(field) ?? jsonSchemaOf(field).type;
  types.set(field, type);
  if (type === 'string' && Array.isArray(value) && value.length === 1) return value[0];
  if (type === 'string')
    return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
  if (type === 'array') {
    const parsed = typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? value) : value;
    // A point may come as a pair of numbers.
    const isNumeric = (item: unknown): boolean => [item].flat().every((part) => typeof part === 'number');
    return [parsed].flat().map((item) => (isNumeric(item) ? String(item) : item));
  }
  if (typeof value !== 'string') return value;
  return parseJson(type === 'boolean' ? value.toLowerCase() : value) ?? value;
}

/** The input as an object, without the keys that are null. */
export function fieldsOf(input: unknown): Fields {
  const object = typeof input === 'string' ? parseJson(input) : input;
  if (typeof object !== 'object' || object === null || Array.isArray(object)) {
    throw invalid('action: the input must be an object, such as {"action": "snapshot"}.');
  }
  return Object.fromEntries(
    Object.entries(object).filter(([, value]) => value !== null && value !== undefined),
  );
}

/** Models that must fill in every key of a flat schema send these for the keys that they do not mean. */
const isBlank = (value: unknown): boolean => !value || (Array.isArray(value) && value.length === 0);

function problemOf(issue: z.core.$ZodRawIssue): string | undefined {
  const unit = issue.origin === 'string' ? ' characters' : issue.origin === 'array' ? ' items' : '';
  if (issue.code === 'too_big') return `must be at most ${issue.maximum}${unit}`;
  if (issue.code === 'too_small')
    return unit && issue.minimum === 1 ? 'must not be empty' : `must be at least ${issue.minimum}`;
  if (issue.code !== 'invalid_type') return undefined;
  const kinds: Fields = {
    boolean: 'true or false',
    int: 'a whole number',
    array: 'a list',
    record: 'an object',
  };
  return issue.input === undefined
    ? 'is required'
    : `must be ${kinds[issue.expected] ?? `a ${issue.expected}`}`;
}

/** Such a model also sends 0 for both numbers of a point that it does not mean. */
function withoutBlankPoints(given: Fields, keys: ReadonlySet<string> | undefined): Fields {
  const fillsAll = Object.entries(given).some(
    ([key, value]) => keys?.has(key) && value === '' && key !== 'text',
  );
  const blank = [
    ['x', 'y'],
    ['from_x', 'from_y'],
  ]
    .filter((pair) => fillsAll && pair.every((key) => given[key] === 0))
    .flat();
  return Object.fromEntries(Object.entries(given).filter(([key]) => !blank.includes(key)));
}

/** Checks `given` against one action. `toolKeys` are the keys of all the tool's actions. */
export function parseInput(
  name: string,
  action: Pick<Definition, 'input' | 'check'>,
  given: Fields,
  toolKeys?: ReadonlySet<string>,
): Fields {
  const keys = Object.keys(action.input);
  const takes = `${name} takes ${keys.join(', ') || 'no other field'}.`;
  const converted: Fields = {};
  for (const [key, value] of Object.entries(withoutBlankPoints(given, toolKeys))) {
    const field = Object.hasOwn(action.input, key) ? action.input[key] : undefined;
    if (!field && !(toolKeys?.has(key) && isBlank(value))) {
      const guess =
        didYouMean(key, keys) || (key === 'value' && keys.includes('text') ? ' Did you mean text?' : '');
      throw invalid(`${cap(key, 60)} is not a field of ${name}.${guess || ` ${takes}`}`);
    }
    const omitted =
      field &&
      (value === '' || Array.isArray(value)) &&
      isBlank(value) &&
      z.safeParse(field, undefined).success;
    if (field && !(omitted && !z.safeParse(field, value).success)) converted[key] = convert(value, field);
  }
  // Compiling a schema that is used once takes longer than running it.
  const { data, error } = z.object(action.input).safeParse(converted, { error: problemOf, jitless: true });
  const [issue] = error?.issues ?? [];
  if (issue) throw invalid(`${issue.path.join('.')} ${issue.message}. ${takes}`);
  const problem = action.check?.(data as Fields);
  if (problem) throw invalid(problem);
  return data as Fields;
}
