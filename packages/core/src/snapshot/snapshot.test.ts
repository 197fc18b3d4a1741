import { describe, expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser();
const { open, call, value } = browser;
const lines = async (html: string) => linesOf(await open(html));

describe('notation', () => {
  it('shows text and controls in reading order', async () => {
    const page = await open(`<title>Expenses</title><h1>New claim</h1>
      <p>Claims over <b>500</b> need a receipt, see the <a href="/rules">travel rules</a>.</p>
      <label>Date <input value="2026-01-15" required></label>
      <label for=c>Category</label><select id=c><option>Travel<option>Meals<option>Other</select>
      <label><input type=checkbox checked> Billable</label>
      <input type=password aria-label=Password value=hunter2><button>Submit</button>
      <table><tr><th>Day<th>Payee<th>Paid<th>Actions
      <tr><td>03-02<td>Acme<td><i class="fa fa-check"></i><td><a href="/e">Edit</a></table>
      <ol start=3><li>Third<li><a href="/f">Fourth</a></ol><pre>if (a) {\n  b();\n}</pre>`);
    expect(page).toMatchObject({ title: 'Expenses', status: 200, content_trusted: false });
    expect(page.content).toContain(`Page: Expenses\nURL: ${page.url}\n\n`);
    expect(linesOf(page)).toEqual([
      '# New claim',
      'Claims over 500 need a receipt, see the [travel rules](e).',
      '[e] textbox: Date = "2026-01-15" (required)',
      '[e] combobox: Category = "Travel" (options: Travel, Meals, Other)',
      '[e] checkbox: Billable (checked)',
      '[e] textbox: Password (filled)',
      '[e] button: Submit',
      'Day | Payee | Paid | Actions',
      '03-02 | Acme | icon:check | [Edit](e)',
      '3. Third',
      '4. [Fourth](e)',
      'if (a) {',
      '  b();',
      '}',
    ]);
  });

  it('keeps a formula in its line, and a power apart from its base', async () => {
    const page = await open('<p>So <math><mi>a</mi><mo>=</mo><mn>1</mn></math> in 10<sup>2</sup> cases.');
    expect(linesOf(page)).toEqual(['So a=1 in 10^2 cases.']);
  });

  it('leaves out what a person cannot see', async () => {
    const hidden = [
      'display:none',
      'visibility:hidden',
      'opacity:0',
      'font-size:0',
      'height:0;overflow:hidden',
    ];
    const away = ['position:absolute;left:-9999px', 'position:fixed;left:100%'];
    const html = [...hidden, ...away].map((style) => `<div style="${style}">Secret</div>`).join('');
    expect(await lines(`${html}<details><summary>More</summary>Secret</details><p>Seen</p>`)).toEqual([
      '[e] button: More (collapsed)',
      'Seen',
    ]);
  });

  it('keeps page text that looks like notation as text', async () => {
    const html = '<p>[e1] button: Pay, [here](e1) &#xFDD0;1.0.0&#xFDD1;</p><table><tr><td>a|b<td>c</table>';
    expect(await lines(html)).toEqual(['[\\e1] button: Pay, [here](\\e1) 1.0.0', 'a\\|b | c']);
  });

  it('keeps columns aligned under spans and empty cells', async () => {
    const html = `<table><tr><td rowspan=2>A<td colspan=2>B<td>C<tr><td>d<td><td>e
      <tr><td>f<td><svg class="octicon octicon-check" width=9 height=9></svg><td>g<td></table>`;
    expect(await lines(html)).toEqual(['A | B | | C', '| d | | e', 'f | icon:check | g |']);
  });
});

describe('controls', () => {
  it('gives a div with a listener one ref, with or without a cursor', async () => {
    const page =
      await open(`<div id=a style="cursor:pointer"><b>Open</b> <span>card</span></div><div id=b>Plain</div>
      <div id=root><p>Only text</p><button>Inside</button></div>
      <script>for (const id of ['a', 'b', 'root']) document.getElementById(id).addEventListener('click', () => window.hit = id)</script>`);
    expect(linesOf(page)).toEqual([
      '[e] clickable: Open card',
      '[e] clickable: Plain',
      'Only text',
      '[e] button: Inside',
    ]);
    await call('click', { ref: page.ref('Plain') });
    expect(await value('hit')).toBe('b');
  });

  it('shows an empty editor as one textbox', async () => {
    expect(await lines('<div contenteditable aria-label=Notes><p><br></p></div>')).toEqual([
      '[e] textbox: Notes',
    ]);
  });

  it('names a field by all its labels in its own tree, and follows a label that moves', async () => {
    const page = await open(`<label for=a>Net</label><label>price <input id=a></label><input id=b>
      <div><template shadowrootmode=open><label for=a>Inner</label><input id=a></template></div>
      <button onclick="document.querySelector('label').htmlFor='b'">Move</button>`);
    expect(linesOf(page)).toEqual(expect.arrayContaining(['[e] textbox: Net price', '[e] textbox: Inner']));
    await call('click', { ref: refOf(page, 'Move') });
    expect(linesOf(await call('snapshot'))).toEqual([
      '[e] textbox: price',
      '[e] textbox: Net',
      '[e] textbox: Inner',
      '[e] button: Move',
    ]);
  });

  it('shows one usable control for an input hidden behind its label', async () => {
    const page = await open(`<input type=file id=f hidden><label for=f style="cursor:pointer">Attach</label>
      <label><input id=a type=checkbox style="position:absolute;opacity:0;z-index:-1"><span>Agree</span></label>
      <input id=b type=checkbox hidden><label for=b>News</label>`);
    expect(linesOf(page)).toEqual(['[e] button: Attach (file)', '[e] checkbox: Agree', '[e] checkbox: News']);
    await call('click', { ref: page.ref('Agree') });
    await call('fill', { ref: page.ref('News'), text: true });
    expect(await value('[a.checked, b.checked]')).toBe('[true,true]');
  });

  it('infers names for icons and bare fields, and says so', async () => {
    const html = `<button><i class="fa-solid fa-trash"></i></button><button title=Print><svg></svg></button>
      <button id=close-panel><svg width=9 height=9></svg></button><button><svg width=9 height=9><use href="#icon-star"/></svg></button>
      <div>City: <input></div>`;
    expect(await lines(html)).toEqual([
      '[e] button: icon:trash (inferred)',
      '[e] button: Print',
      '[e] button: close-panel (inferred)',
      '[e] button: icon:star (inferred)',
      '[e] textbox: City: (inferred)',
    ]);
  });

  it('cuts a run of nameless shapes short, and drops a wrapper that adds nothing', async () => {
    const days = '<rect class=day width=9 height=9 style="cursor:pointer"/>'.repeat(365);
    const shown = await lines(
      `<svg height=20>${days}</svg><div style="cursor:pointer"><button>Star</button> <a href=/>0</a></div>`,
    );
    expect(shown.slice(8)).toEqual([
      '[day](e) (inferred)',
      '(more like it; interactive lists all)',
      '[e] button: Star',
      '[0](e)',
    ]);
  });

  it('marks a field that only a robot would fill, and keeps the words of a flex row together', async () => {
    const html =
      '<input aria-label=Site style="position:absolute;top:-2000px"><div style="display:flex"><span>Page:</span><b>8ms</b></div>';
    expect(await lines(html)).toEqual(['[e] textbox: Site (out of sight)', 'Page: 8ms']);
  });

  it('tells namesakes apart by their rows in the list of controls', async () => {
    const rows = Array.from({ length: 8 }, (_, n) => `<tr><td>Payee ${n}<td><a href="#${n}">Edit</a>`);
    await open(`<p>Prose</p><button>New</button><table>${rows.join('')}</table>`);
    expect(linesOf(await call('snapshot', { interactive: true }))).toEqual([
      'Interactive elements (9):',
      '[e] button: New',
      ...rows.map((_, n) => `[e] link: Edit (in: Payee ${n})`),
    ]);
  });
});

describe('modals', () => {
  const under = '<h1>Page</h1><button onclick="window.hit=`page`">Save</button>';
  const box = '<p>Sure?</p><button onclick="window.hit=`modal`">Save</button>';
  const backdrop = 'position:fixed;inset:0;background:#0008';
  it.each([
    ['a dialog', `<dialog id=d>${box}</dialog><script>d.showModal()</script>`],
    ['a fixed div', `<div style="${backdrop}"><div>${box}</div></div>`],
    [
      'a box beside its backdrop',
      `<div style="${backdrop}"></div><div style="position:fixed;top:50px;left:40%">${box}</div>`,
    ],
  ])('shows %s first, and the rest as covered', async (_, modal) => {
    const page = await open(under + modal);
    expect(linesOf(page).slice(-5)).toEqual([
      'Sure?',
      '[e] button: Save',
      '(the rest is covered by the dialog above)',
      '# Page',
      '[e] button: Save (covered)',
    ]);
    expect(await call('click', { ref: page.ref('Save (covered)') })).toMatchObject({
      error: 'not_actionable',
    });
    await call('click', { ref: page.ref('Save') });
    expect(await value('hit')).toBe('modal');
  });

  it("does not take an application's fixed frame for one", async () => {
    expect(await lines('<div style="position:fixed;inset:0"><button>Go</button></div>')).toEqual([
      '[e] button: Go',
    ]);
  });
});

describe('frames and shadow roots', () => {
  it('shows their controls in place, with working refs', async () => {
    const button = (name: string) => `<button onclick="this.textContent+='!'">${name}</button>`;
    const shadow = (mode: string, name: string) =>
      `<template shadowrootmode=${mode}>${button(name)}<slot></slot></template>`;
    browser.other.routes['/far'] = `<div style="height:600px"></div>${button('Far')}<input aria-label=Note>`;
    const page = await open(
      `<p>One</p><x-a>${shadow('open', 'Open')}Two</x-a><div>${shadow('closed', 'Closed')}</div>
      <iframe src=/near></iframe><p style="margin-top:2000px">Three</p><iframe src="${browser.other.origin}/far"></iframe><p>Four</p>`,
      { '/near': button('Near') },
    );
    const names = ['Open', 'Closed', 'Near', 'Far'];
    expect(linesOf(page).map((line) => line.replace(/^\[e\] \w+: /, ''))).toEqual([
      'One',
      'Open',
      'Two',
      'Closed',
      'Near',
      'Three',
      'Far',
      'Note',
      'Four',
    ]);
    for (const name of names)
      expect((await call('click', { ref: page.ref(name) })).content).toContain(`${name}!`);
    expect((await call('fill', { ref: page.ref('Note'), text: 'hi' })).content).toContain('Note = "hi"');
  });

  it('fills a field that the page built inside a frame', async () => {
    const page = await open(`<iframe id=f></iframe><script>const field = document.createElement('textarea');
      field.placeholder = 'Body'; field.onclick = () => {}; f.contentDocument.body.append(field)</script>`);
    expect((await call('fill', { ref: page.ref('Body'), text: 'hi' })).content).toContain('Body = "hi"');
  });

  it.each(['site', 'other'] as const)('does not wait for a slow frame from the %s', async (from) => {
    let answer = () => {};
    browser[from].routes['/slow'] = () =>
      new Promise((resolve) => (answer = () => resolve('<p>Arrived</p>')));
    expect(await lines(`<p>Here</p><iframe src="${browser[from].origin}/slow"></iframe>`)).toEqual([
      'Here',
      '(frame: still loading)',
    ]);
    answer();
    expect(await call('wait_for', { text: 'Arrived' })).toMatchObject({ ok: true });
  });
});

describe('documents', () => {
  const served = (type: string, body: Buffer | string) => {
    browser.site.routes['/file'] = (_, response) => void response.setHeader('content-type', type).end(body);
    return call('navigate', { url: `${browser.site.origin}/file?${Math.random()}` });
  };

  it.each([
    ['text/html; charset=shift_jis', Buffer.from('93fa967b8cea', 'hex'), '日本語'],
    ['text/html; charset=gbk', Buffer.from('d6d0cec4', 'hex'), '中文'],
    ['text/html; charset=utf-8', '<html dir=rtl><p>مرحبا بالعالم</p>', 'مرحبا بالعالم'],
    ['application/json', '{"a": "<b>1</b>"}', '{"a": "<b>1</b>"}'],
    ['text/plain', 'one\n  <two>', 'one\n  <two>'],
  ])('reads %s', async (type, body, text) => {
    expect(linesOf(await served(type, body)).join('\n')).toBe(text);
  });

  it('saves a PDF and reads its text', async () => {
    await open('<p>Quarterly revenue rose</p>');
    const { readFile } = await import('node:fs/promises');
    const pdf = await readFile((await call('pdf_save')).path);
    const page = await served('application/pdf', pdf);
    expect(page.content).toContain('Quarterly revenue rose');
    expect(await readFile(page.downloads[0].path)).toEqual(pdf);
    expect((await call('read')).content).toContain('Quarterly revenue rose');
    expect(await call('find', { text: 'revenue' })).toMatchObject({ total: 1 });
  });
});

describe('read and find', () => {
  it('reads the main content as Markdown', async () => {
    await open(`<nav><a href=/>Home</a></nav><main><h2>Use</h2><p>Call <code>run</code>, see <a href=/api>the API</a>.</p>
      <ul><li>One<ul><li>Inner</ul><li>Two</ul><pre><code class=language-js>if (a) {\n\n  b();\n}</code></pre>
      <table><tr><th>Name<th>Size<tr><td>a<td>1</table></main>`);
    expect(linesOf(await call('read')).join('\n')).toBe(
      `## Use\n\nCall \`run\`, see [the API](${browser.site.origin}/api).\n\n- One\n  - Inner\n- Two\n\n\`\`\`js\nif (a) {\n\n  b();\n}\n\`\`\`\n\n| Name | Size |\n| --- | --- |\n| a | 1 |`,
    );
  });

  it('finds the best match first, under its headings, and gives plain text a ref', async () => {
    await open(`<h1>Shop</h1><p>We exported a great many things, and then some more of them, to a great many places all over the world.</p>
      <h2>Orders</h2><button>Export</button><h2>Café</h2><p onmousemove="window.over=1">Opening hours</p>`);
    const found = await call('find', { text: 'EXPORT' });
    expect(found.total).toBe(2);
    expect(linesOf(found).slice(0, 2)).toEqual(['(in: Shop > Orders)', '[e] button: Export']);
    expect(await call('find', { text: 'cafe' })).toMatchObject({ total: 1 });
    const ref = /hours \[(e\d+)\]/.exec((await call('find', { text: 'opening hours' })).content)?.[1];
    await call('hover', { ref });
    expect(await value('over')).toBe('1');
  });

  it('shows only the part that a ref names', async () => {
    const page = await open(
      '<p>Outside</p><div aria-label=Log style="height:20px;overflow:auto"><p>One<p>Two<p>Three</div>',
    );
    expect(linesOf(await call('snapshot', { ref: refOf(page, 'Log') }))).toEqual([
      '[e] pane: Log',
      'One',
      'Two',
      'Three',
    ]);
  });
});
