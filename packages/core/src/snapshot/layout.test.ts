/** How little a result says, and that nothing is lost for it. */
import { describe, expect, it } from 'vitest';
import { allParts, linesOf, useBrowser } from '#testing/browser.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser();
const { open, call, value } = browser;
const repeat = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join('');

const mail = (n: number) => `<div class=mail style="cursor:pointer" onclick="window.opened = ${n}">
  <input type=checkbox aria-label="Välj Kvartalsrapport nummer ${n}"><div onclick=void(0)>
  <div>Sender ${n}</div><div>Kvartalsrapport nummer ${n}</div><div>Here are the figures that you asked for</div></div></div>`;

describe('a record', () => {
  it('is one line that has its text once, and works by each of its texts', async () => {
    const page = await open(
      repeat(2, mail)
        .replaceAll('<div onclick=void(0)>', '<div data-action=open>')
        .replaceAll('onclick="window.opened = ', 'data-n="'),
    );
    expect(linesOf(page)[1]).toBe(
      '[Sender 1](e) [e] checkbox: Välj * | Kvartalsrapport nummer 1 | Here are the figures that you asked for',
    );
    await value('onclick = (event) => (window.opened = event.target.closest(".mail").dataset.n), 0');
    for (const [target, row] of [
      ['Sender 1', '1'],
      ['Kvartalsrapport nummer 0', '0'],
    ]) {
      await call('click', { target });
      expect(await value('opened')).toBe(row);
    }
    expect(await call('click', { target: 'Kvartalsrapport' })).toMatchObject({ error: 'no_such_target' });
    expect(await call('click', { target: 'Välj *', within: 'Sender 0' })).toMatchObject({ ok: true });
  });

  it('is refused when its printed name is also that of another control', async () => {
    await open(`<button>Sender 1</button>${repeat(2, mail)}`);
    expect(await call('click', { target: 'Sender 1' })).toMatchObject({ error: 'ambiguous_target' });
  });

  it('keeps the lines of its code, and one control a line for programs', async () => {
    const page = await open(
      repeat(2, (n) => `<li><b>Case ${n}</b><pre>a\n  b</pre><button>Run</button><button>Skip</button></li>`),
    );
    expect(linesOf(page).slice(0, 4)).toEqual(['Case 0', 'a', '  b', '[e] button: Run | [e] button: Skip']);
    expect(linesOf(await call('snapshot', { interactive: true }))).toHaveLength(5);
  });
});

describe('a redraw', () => {
  const app = (count: number) => `<div id=inbox></div><button onclick="panel.hidden = false">Settings</button>
    <div id=panel hidden style="position:fixed;inset:0;background:white"><button onclick="draw()">Same</button>
    <button onclick="draw(); this.after('Saved')">Save</button></div>
    <script>const html = \`${repeat(count, mail)}\`; function draw() { inbox.innerHTML = html } draw()</script>`;

  it('behind a panel is no change, also between steps that go by name', async () => {
    const page = await open(app(12));
    await call('click', { target: 'Settings' });
    const steps = ['Same', 'Save'].map((target) => ({ action: 'click', target }));
    expect(linesOf(await call('batch', { steps }))).toEqual(['+ Saved']);
    await value('panel.hidden = true');
    await call('click', { ref: page.ref('Sender 3') });
    expect(await value('opened')).toBe('3');
  });

  it('keeps the refs of clickable parts of rows', async () => {
    const row = (n: number) =>
      `<div class=mail style="cursor:pointer"><input type=checkbox><div onclick=void(0)>Subject ${n}</div><div>Day ${n}</div></div>`;
    await open(app(0).replace('`;', `${repeat(12, row)}\`;`));
    await call('click', { target: 'Settings' });
    const steps = ['Same', 'Save'].map((target) => ({ action: 'click', target }));
    expect(linesOf(await call('batch', { steps }))).toEqual(['+ Saved']);
  });

  it('of cards with like buttons is not reported, nor of a menu in which one count changes', async () => {
    await open(`<div id=all></div><button onclick="draw(4)">Same</button><button onclick="draw(3)">Fewer</button>
      <script>function draw(unread) { all.innerHTML = '<nav><ul><li><a href=/a>Inbox ' + unread + '</a><li><a href=/b>Sent</a></ul></nav>' +
        ['Box', 'Tax', 'Box'].map((name) => '<div class=card>' + name + '<button>x</button></div>').join('') } draw(4)</script>`);
    expect(await call('click', { target: 'Same' })).toMatchObject({ changed: false, content: '' });
    expect(linesOf(await call('click', { target: 'Fewer' }))).toEqual(['- [Inbox 4]', '+ [Inbox 3](e)']);
  });

  it('that does change a long list comes after what has opened, with its end in the next part', async () => {
    await open(`<button onclick="inbox.innerHTML = html; note.hidden = side.hidden = false">Load</button><div id=inbox></div>
      <aside id=side hidden><button>Close</button></aside><div id=note role=alert hidden>Loaded</div>
      <script>const html = \`${repeat(120, mail)}\`</script>`);
    const [first, ...later] = (await allParts(browser, 'click', { target: 'Load' })).map(linesOf);
    expect([first[0], first.at(-1)]).toEqual(['+ Loaded', '+ [e] button: Close']);
    expect(first.at(-2)).toContain(`(partial: ${later.flat().length} more like these`);
    expect(first.length - 3 + later.flat().length).toBe(120);
  });
});

