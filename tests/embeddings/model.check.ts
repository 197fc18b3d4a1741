import { afterAll, expect, test } from 'vitest';
import { startMcp } from '#testing/mcp.ts';
import { startSite } from '#testing/site.ts';

const ANSWER = 'A vaccination against yellow fever is a condition of entry.';
const site = await startSite({
  '/': '<a href=/a>Money</a> <a href=/b>Health</a> <a href=/c>Weather</a>',
  '/b': `<p>${ANSWER}</p>`,
  '*': '<p>Most shops take cards, and it seldom rains.</p>',
});
afterAll(site.close);

async function ask(model: string) {
  const flags = ['--isolated', '--allow-host', site.origin, '--embedding-model', model];
  const server = await startMcp(flags);
  const input = { url: site.origin, goal: 'Which jabs must a traveller have?' };
  return server.call('browse_for', input, { timeout: 150_000 }).finally(server.close);
}

test('the real model finds an answer that shares no word with the goal', async () => {
  expect(await ask('Xenova/all-MiniLM-L6-v2')).toMatchObject({
    ok: true,
    content: expect.stringContaining(ANSWER),
  });
});

test('a folder without a model gives the command that fills it', async () => {
  expect(await ask(import.meta.dirname)).toMatchObject({
    error: 'invalid_setting',
    message: expect.stringContaining('hf download'),
  });
});
