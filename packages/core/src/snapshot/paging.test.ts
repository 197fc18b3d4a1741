import { expect, it } from 'vitest';
import { allParts, linesOf, useBrowser } from '#testing/browser.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser();
const { open, call, value } = browser;
const repeat = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join('');
const chapters = repeat(
  30,
  (n) => `<h2>Chapter ${n}</h2>${repeat(8, (p) => `<p>Paragraph ${n}.${p} ${'word '.repeat(30)}</p>`)}`,
);

it('reaches all of 3,000 rows by cursor, and the button after them at once, under the cap', async () => {
  await open(
    `<table>${repeat(3000, (n) => `<tr><td>Row ${n}<td><a href="/${n}">Open</a>`)}</table><button onclick="window.hit=1">Finish</button>`,
  );
  const found = refOf(await call('find', { text: 'Finish' }), 'Finish');
  const parts = await allParts(browser, 'snapshot');
  for (const part of parts) expect(part.raw.length).toBeLessThanOrEqual(8000);
  const rows = parts.flatMap(linesOf).filter((line) => line.startsWith('Row'));
  expect(rows).toEqual(Array.from({ length: 3000 }, (_, n) => `Row ${n} | [Open](e)`));
  expect(refOf(parts[0], 'Finish')).toBe(found);
  await call('click', { ref: found });
  expect(await value('hit')).toBe('1');
});

it.each([
  ['200,000 nodes', "b.innerHTML = '<div><span>x</span></div>'.repeat(100000)"],
  [
    'nesting 3,000 deep',
    "let at = b; for (let n = 0; n < 3000; n++) at = at.appendChild(document.createElement('span')); at.append('bottom')",
  ],
  ['a 20 MB text node', "b.append('lorem ipsum '.repeat(1.7e6))"],
])('gives a bounded result for %s, and says that it is partial', async (_, script) => {
  await open(
    `<button onclick="this.textContent='Done'">Go</button><div id=b></div><script>${script}</script>`,
  );
  const page = await call('snapshot');
  expect(page.raw.length).toBeLessThanOrEqual(8000);
  expect(page.content).toContain('partial');
  const clicked = await call('click', { ref: refOf(page, 'Go') });
  expect(clicked).toMatchObject({ ok: true, changed: true, content: expect.stringContaining('Done') });
});

it('cuts text without spaces between characters, and loses none', async () => {
  const text = '👩‍👩‍👧語'.repeat(3000);
  await open(`<p>${text}</p>`);
  const parts = await allParts(browser, 'snapshot');
  const shown = parts.map((part) => linesOf(part)[0]);
  for (const part of shown) expect(part).toMatch(/^(👩‍👩‍👧|語)+$/u);
  expect(shown.join('')).toBe(text);
});

it('names headings below a cut, and shows a section by its ref', async () => {
  const page = await open(chapters);
  const [, title, ref] = /\[(Chapter \d+)\]\((e\d+)\)\)$/m.exec(page.content) ?? [];
  const section = linesOf(await call('snapshot', { ref }));
  expect(section).toHaveLength(9);
  expect(section[0]).toBe(`## ${title}`);
});

it('names a heading that was added since the last snapshot', async () => {
  const page = await open(`<p>${'word '.repeat(3000)}</p>`);
  expect(page.content).toContain('(partial; more below)');
  await value("document.body.insertAdjacentHTML('beforeend', '<h2>Late</h2>')");
  expect((await call('snapshot')).content).toContain('(partial; below: [Late]');
});

it('starts where the page is scrolled to, or at the top when asked', async () => {
  await open(chapters);
  await value('document.querySelectorAll("h2")[20].scrollIntoView()');
  const [note, first] = linesOf(await call('snapshot'));
  expect(note).toMatch(/^\(scrolled.*above: \[Chapter/);
  expect(first).toBe('## Chapter 20');
  expect(linesOf(await call('snapshot', { cursor: 'top' }))[0]).toBe('## Chapter 0');
});

it('gives the same part for the same cursor, and refuses one from another page', async () => {
  const { next_cursor: cursor } = await open(chapters);
  expect(linesOf(await call('snapshot', { cursor }))).toEqual(linesOf(await call('snapshot', { cursor })));
  await open('<p>Elsewhere</p>');
  expect(await call('snapshot', { cursor })).toMatchObject({
    error: 'invalid_input',
    message: expect.stringMatching(/^cursor/),
  });
});

it('pages lists and script results too, and clips a huge title', async () => {
  const page = await open(
    `<title>${'T'.repeat(50_000)}</title><script>for (let n = 0; n < 300; n++) console.log(n, 'x'.repeat(100))</script>`,
  );
  const logs = await allParts(browser, 'console');
  const results = await allParts(browser, 'evaluate', { expression: '"ab".repeat(10000)' });
  for (const part of [page, ...logs, ...results]) expect(part.raw.length).toBeLessThanOrEqual(8000);
  expect(logs.flatMap((part) => part.messages).map(({ text }) => Number.parseInt(text, 10))).toEqual([
    ...Array(300).keys(),
  ]);
  expect(results.flatMap(linesOf).join('')).toBe('ab'.repeat(10_000));
});
