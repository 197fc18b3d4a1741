import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';

const folder = mkdtempSync(join(tmpdir(), 'extract-'));
const browser = useBrowser({ outputDir: folder, elementTimeout: 2 });
const { open, call, value } = browser;
afterAll(() => rmSync(folder, { recursive: true }));

const times = <T>(count: number, make: (at: number) => T): T[] =>
  Array.from({ length: count }, (_, at) => make(at));
const table = (rows: string[][]) =>
  `<table><tr><th>Name<th>Sum${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`;
async function saved(input = {}) {
  const reply = await call('extract', { filename: 'rows.json', ...input });
  return { ...reply, rows: JSON.parse(readFileSync(reply.path ?? expect.fail(reply.raw), 'utf8')) };
}

describe('a table', () => {
  it('gives spans, several header rows, fields and links, and nothing hidden', async () => {
    await open(`<table><thead><tr><th rowspan=2>Team<th colspan=2>Q1<tr><th>In<th>Out<tbody>
      <tr><td rowspan=2><a href=/red>Red</a><td>1<td><input value=2><tr><td colspan=2>none, "yet"<tr hidden><td>x<td>x<td>x
      <tr><td colspan=3>Others<tr><th>Blue<td>3<span hidden>9</span><td><input type=checkbox checked></table>`);
    const reply = await call('extract');
    expect(reply).toMatchObject({
      columns: ['Team', 'Q1 / In', 'Q1 / Out', 'Team link'],
      total: 4,
      complete: true,
      content_trusted: false,
    });
    const link = `${browser.site.origin}/red`;
    expect(linesOf(reply).slice(1)).toEqual([
      `Red,1,2,${link}`,
      `Red,"none, ""yet""","none, ""yet""",${link}`,
      'Others,,,',
      'Blue,3,true,',
    ]);
  });

  it('is the largest, or the one at a ref or a name, also in a frame', async () => {
    const page = await open(
      `<h2>Small</h2>${table([['<a href=/a>Ann</a>', '1']])}<button>Far</button><iframe src=/big></iframe>`,
      { '/big': table(times(9, (at) => ['x', `${at}`])) },
    );
    for (const [input, total] of [
      [{}, 9],
      [{ ref: page.ref('Ann') }, 1],
      [{ target: 'Small' }, 1],
    ])
      expect(await call('extract', input)).toMatchObject({ total });
    expect(await call('extract', { ref: page.ref('Far') })).toMatchObject({ error: 'not_actionable' });
  });

  it('is saved so that a spreadsheet runs nothing, without secrets, and can be read back', async () => {
    const page = await open(
      `<input type=password aria-label=Key>${table([['=SUM(A1)', '-40'], ['@x', '+1.5'], ['-2+3', 'pa"ss,word'], ...times(4, () => ['same', '0'])])}`,
    );
    await call('fill', { ref: page.ref('Key'), text: 'pa"ss,word' });
    const reply = await call('extract', { filename: 'sums' });
    const lines = [
      'Name,Sum',
      "'=SUM(A1),-40",
      "'@x,+1.5",
      "'-2+3,[redacted:password]",
      ...times(4, () => 'same,0'),
    ];
    expect(readFileSync(join(folder, 'sums.csv'), 'utf8')).toBe(`${lines.join('\n')}\n`);
    expect([reply.total, linesOf(reply)]).toEqual([7, lines.slice(0, 6)]);
    for (const path of [reply.path, 'sums.csv']) expect(linesOf(await call('read', { path }))).toEqual(lines);
    expect((await saved()).rows[0]).toEqual({ Name: '=SUM(A1)', Sum: '-40' });
    expect(await call('extract', { filename: 'a.xlsx' })).toMatchObject({ error: 'invalid_input' });
  });

  it('of 10,000 rows comes whole', async () => {
    await open(table(times(10_000, (at) => ['row', `${at}`])));
    const { rows, complete } = await saved();
    expect([complete, rows.map(({ Sum }) => Number(Sum))]).toEqual([true, times(10_000, (at) => at)]);
  });

  it('says that it is a part when the page states more', async () => {
    await open(table([['a', '1']]).replace('<table>', '<table aria-rowcount=241>'));
    expect(await call('extract')).toMatchObject({ complete: false, note: 'These are 1 of 240 rows.' });
  });
});

it('reads only files that the session saved, and only text and PDF', async () => {
  await open('<p>Printed words');
  writeFileSync(join(folder, 'foreign.txt'), 'x');
  for (const path of ['foreign.txt', '../x', import.meta.filename])
    expect(await call('read', { path })).toMatchObject({ error: 'path_not_allowed' });
  expect((await call('read', { path: (await call('pdf_save')).path })).content).toContain('Printed words');
  expect(await call('read', { path: (await call('screenshot')).path })).toMatchObject({
    error: 'invalid_input',
  });
});

