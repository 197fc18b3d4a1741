import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { SessionState } from '../session/state.ts';
import { namingOf } from '../snapshot/naming.ts';

// A miss would outlast its test if it waited for all this time.
const browser = useBrowser({ elementTimeout: 100 }, { concurrent: true });
const { open, call, value } = browser;
const LOG = '<script>hits = []; addEventListener("click", ({ target }) => hits.push(target.id))</script>';
const hits = async () => JSON.parse(await value('hits.splice(0)'));
const NAMES = ['Ann', 'Ann Lee', 'Item 1', 'Item 10'];
const each = (row: (name: string, button: string) => string) =>
  [...NAMES.map((name, at) => row(name, `<button id=b${at}>Edit</button>`)), row('Locked', '')].join('');

it.concurrent('takes a name as people write it, and never a part of one', async () => {
  await open(`${LOG}<button id=a>Save</button><button id=b>Save as…</button><a id=c href=#>Inbox (3)</a>
    <button id=d>Delete all</button><label>Émail: * <input id=e></label><p>Publish</p><button hidden>Save</button>`);
  for (const target of ['Save', ' save  AS…', 'Inbox*']) await call('click', { target });
  expect(await hits()).toEqual(['a', 'b', 'c']);
  expect(await call('fill', { target: 'email', text: 'x' })).toMatchObject({ ok: true, filled: 'e5' });
  expect(await call('click', { target: 'Delete' })).toMatchObject({
    error: 'no_such_target',
    message: expect.stringContaining('[e4] button: Delete all'),
  });
  for (const target of ['Publish', 'Inbox', 'Save as'])
    expect(await call('click', { target })).toMatchObject({ error: 'no_such_target' });
  expect(await hits()).toEqual([]);
  for (const input of [{}, { ref: 'e1', target: 'Save' }, { ref: 'e1', within: 'x' }])
    expect(await call('fill', { ...input, text: 'x' })).toMatchObject({ error: 'invalid_input' });
});

it.concurrent.each([
  ['table', `<table>${each((name, button) => `<tr><td>${name}<td>open<td>${button}`)}</table>`],
  ['list', `<ul>${each((name, button) => `<li>${name} ${button}`)}</ul>`],
  [
    'cards',
    `<div>${each((name, button) => `<div class=card><div><b>${name}</b></div><div>${button}</div></div>`)}</div>`,
  ],
  [
    'columns',
    `<div>${each((name, button) => `<div class=r><div class=c>${name}</div><div class=c>${button}</div></div>`)}</div>`,
  ],
  ['headings', each((name, button) => `<h2>${name}</h2><p>Words</p><p>${button}</p>`)],
  ['fieldsets', each((name, button) => `<fieldset><legend>${name}</legend>${button}</fieldset>`)],
  ['fields', `<table>${each((name, button) => `<tr><td><input value="${name}"><td>${button}`)}</table>`],
])('tells namesakes apart in %s', async (_, html) => {
  await open(LOG + html);
  const { error, message } = await call('click', { target: 'Edit' });
  expect([error, message.match(/\[e\d+\]/g).length]).toEqual(['ambiguous_target', 4]);
  expect(await call('click', { target: 'Edit', within: 'Locked' })).toMatchObject({
    error: 'no_such_target',
  });
  for (const within of NAMES) await call('click', { target: 'Edit', within });
  expect(await hits()).toEqual(['b0', 'b1', 'b2', 'b3']);
});

it.concurrent('takes a part of a name only with a *, which must fit one control', async () => {
  await open(`${LOG}<button id=a>Rechnung 2290 öffnen</button><button id=b>Rechnung 2291 öffnen</button>
    <button id=c>2*3</button><button id=d>2 mal 3</button>`);
  expect(await call('click', { target: '2290' })).toMatchObject({
    error: 'no_such_target',
    message: expect.stringMatching(/\[e\d+\] button: Rechnung 2290 öffnen/),
  });
  expect(await call('click', { target: 'rechnung*' })).toMatchObject({ error: 'ambiguous_target' });
  for (const target of ['*2290*', 'rechnung*1 offnen', '2*3']) await call('click', { target });
  expect(await hits()).toEqual(['a', 'b', 'c']);
});

