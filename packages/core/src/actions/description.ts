import * as z from 'zod';
import type { Fields } from '../shared/result.ts';
import { fieldsOf, jsonSchemaOf, parseInput } from './input.ts';
import { actions, entries } from './table.ts';

interface InputDescription {
  name: string;
  /** As in JSON Schema. */
  type: string;
  /** A required `ref` may give way to a `target`. */
  required: boolean;
}

interface ActionDescription {
  name: string;
  summary: string;
  inputs: InputDescription[];
  /** Throws a `TabwardenError` with the code `invalid_input` if a call with these fields would be refused for them. */
  check(fields: Fields): void;
}

/**
 * Every action of the `browser` tool, for an adapter that offers each as a command of its own.
 *
 * @example
 * for (const { name, summary } of browserActions()) console.log(name, summary);
 */
export function browserActions(): ActionDescription[] {
  return Object.entries(entries).map(([name, entry]) => ({
    name,
    summary: entry.summary,
    check: (fields) => void parseInput(name, actions[name] ?? entry, fieldsOf(fields)),
    inputs: Object.entries(entry.input).map(([key, field]) => ({
      name: key,
      type: String(jsonSchemaOf(field).type),
      required: (key === 'ref' && entry.needsRef) || !z.safeParse(field, undefined).success,
    })),
  }));
}
