import * as z from 'zod';
import { jsonSchemaOf } from './input.ts';
import { entries } from './table.ts';

interface InputDescription {
  name: string;
  /** As in JSON Schema. */
  type: string;
  /** A required `ref` may give way to a `target`. */
  required: boolean;
}

/**
 * Every action of the `browser` tool, for an adapter that offers each as a command of its own.
 *
 * @example
 * for (const { name, summary } of browserActions()) console.log(name, summary);
 */
export function browserActions(): { name: string; summary: string; inputs: InputDescription[] }[] {
  return Object.entries(entries).map(([name, { summary, input, needsRef }]) => ({
    name,
    summary,
    inputs: Object.entries(input).map(([key, field]) => ({
      name: key,
      type: String(jsonSchemaOf(field).type),
      required: (key === 'ref' && needsRef) || !z.safeParse(field, undefined).success,
    })),
  }));
}
