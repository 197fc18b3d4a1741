import { fence } from '@tabwarden/policy';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cursors } from '../session/cursors.ts';
import { resultText } from '../shared/result.ts';
import { Refs } from '../snapshot/refs.ts';
import { fit } from './fitting.ts';

async function partsOf(outcome, maxChars, url = 'https://example.com/') {
  const cursors = new Cursors(true);
  const parts = [
    await fit(outcome, {}, { maxChars, cursors, refs: new Refs(), redact: (text) => text }, url),
  ];
  while (parts.at(-1).next_cursor && parts.length < 5000)
    parts.push(await cursors.follow(parts.at(-1).next_cursor));
  return parts;
}

test('whatever its shape, a result keeps to the cap and its parts hold every word', async () => {
  const length = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 400 }));
  const lengths = fc.array(length, { maxLength: 12 });
  const shapes = fc.record({
    maxChars: fc.oneof(fc.constant(500), fc.integer({ min: 500, max: 9000 })),
    singles: fc.tuple(length, length, length, length),
    dialogs: lengths,
    steps: fc.array(lengths, { maxLength: 5 }),
    counts: fc.nat(12),
    long: fc.constantFrom('content', 'findings', 'none'),
    host: fc.constantFrom('example.com', `${'long.'.repeat(48)}example`),
  });
  await fc.assert(
    fc.asyncProperty(shapes, async ({ maxChars, singles, dialogs, steps, counts, long, host }) => {
      let count = 0;
      const words = (many) => Array.from({ length: many }, () => `"w${count++}"`).join(' ');
      const quoted = long === 'none' ? '' : words(singles[3]);
      const findings = (room) => ({
        sources: [],
        findings: room > 400 ? fence(quoted.slice(0, room - 400), `https://${host}`) : '',
      });
      const outcome = {
        ...{ ok: false, error: 'navigation_failed', message: words(singles[0]) },
        ...{ title: words(singles[1]), url: words(singles[2]) },
        ...Object.fromEntries(
          Array.from({ length: counts }, (_, at) => [`things_${at}_not_listed`, words(1)]),
        ),
        dialogs: dialogs.map((many) => ({ type: 'alert', message: words(many) })),
        results: steps.map((lines) => ({ ok: true, messages: lines.map((many) => ({ text: words(many) })) })),
        ...(long === 'findings' ? { findings } : { content: quoted }),
      };
      const texts = (await partsOf(outcome, maxChars, `https://${host}/`)).map(resultText);
      expect(texts.filter((text) => text.length + 50 > maxChars)).toEqual([]);
      expect(texts.at(-1)).not.toContain('next_cursor');
      expect(new Set(texts.join().match(/w\d+(?=\\*")/g)).size).toBe(count);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a step's list goes on under that step's number, and short lists are not held up by it", async () => {
  const messages = Array.from({ length: 100 }, (_, at) => ({ text: `line ${at}` }));
  const dialogs = [{ message: 'Sure?' }];
  const parts = await partsOf({ ok: true, results: [{ ok: true }, { ok: true, messages }], dialogs }, 1000);
  expect(parts[0].dialogs).toEqual(dialogs);
  expect(parts.flatMap(({ results }) => results.at(-1).messages)).toEqual(messages);
  expect(parts.slice(1).map(({ results }) => results[0].step)).toEqual(parts.slice(1).map(() => 2));
});