describe('a virtual list', () => {
  /** It reuses its nodes, states no index, and draws only the columns in view. */
  const recycling = (
    count: number,
  ) => `<div id=pane role=grid style="width:400px;height:300px;overflow:auto;position:relative"><div style="width:1200px;height:${count * 30 + 30}px"></div></div><script>
    const rows = Array.from({ length: 14 }, () => pane.appendChild(document.createElement('div')));
    (pane.onscroll = () => {
      const [top, left] = [Math.floor(pane.scrollTop / 30), Math.floor(pane.scrollLeft / 200)];
      for (let at = top; at < top + 14; at++) {
        const row = rows[at % 14], cell = (c) => c > 5 ? '' : '<div role=' + (at ? 'gridcell' : 'columnheader') + ' style="position:absolute;left:' + c * 200 + 'px">' + (at ? Math.floor(at / 3) + ':' : 'c') + c + '</div>';
        Object.assign(row, { role: 'row', hidden: at > ${count}, innerHTML: cell(left) + cell(left + 1) + cell(left + 2) }).style = 'position:absolute;left:0;height:30px;top:' + at * 30 + 'px';
      }
    })()</script>`;

  it('is scrolled both ways and back, and its equal rows all stay', async () => {
    await open(recycling(50));
    await value('pane.scrollTop = 600');
    const { rows, complete } = await saved();
    expect(rows).toEqual(
      times(50, (at) =>
        Object.fromEntries(times(6, (column) => [`c${column}`, `${Math.floor((at + 1) / 3)}:${column}`])),
      ),
    );
    expect([complete, await value('pane.scrollTop')]).toEqual([true, '600']);
  });

  it('gives what it has at the deadline', async () => {
    await open(recycling(100_000));
    const reply = await browser.session.call({ action: 'extract' }, { deadlineAt: Date.now() + 4000 });
    expect(reply).toMatchObject({ ok: true, complete: false, note: expect.stringContaining('Time ran out') });
    expect(reply.total).toBeGreaterThan(0);
  });
});

describe('pages', () => {
  const rowsOn = (page: number) =>
    times(page === 3 ? 1 : 2, (at) => (page < 3 ? ['same', '0'] : ['last', `${at}`]));

  it.each([
    [
      'a link',
      (page) =>
        (page < 3 ? `<a href="?${page + 1}">Next ›</a>` : '') +
        (page > 1 ? `<a href="?${page - 1}">Previous</a>` : ''),
    ],
    [
      'numbers',
      (page) =>
        [1, 2, 3].map((to) => (to === page ? `<b>${to}</b>` : `<a href="?${to}">${to}</a>`)).join(' '),
    ],
  ])('are followed by %s, equal ones too', async (_, pager) => {
    const routes = {
      '/list': ({ url }) => `${table(rowsOn(Number(url.at(-1))))}<p>${pager(Number(url.at(-1)))}`,
    };
    const start = async (page) =>
      (await open('', routes)) && call('navigate', { url: `${browser.site.origin}/list?${page}` });
    await start(1);
    expect(await call('extract')).toMatchObject({ total: 2, complete: false });
    expect(await call('extract', { pages: 9 })).toMatchObject({ total: 5, complete: true });
    expect(await call('extract')).toMatchObject({
      total: 1,
      complete: false,
      note: expect.stringContaining('first page'),
    });
  });

  it('that are added to the list, or do not come, double no row', async () => {
    await open(
      `${table([
        ['a', '1'],
        ['b', '2'],
      ])}<button onclick="this.onclick = null; document.querySelector('tbody').innerHTML += '<tr><td>a<td>1'">Load more</button>`,
    );
    expect(await call('extract', { pages: 5 })).toMatchObject({
      total: 3,
      complete: false,
      note: expect.stringContaining('no other rows came'),
    });
  });
});

it('gives cards as columns, across the rows of a layout', async () => {
  const card = (
    at: number,
  ) => `<div class="col"><h3><a href=/p/${at}>Lamp <b>${at}</b></a></h3>${at % 7 ? '' : '<span class=badge>Sale</span>'}
    <span class=price>$${at}</span><ul class=tags>${'<li>new'.repeat(1 + (at % 2))}</ul><button>Add</button></div>`;
  const layout = times(
    21,
    (row) => `<div class=row>${times(row < 20 ? 3 : 1, (at) => card(row * 3 + at)).join('')}</div>`,
  );
  await open(`<nav><ul>${'<li><a href=/x>Menu</a>'.repeat(90)}</ul></nav><main>${layout.join('')}</main>`);
  const { rows, complete } = await saved();
  expect([rows.length, complete]).toEqual([61, true]);
  expect(rows[1]).toEqual({
    title: 'Lamp 1',
    link: `${browser.site.origin}/p/1`,
    badge: '',
    price: '$1',
    tags: 'new; new',
  });
});
