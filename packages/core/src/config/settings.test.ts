import { resolve } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { resolveSettings } from './settings.ts';

afterEach(() => vi.unstubAllEnvs());

const secrets = { PASSWORD: { env: 'PORTAL_PASSWORD', hosts: ['portal.example.com'] } };

test('the defaults keep every guard on, whatever the environment says', () => {
  vi.stubEnv('TABWARDEN_ALLOW_HTTP', 'true');
  expect(resolveSettings()).toMatchObject({
    allowHosts: ['*'],
    allowHttp: false,
    allowPrivate: false,
    maxChars: 8000,
    headless: true,
    elementTimeout: 8,
    navigationTimeout: 30,
    host: '127.0.0.1',
    tools: ['browser', 'browse_for'],
  });
});

test('other spellings, null and relative paths are taken', () => {
  const options = { allowPosts: ['https://a.example/search'], headed: true, outputDir: 'out', port: null };
  expect(resolveSettings(options)).toEqual({
    ...resolveSettings(),
    allowPost: ['https://a.example/search'],
    headless: false,
    outputDir: resolve('out'),
  });
});

test('secrets remove evaluate unless it is allowed', () => {
  vi.stubEnv('PORTAL_PASSWORD', 'hunter2');
  expect(resolveSettings({ secrets, denyActions: ['download'] }).denyActions).toEqual([
    'download',
    'evaluate',
  ]);
  expect(resolveSettings({ secrets }).denyActions).toEqual(['evaluate']);
  expect(resolveSettings({ secrets, allowEvaluate: true }).denyActions).toEqual([]);
});

test('allowWrites adds the writing tools unless the tools are named', () => {
  expect(resolveSettings({ allowWrites: true }).tools).toEqual(['browser', 'browse_for', 'submit_form']);
  expect(resolveSettings({ allowWrites: true, tools: ['browser'] }).tools).toEqual(['browser']);
});

test('settings are valid options, and resolve to themselves', () => {
  vi.stubEnv('PORTAL_PASSWORD', 'hunter2');
  const settings = resolveSettings({ secrets, allowWrites: true, profile: 'work', uploadDirs: ['a,b'] });
  expect(resolveSettings(settings)).toEqual(settings);
});

test.each([
  [{ allowHost: ['a.example'] }, 'Unknown setting "allowHost". Did you mean allowHosts?'],
  [{ allowHosts: [] }, 'allowHosts is empty'],
  [{ allowHosts: [3] }, 'allowHosts must be a host, not 3'],
  [
    { allowResourceHosts: ['a.example/docs'] },
    'allowResourceHosts is wrong. The host pattern "a.example/docs"',
  ],
  [{ reuseContext: true, port: 0 }, 'share one context among all clients'],
  [{ replica: 'a.b' }, 'replica must be at most 24 letters'],
  [{ maxChars: 10 }, 'maxChars must be a whole number from 500'],
  [{ navigationTimeout: 30_000 }, 'navigationTimeout must be a number of seconds'],
  [{ readOnly: 'maybe' }, 'readOnly must be true or false'],
  [{ tools: ['browse'] }, 'Did you mean browser?'],
  [{ tools: ['submit_form'] }, '--allow-writes'],
  [{ tools: ['act_for'], allowWrites: true }, 'needs --model'],
  [{ model: 'small' }, 'needs --model-url'],
  [{ profile: 'work', isolated: true }, 'profile contradicts isolated'],
  [{ readOnly: true, allowWrites: true }, 'readOnly contradicts allowWrites'],
  [{ allowEvaluate: true, denyActions: ['evaluate'] }, 'contradicts evaluate in denyActions'],
  [{ secrets }, 'The secret PASSWORD has no value'],
  [{ secrets: { A: { env: 'A' } } }, '"hosts" is empty'],
  [{ secrets: { A: { env: 'A', host: ['a.example'] } } }, 'Did you mean hosts?'],
])('%j is refused', (options, message) => {
  expect(() => resolveSettings(options)).toThrow(
    expect.objectContaining({ code: 'invalid_setting', message: expect.stringContaining(message) }),
  );
});

test.each([
  { proxy: 'socks5://me:hunter2@proxy.example' },
  { secrets: { A: 'hunter2' } },
  { secrets: { A: { value: 'hunter2' } } },
  { secrets: { A: { env: 'hunter2', hosts: ['a.example'] } } },
])('the refusal of %j does not repeat the password', (options) => {
  expect(() => resolveSettings(options)).toThrow(
    expect.objectContaining({ code: 'invalid_setting', message: expect.not.stringContaining('hunter2') }),
  );
});
