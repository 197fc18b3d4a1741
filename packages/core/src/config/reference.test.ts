import { expect, test } from 'vitest';
import { settingsReference } from './reference.ts';
import { typesSource } from './types-source.ts';

test('docs/settings.md is current', async () => {
  await expect(settingsReference()).toMatchFileSnapshot('../../../../docs/settings.md');
});

test('types.ts is current', async () => {
  await expect(typesSource()).toMatchFileSnapshot('./types.ts');
});
