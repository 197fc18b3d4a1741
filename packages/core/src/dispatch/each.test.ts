import { expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const writes = () => browser.site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);
const PAGE = `<ul>${['Ann', 'Bo', 'Cy']
  .map(
    (name) => `<li><span>${name}</span> <input aria-label=Label>
      <button onclick="fetch('/save', {method: 'POST', body: '${name} ' + this.previousElementSibling.value})">Save</button>`,
  )
  .join('')}</ul>`;
const routes = {
  '/save': (_, response, body) =>
    body.includes('bad') ? void response.writeHead(422).end('No such label') : 'Fine',
};
const steps = [
  { action: 'fill', target: 'Label', within: '{{var:who}}', text: '{{var:label}}' },
  { action: 'click', target: 'Save', within: '{{var:who}}' },
];

test('the steps run for each row, whose values stay text', async () => {
  await browser.open(PAGE, routes);
  const result = await browser.call('batch', {
    steps: [...steps, { action: 'evaluate', expression: '{{var:n}} * 2' }],
    each: [
      { who: 'Cy', label: '{{secret:KEY}} {{var:who}} $&', n: 1 },
      { Who: 'Ann', label: null, n: 2 },
    ],
  });
  expect(result.results).toEqual([
    { row: 1, ok: true, result: expect.stringContaining('2') },
    { row: 2, ok: true, result: expect.stringContaining('4') },
  ]);
  expect(writes()).toEqual(['Cy {{secret:KEY}} {{var:who}} $&', 'Ann ']);
});

test('it stops at the first failure, and names the row', async () => {
  await browser.open(PAGE, routes);
  const each = JSON.stringify(
    ['bug', 'bad', 'bug'].map((label, at) => ({ who: ['Ann', 'Bo', 'Cy'][at], label })),
  );
  const result = await browser.call('batch', { steps, each });
  expect(result).toMatchObject({
    error: 'write_failed',
    results: [
      { row: 1, ok: true },
      { row: 2, ok: false },
    ],
  });
  expect(result.message).toMatch(
    /^Row 2 of 3 failed at step 2 of 2: The POST.*No such label.*Row 1 was done/,
  );
  expect(writes()).toEqual(['Ann bug', 'Bo bad']);
  expect(await browser.call('batch', { steps, each: [{ who: 'A*', label: 'x' }] })).toMatchObject({
    error: 'no_such_target',
  });
});

test('a call that is cut off still says how far it came', async () => {
  await browser.open(PAGE, routes);
  const input = { action: 'batch', steps: [{ action: 'wait_for', time: '{{var:time}}' }] };
  const within = (ms, ...times) =>
    browser.session.call(
      { ...input, each: times.map((time) => ({ time })) },
      { deadlineAt: Date.now() + ms },
    );
  expect((await within(2500, 1, 1)).message).toMatch(/^Row 2 of 2 .* was not begun.*Row 1 was done/);
  expect((await within(1000, 60, 0)).message).toMatch(/^Row 1 of 2 .*deadline.*No later row/);
});

test.each([
  [[{ who: 'Ann', label: 'a' }, { who: 'Bo' }], /row 2, steps\[0\]: The row has no label/],
  [[{ who: '', label: 'a' }], /cell of who is empty/],
  [[{ who: 'Ann', label: ['a'] }], /label must be a text/],
  [['Ann'], /row 1: It must be an object/],
  [[], /each has no rows/],
  [Array(501).fill({ who: 'Ann', label: 'a' }), /limit of 1000 steps/],
])('wrong rows are refused before any step runs (%#)', async (each, message) => {
  expect(await browser.call('batch', { steps, each })).toMatchObject({
    error: 'invalid_input',
    message: expect.stringMatching(message),
  });
  expect(writes()).toEqual([]);
});
