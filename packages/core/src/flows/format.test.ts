import { expect, test } from 'vitest';
import * as z from 'zod';
import { actions } from '../actions/table.ts';
import { flowSchema } from './flow-file.ts';

const variable = z.string().regex(/\{\{\s*var\s*:/);

/** Many validators do not know Unicode's classes of characters. */
function portable(key: string, value: unknown): unknown {
  return key === 'pattern' && /\\p\{/i.test(String(value)) ? undefined : value;
}

/** The text of docs/flow.schema.json, for editors. */
function flowJsonSchema() {
  const steps = Object.entries(actions).map(([name, { summary, input }]) => {
    const fields = Object.entries(input)
      .filter(([key]) => !/(^|_)ref$|^cursor$/.test(key))
      .map(([key, field]) => {
        const either =
          z.toJSONSchema(field, { io: 'input' }).type === 'string' ? field : z.union([field, variable]);
        return [key, z.safeParse(field, undefined).success ? z.optional(either) : either];
      });
    return z.strictObject({ action: z.literal(name), ...Object.fromEntries(fields) }).describe(summary);
  });
  const step = z.union(steps).meta({ id: 'step' });
  const schema = flowSchema
    .extend({ setup: z.array(step).optional(), steps: z.array(step).min(1) })
    .meta({ title: 'Tabwarden flow' });
  return `${JSON.stringify(z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }), portable, 2)}\n`;
}

test('docs/flow.schema.json is current', async () => {
  await expect(flowJsonSchema()).toMatchFileSnapshot('../../../../docs/flow.schema.json');
});
