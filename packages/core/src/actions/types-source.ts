import * as z from 'zod';
import type { Fields } from '../shared/result.ts';
import type { Definition } from './action.ts';
import { report } from './output.ts';
import { entries } from './table.ts';

type Schema = z.core.JSONSchema.JSONSchema;

function typeOf(
  { type, items, properties, required = [], anyOf, enum: choices }: Schema,
  blank: string,
): string {
  if (choices) return choices.map((choice) => `'${choice}'`).join(' | ');
  if (anyOf) return anyOf.map((one) => typeOf(one, blank)).join(' | ');
  if (type === 'array') return `Array<${typeOf(items as Schema, blank)}>`;
  if (type !== 'object') return [type ?? blank].flat().join(' | ').replace('integer', 'number');
  const fields = Object.entries(properties ?? {}).map(
    ([key, field]) => `${key}${required.includes(key) ? '' : '?'}: ${typeOf(field as Schema, blank)}`,
  );
  return fields.length > 0 ? `{ ${fields.join('; ')} }` : 'object';
}

/** `blank` is the type of a field that JSON Schema cannot describe. */
function shapeType(shape: z.ZodRawShape, io: 'input' | 'output', blank: string, more: Fields = {}): string {
  const schema = z.toJSONSchema(z.object({ ...shape, ...more }), { io, unrepresentable: 'any' });
  return typeOf(schema, blank);
}

function inputOf([name, { input, needsRef }]: [string, Definition]): string {
  const fields = shapeType(input, 'input', name === 'batch' ? 'Step' : 'unknown');
  return `  ${name}: ${fields}${needsRef ? ' & ({ ref: string } | { target: string })' : ''};\n`;
}

function outputOf([name, { output }]: [string, Definition]): string {
  return `  ${name}: ${shapeType(output, 'output', name === 'batch' ? 'Fields' : 'string')};\n`;
}

/** The text of types.ts. Types that were inferred from the table would publish the table and zod's types. */
export function typesSource(): string {
  const all = Object.entries(entries);
  return `// Generated from table.ts. Update it with: npx vitest run actions/reference -u
import type { Failure, Fields } from '../shared/result.ts';

interface Inputs {
${all.map(inputOf).join('')}}

interface Outputs {
${all.map(outputOf).join('')}}

/** What any action may report. */
type Report = Partial<${shapeType(report, 'output', 'string')}>;

type Envelope = { title?: string; url?: string; content?: string; content_trusted?: false; next_cursor?: string; session?: string };

type Name = keyof Inputs;
type Step = { [Action in Exclude<Name, 'batch'>]: { action: Action } & Inputs[Action] }[Exclude<Name, 'batch'>];

/** A call of the \`browser\` tool. */
export type BrowserInput = (Step | ({ action: 'batch' } & Inputs['batch']) | { action: Name; cursor: string }) & { session?: string };

/** The result of that action. A later part, which a cursor gives, has only the fields that were cut. */
export type BrowserResult<Action extends Name = Name> = ({ ok: true } & Outputs[Action] & Report & Envelope) | (Failure & Report & Envelope);
`;
}
