import { expect, test } from 'vitest';
import { flowJsonSchema } from './json-schema.ts';

test('docs/flow.schema.json is current', async () => {
  await expect(flowJsonSchema()).toMatchFileSnapshot('../../../../docs/flow.schema.json');
});
