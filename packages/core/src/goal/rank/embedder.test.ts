import { expect, test, vi } from 'vitest';
import { contentOfText } from '../../shared/page-content.ts';
import { EmbeddingModel } from './embedder.ts';
import { Meaning } from './meaning.ts';
import { rankPassages } from './passages.ts';
import { Query } from './query.ts';
import { read } from './reading.ts';
import { textOf } from './sentences.ts';

/** A model that knows one subject. */
function fakeModel() {
  const embed = vi.fn(async (texts: string[]) =>
    texts.map((text) => Float32Array.from(/jabs|vaccin/i.test(text) ? [1, 0] : [0, 1])),
  );
  const load = vi.fn(async () => embed);
  return { model: new EmbeddingModel('fake', load), load, embedded: () => embed.mock.calls.flat(2) };
}

test('the model loads once, and embeds a text once', async () => {
  const { model, load, embedded } = fakeModel();
  for (const _ of [1, 2]) await (await model.forGoal(() => false)).embed(['public', 'public']);
  expect([load.mock.calls.length, embedded()]).toEqual([1, ['public']]);
});

test('a goal with logins neither fills nor uses the cache of others', async () => {
  const { model } = fakeModel();
  const [open, ann, bob] = await Promise.all([false, true, true].map((is) => model.forGoal(() => is)));
  await Promise.all([open.embed(['public']), ann.embed(['salary'])]);
  expect([ann, bob, open].map(({ has }) => has('salary'))).toEqual([true, false, false]);
  expect(ann.has('public')).toBe(false);
});

test('a load that failed is tried again', async () => {
  const { model, load } = fakeModel();
  load.mockRejectedValueOnce(new Error('offline'));
  await expect(model.forGoal(() => false)).rejects.toThrow('offline');
  expect(await (await model.forGoal(() => false)).embed(['jabs'])).toEqual([Float32Array.from([1, 0])]);
});

test('a folder without a model gives the command that fills it', async () => {
  await expect(new EmbeddingModel(import.meta.dirname).forGoal(() => false)).rejects.toMatchObject({
    code: 'invalid_setting',
    message: expect.stringContaining(
      `hf download Xenova/all-MiniLM-L6-v2 --local-dir ${import.meta.dirname}`,
    ),
  });
});

test('meaning finds a passage that shares no word with the goal, within a bounded effort', async () => {
  const { model, embedded } = fakeModel();
  const answer = 'A vaccination against yellow fever is a condition of entry.';
  const page = (name: string, text: string) => contentOfText(`https://example.com/${name}`, name, text);
  const other = Array.from({ length: 5000 }, (_, n) => `Room ${n} of the house looks out on the coast.`);
  const query = new Query('Which jabs?');
  const readings = [page('Health', answer), page('Rooms', other.join('\n\n'))].map((one) => read(query, one));
  const meaning = new Meaning(query, await model.forGoal(() => false), () => false);
  expect(rankPassages(query, readings)).toEqual([]);
  await meaning.deepen(readings);
  expect(textOf(rankPassages(query, readings, meaning)[0])).toBe(answer);
  expect(embedded().join('').length).toBeLessThan(other.join('').length / 2);
});
