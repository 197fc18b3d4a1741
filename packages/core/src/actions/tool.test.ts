import { expect, it, vi } from 'vitest';
import { resolveSettings } from '../config/settings.ts';
import { browserTool } from './tool.ts';

it('keeps the description short enough for every client, with the secrets first, and the schema flat', () => {
  vi.stubEnv('SOME_SECRET', 'a long enough value');
  const secret = { env: 'SOME_SECRET', hosts: ['example.com'] };
  const settings = resolveSettings({
    allowEvaluate: true,
    dev: true,
    consolePort: 0,
    secrets: { PASSWORD: secret, API_KEY: secret },
  });
  const { description, inputSchema } = browserTool(settings);
  expect(description.split('\n')[0]).toContain('{{secret:PASSWORD}}');
  // An adapter adds its rule for sessions.
  expect(description.length).toBeLessThan(1900);
  expect(Object.values(inputSchema.properties).filter(({ type }) => typeof type !== 'string')).toEqual([]);
});

it('offers inspect and mock only with dev', () => {
  const offered = (dev: boolean) => browserTool(resolveSettings({ dev })).inputSchema.properties.action.enum;
  expect(offered(true).filter((name) => !offered(false).includes(name))).toEqual(['inspect', 'mock']);
});
