import { expect, test } from 'vitest';
import { variablesFor } from './config-variables.ts';

test('only the variables that the settings and the system need are passed on', () => {
  const environment = { DISPLAY: ':1', HTTPS_PROXY: 'a:1', https_proxy: 'a:1', TABWARDEN_PROFILE_KEY: 'k' };
  const names = (options, platform) => variablesFor(options, environment, platform).map(({ name }) => name);
  const options = { isolated: true, headless: false, proxy: 'env' };
  expect(names({ isolated: true }, 'linux')).toEqual([]);
  expect(names(options, 'linux')).toEqual(['HTTPS_PROXY', 'https_proxy', 'DISPLAY']);
  expect(names(options, 'win32')).toEqual(['HTTPS_PROXY']);
});
