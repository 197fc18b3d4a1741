import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import * as z from 'zod';
import type { Fields } from '../shared/result.ts';
import type { Definition } from './action.ts';
import { LIMITS } from './fields.ts';
import { report } from './output.ts';
import { entries } from './table.ts';
import { signatureOf } from './tool.ts';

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
  const fields = shapeType(input, 'input', name === 'batch' ? 'Step' : 'unknown').replace(
    'each?: Array<Step>',
    'each?: Array<Fields>',
  );
  return `  ${name}: ${fields}${needsRef ? ' & ({ ref: string } | { target: string })' : ''};\n`;
}

function outputOf([name, { output }]: [string, Definition]): string {
  return `  ${name}: ${shapeType(output, 'output', name === 'batch' ? 'Fields' : 'string')};\n`;
}

/** The text of types.ts. Types that were inferred from the table would publish the table and zod's types. */
function typesSource(): string {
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

const PAGE = new URL('../../../../docs/actions.md', import.meta.url);
const GENERATED = /(?<=<!-- Generated.*-->\n)[\s\S]*(?=<!-- End of the generated part -->)/;

/** What a field holds, if that is objects: ` [{id, title}]`. */
function partsOf(field) {
  const { type, innerType, element, shape } = field.def;
  if (type === 'optional') return partsOf(innerType);
  if (type === 'array') return partsOf(element).replace(/^ (.+)/, ' [$1]');
  return type === 'object' ? ` {${fieldsOf(shape)}}` : '';
}

/** `ref?, messages [{type, text}] (the last 500)` */
function fieldsOf(shape, described = false) {
  return Object.entries(shape)
    .map(([key, field]) => {
      const note = described && field.description ? ` (${field.description})` : '';
      return `${key}${field.def.type === 'optional' ? '?' : ''}${partsOf(field)}${note}`;
    })
    .join(', ');
}

test('types.ts is current', async () => {
  await expect(typesSource()).toMatchFileSnapshot('./types.ts');
});

test('the tables of docs/actions.md are current', async () => {
  const rows = Object.entries(entries).map(([name, entry]) => {
    const { summary, output, writes } = entry;
    const does = writes ? `${summary}. Not offered under \`--read-only\`` : summary;
    return `| \`${name}\` | ${signatureOf(entry)} | ${does} | ${fieldsOf(output, true)} |`;
  });
  const reported = [...new Set(Object.values(report).map((field) => field.description))].map(
    (meaning) =>
      `| ${Object.entries(report)
        .filter(([, field]) => field.description === meaning)
        .map(([key, field]) => `\`${key}${partsOf(field)}\``)
        .join(', ')} | ${meaning} |`,
  );
  const tables = `| Action | Input (\`?\` optional) | Does | Result |
|---|---|---|---|
${rows.join('\n')}

Any action may also report these:

| Field, when it occurs | Meaning |
|---|---|
${reported.join('\n')}

| Input | Limit |
|---|---|
| \`text\`, \`expression\` | ${LIMITS.text} characters |
| \`url\` | ${LIMITS.url} characters |
| \`steps\` | ${LIMITS.steps}, and ${LIMITS.stepsOfRows} for all rows of \`each\` together |
| \`paths\` | ${LIMITS.files} files |
| \`path\` of \`drag\` | ${LIMITS.points} points |
| \`pages\` | ${LIMITS.pages} |
| \`time\`, \`timeout\` | ${LIMITS.seconds} s. A \`timeout\` of 500 or more is read as milliseconds |
| \`width\`, \`height\` | ${LIMITS.viewport.least} to ${LIMITS.viewport.most} px |
`;
  const page = await readFile(PAGE, 'utf8');
  expect(page).toMatch(GENERATED);
  await expect(page.replace(GENERATED, () => tables)).toMatchFileSnapshot(PAGE.pathname);
});
