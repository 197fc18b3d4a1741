import { expect, test } from 'vitest';
import { MAX_ENTRIES } from './feed.ts';
import { Timeline } from './timeline.ts';

test('the oldest pictures and entries make room for new ones', async () => {
  const timeline = new Timeline({ picture: async () => Buffer.alloc(400).toString('base64') }, 1000);
  const step = {
    version: 1,
    time: '',
    session: 's',
    event: 'step',
    call: 'c',
    action: 'click',
    outcome: 'ok',
  } as const;
  for (let count = 0; count < MAX_ENTRIES + 5; count++) timeline.add(step);
  const entries = timeline.after(0);
  const pictures = await Promise.all(entries.map(({ picture }) => timeline.picture(picture)));
  expect([entries.length, entries[0].number]).toEqual([MAX_ENTRIES, 6]);
  expect(pictures.flatMap((picture, at) => (picture ? at : []))).toEqual([MAX_ENTRIES - 2, MAX_ENTRIES - 1]);
});