it.concurrent.each([
  ['a cell', 'Meier Bau Nord', (text, button) => `<table><tr><td>${text}<td>${button}</table>`],
  ['a line with emphasis', '<mark>Meier Bau</mark> Nord', (text, button) => `<ul><li>${text} ${button}</ul>`],
  ['a heading', '<span>Meier Bau</span><span> Nord</span>', (text, button) => `<h2>${text}</h2>${button}`],
])('takes for within the whole of %s, and offers the nearest', async (_, text, record) => {
  await open(LOG + record('Acme', '<button>Edit</button>') + record(text, '<button id=a>Edit</button>'));
  const { error, message } = await call('click', { target: 'Edit', within: 'Meier Bau' });
  expect(error).toBe('no_such_target');
  await call('click', { ref: /The nearest: \[(e\d+)\]/.exec(message)[1] });
  for (const within of ['meier bau nord', 'Meier*']) await call('click', { target: 'Edit', within });
  expect(await hits()).toEqual(['a', 'a', 'a']);
});

it.concurrent.each([
  ['a script without spaces', '<ul><li>東京都庁 <button>削除</button></ul>', '東京'],
  [
    'cards of unlike classes',
    `<div>${['Ann', 'Cy'].map((name) => `<div class=${name}><b>${name}</b></div>`).join('')}<div class=b><b>Bob</b> <button>削除</button></div></div>`,
    'Ann',
  ],
  [
    'the far end of a large page',
    `<div><div><p>Shop</p><p>Ann</p></div>${'<p>Text</p>'.repeat(30)}<span>Bob <button>削除</button></span></div>`,
    'Ann',
  ],
])('does not reach another record by within in %s', async (_, html, within) => {
  await open(html);
  expect(await call('click', { target: '削除', within })).toMatchObject({ error: 'no_such_target' });
});

it.concurrent('takes the text before a clickable thing for a whole line', async () => {
  const row = (name: string) => `<p>${name} <span id=${name} style=cursor:pointer>Edit</span>`;
  await open(LOG + row('Ann') + row('Bob'));
  await call('click', { target: 'Edit', within: 'Bob' });
  expect(await hits()).toEqual(['Bob']);
});

it.concurrent('picks by nth, and by a role alone within a record', async () => {
  await open(`${LOG}<fieldset><legend>Zeitraum</legend><label>Datum: <input id=a></label><label>Datum: <input id=b></label></fieldset>
    <table><tr><td><input type=checkbox id=c><td>Ann<tr><td><input type=checkbox id=d><td>Bob</table>`);
  await call('click', { target: 'Datum', within: 'Zeitraum', nth: 1 });
  await call('click', { role: 'textbox', nth: '2' });
  await call('click', { role: 'checkbox', within: 'Bob', nth: 0 });
  expect(await call('click', { target: 'Datum', nth: 3 })).toMatchObject({
    error: 'no_such_target',
    message: expect.stringContaining('only 2'),
  });
  for (const input of [{ role: 'checkbox' }, { nth: 1 }, { ref: 'e1', nth: 1 }, { target: 'Datum', nth: -1 }])
    expect(await call('click', input)).toMatchObject({ error: 'invalid_input' });
  expect(await hits()).toEqual(['a', 'b', 'd']);
});

