import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../guard/listen.ts';
import { loadPlaywright } from './playwright-module.ts';

const hasLibraries = () =>
  Object.keys(createRequire(import.meta.url).cache).some((file) => /utilsBundle/.test(file));

test("Playwright's libraries are loaded only when it first uses one", async () => {
  const { chromium } = loadPlaywright();
  expect(chromium.name()).toBe('chromium');
  expect(hasLibraries()).toBe(false);
  const server = await listen(createServer((_, response) => response.writeHead(418).end()));
  onTestFinished(server.close);
  // This takes its WebSocket client, and its colours for the error.
  await expect(chromium.connect(`ws://127.0.0.1:${server.port}/`)).rejects.toThrow(/418/);
  expect(hasLibraries()).toBe(true);
});