describe('a first look', () => {
  const panes = (count: number) => `<main>${repeat(count, mail)}</main><aside><button>Help</button></aside>`;

  it('shortens a long run before it leaves out a pane, and leads to the rest', async () => {
    const page = await open(panes(200));
    const lines = linesOf(page);
    expect(lines.at(-1)).toBe('[e] button: Help');
    expect(lines.at(-2)).toContain(`(partial: ${202 - lines.length} more like these`);
    const [, ref] = /snapshot \[(e\d+)\]/.exec(page.content) ?? [];
    const senders = (parts) => parts.flatMap(linesOf).flatMap((line) => /Sender (\d+)/.exec(line)?.[1] ?? []);
    const all = Array.from({ length: 200 }, (_, n) => String(n));
    expect(senders(await allParts(browser, 'snapshot', { ref }))).toEqual(all);
    expect(senders([page, ...(await allParts(browser, 'snapshot', { cursor: page.next_cursor }))])).toEqual(
      all,
    );
  });

  it('shortens nothing on a page that fits, nor in an article', async () => {
    expect(linesOf(await open(panes(30)))).toHaveLength(31);
    const article = await open(
      `<article>${repeat(40, () => `<div class=part><p>${'word '.repeat(60)}</p></div>`)}</article>`,
    );
    expect(article.content).not.toContain('like these');
  });

  it('leaves out a menu that the page before had, whose refs work only where they lead to the same address', async () => {
    const site = (
      id: number,
    ) => `<nav>${repeat(8, (n) => `<div><a href=/section-${n}>Section number ${n}</a></div>`)}</nav>
      <h1>Order ${id}</h1>${repeat(6, (n) => `<div><a href=/orders/${id}/${n}>Order action ${n}</a></div>`)}<p><a href=/two>On to ${id}</a>`;
    const page = await open(site(1), { '/two': site(2), '/section-3': '<h1>Third</h1>' });
    expect(linesOf(await call('click', { ref: page.ref('On to') }))).toEqual([
      expect.stringMatching(
        /^\(as before: 8 controls from "Section number 0" to "Section number 7", with the same refs/,
      ),
      '# Order 2',
      expect.stringMatching(/^\(as before: 6 controls .* give their names as target/),
      '[On to 2](e)',
    ]);
    expect(await call('click', { ref: page.ref('Order action 1') })).toMatchObject({ error: 'unknown_ref' });
    expect(refOf(await call('snapshot'), 'Section number 3')).toBe(page.ref('Section number 3'));
    expect((await call('click', { ref: page.ref('Section number 3') })).content).toContain('# Third');
  });
});

it('a batch says its failure once, and of its steps only what they did not ask for', async () => {
  await open('<input aria-label=Name><select aria-label=Size><option>S<option>Large</select>');
  const reply = await call('batch', {
    steps: [
      { action: 'fill', target: 'Name', text: 'Ann' },
      { action: 'select', target: 'Size', text: 'L*' },
      { action: 'click', target: 'Missing' },
    ],
  });
  expect(reply.results).toEqual([
    { ok: true },
    { ok: true, selected: 'Large' },
    { ok: false, error: 'no_such_target' },
  ]);
  expect(reply.raw.match(/nothing was done/g)).toHaveLength(1);
});

it('gives a line and a ref for a PDF in a page, a frame that has yet to load, and a picture without words', async () => {
  const file = (type: string, body: string) => (_, response) =>
    response.writeHead(200, { 'content-type': type }).end(body);
  const page = await open(
    `<embed src=/a.pdf><img src=/chart.svg><div style="height:9000px"></div><iframe loading=lazy src=/late title=Map></iframe>`,
    {
      '/a.pdf': file('application/pdf', '%PDF-1.4\n'),
      '/chart.svg': file(
        'image/svg+xml',
        '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"/>',
      ),
      '/late': '<p>Late text',
    },
  );
  expect(linesOf(page)).toEqual([
    `[e] region: (a PDF, not shown; new_tab reads it at ${browser.site.origin}/a.pdf)`,
    expect.stringMatching(/^\[e\] graphic:/),
    '[e] region: Map (a frame that loads when it is in view; hover this ref)',
  ]);
  await call('hover', { ref: page.ref('Map') });
  expect(await call('wait_for', { text: 'Late text' })).toMatchObject({ ok: true });
  await open('<iframe src=/invoice></iframe>', { '/invoice': file('application/pdf', '%PDF-1.4\n') });
  await expect.poll(async () => (await call('snapshot')).content).toMatch(/a PDF, not shown; .*\/invoice/);
});

it('shows a pane by its name, and anything by a name that was printed short', async () => {
  await open(`<div id=side style="height:40px;overflow:auto"><p>One<p>Two<p>Three</div>
    <div style="cursor:pointer">${'A long name for a thing, '.repeat(9)}</div>`);
  expect((await call('snapshot', { target: 'side' })).content).not.toContain('long name');
  const [, target] = /clickable: (.*…)/.exec((await call('snapshot', { interactive: true })).content) ?? [];
  expect((await call('snapshot', { target })).content).not.toContain('Three');
  expect(await call('snapshot', { target })).toMatchObject({ ok: true });
});

it('marks what a palette covers and what a box cuts off, but not what scrolling brings', async () => {
  const page =
    await open(`<div role=dialog style="position:fixed;top:300px;left:300px"><button>Save</button></div>
    <div style="position:fixed;top:250px;left:200px;width:400px;height:200px;background:white"><input aria-label=Command></div>
    <p style="width:375px;overflow:hidden;white-space:nowrap"><button style="width:360px" onclick="late.hidden = false">Wide</button><button>Pay</button><button id=late hidden>Late</button></p>
    <p style="width:375px;overflow:auto;white-space:nowrap"><button style="width:400px">Far</button><button>Next</button></p>`);
  expect(page.content.match(/\w+ \((covered|clipped)\)/g)).toEqual(['Save (covered)', 'Pay (clipped)']);
  expect((await call('click', { ref: page.ref('Wide') })).content).toContain('Late (clipped)');
});