it.concurrent('takes a name and a record as a result printed them', async () => {
  const long = 'Ein sehr langer Betreff, der in keiner Zeile Platz hat und darum gekürzt wird, Teil ';
  const row = (id: string) => `<li><b>${id}</b> <i>${long}</i> <button id=${id}>x</button>`;
  const page =
    await open(`${LOG}<div id=a style=cursor:pointer>${long}eins</div><ul>${row('b')}${row('c')}</ul>
    <table><tr><td>1<td><button id=d>Ja | Nein</button></table>`);
  const controls = await call('snapshot', { interactive: true });
  await call('click', { target: /clickable: (.*…)/.exec(controls.content)[1] });
  const { message } = await call('click', { target: 'x' });
  await call('click', { target: 'x', within: /\(in: (c .*?…)\)/.exec(message)[1] });
  await call('click', { target: /button: (Ja.*Nein)/.exec(page.content)[1] });
  expect(await hits()).toEqual(['a', 'c', 'd']);
});

it.concurrent('prefers the open dialog, narrows by role, and looks into frames', async () => {
  await open(
    `${LOG}<button id=a>Go</button><a id=b href=#>Go</a><section><h2>Payment</h2><iframe src="${browser.other.origin}/card"></iframe></section>
    <input aria-label=Number><dialog id=box><button id=c onclick="box.close()">Go</button></dialog>`,
  );
  browser.other.routes['/card'] = '<input aria-label=Number>';
  await call('reload');
  await call('click', { target: 'Go', role: 'Link' });
  await value('box.showModal()');
  await call('click', { target: 'Go' });
  expect(await hits()).toEqual(['b', 'c']);
  expect(await call('fill', { target: 'Number', text: '1' })).toMatchObject({ error: 'ambiguous_target' });
  expect(await call('fill', { target: 'Number', within: 'Payment', text: '1' })).toMatchObject({ ok: true });
  expect(await value('document.querySelector("input").value')).toBe('');
  expect((await call('read', { target: 'Payment' })).content).toContain('## Payment');
});

it.concurrent('lets a batch go on after a navigation, to a control that comes late', async () => {
  await open('<a href=/late>Start</a>', {
    '/late': `${'<p>Some words that fill the page.'.repeat(9)}<script>setTimeout(() => document.body.innerHTML = '<input aria-label=Name>', 500)</script>`,
  });
  const steps = [
    { action: 'click', target: 'Start' },
    { action: 'fill', target: 'Name', text: 'Ann' },
  ];
  expect(await call('batch', { steps })).toMatchObject({
    ok: true,
    content: expect.stringContaining('= "Ann"'),
  });
});

it("names a ref's element so that nothing else fits, and by its place as a last resort", async () => {
  const calls = vi.spyOn(SessionState.prototype, 'during');
  const page = await open(
    `<button>Add</button><table>${each((name, button) => `<tr><td>open<td>${name}<td>${button}`)}</table><button>Twin</button><button>Twin</button>`,
  );
  const [state] = calls.mock.contexts;
  calls.mockRestore();
  const namings = [];
  for (const [ref] of page.content.matchAll(/(?<=\[)e\d+/g)) {
    const tab = await state.browser.tabs.active();
    namings.push(await namingOf(tab, state.refs.resolve(ref, tab, [tab])));
  }
  expect(namings).toEqual([
    { target: 'Add', role: 'button' },
    ...NAMES.map((within) => ({ target: 'Edit', role: 'button', within })),
    ...[1, 2].map((nth) => ({ target: 'Twin', role: 'button', nth })),
  ]);
});

describe.concurrent('a miss', () => {
  it('is answered without waiting on a page that waits for nothing', async () => {
    await open('<button>Save</button><script>setTimeout(Date, 3_600_000)</script>');
    expect(await call('click', { target: 'Send' })).toMatchObject({ error: 'no_such_target' });
  });

  it.each([
    ['a timer', 'setTimeout(show, 1500)'],
    ['a countdown', 'let left = 5; setInterval(() => --left || show(), 300)'],
    ['a request', 'setTimeout(() => fetch("/slow").then(show), 100)'],
  ])('waits for %s that may bring the control', async (_, script) => {
    await open(
      `<button id=b>Wait</button><script>const show = () => b.textContent = 'Send'; ${script}</script>`,
      { '/slow': () => delay(1500, '') },
    );
    expect(await call('click', { target: 'Send' })).toMatchObject({ ok: true });
  });
});
