import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { stateOf } from '../engine/session.ts';
import { namingOf } from '../snapshot/naming.ts';

const browser = useBrowser({ elementTimeout: 1 });
const { open, call, value } = browser;
const LOG = '<script>hits = []; addEventListener("click", ({ target }) => hits.push(target.id))</script>';
const hits = async () => JSON.parse(await value('hits.splice(0)'));
const NAMES = ['Ann', 'Ann Lee', 'Item 1', 'Item 10'];
const each = (row: (name: string, button: string) => string) =>
  [...NAMES.map((name, at) => row(name, `<button id=b${at}>Edit</button>`)), row('Locked', '')].join('');

it('takes a name as people write it, and never a part of one', async () => {
  await open(`${LOG}<button id=a>Save</button><button id=b>Save as…</button><a id=c href=#>Inbox (3)</a>
    <button id=d>Delete all</button><label>Émail: * <input id=e></label><p>Publish</p><button hidden>Save</button>`);
  for (const target of ['Save', ' save AS', 'Inbox']) await call('click', { target });
  expect(await hits()).toEqual(['a', 'b', 'c']);
  expect(await call('fill', { target: 'email', text: 'x' })).toMatchObject({ ok: true, filled: 'e5' });
  expect(await call('click', { target: 'Delete' })).toMatchObject({
    error: 'no_such_target',
    message: expect.stringContaining('[e4] button: Delete all'),
  });
  expect(await call('click', { target: 'Publish' })).toMatchObject({ error: 'no_such_target' });
  expect(await hits()).toEqual([]);
  for (const input of [{}, { ref: 'e1', target: 'Save' }, { ref: 'e1', within: 'x' }])
    expect(await call('fill', { ...input, text: 'x' })).toMatchObject({ error: 'invalid_input' });
});

it.each([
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

it('prefers the open dialog, narrows by role, and looks into frames', async () => {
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

it('lets a batch go on after a navigation, to a control that comes late', async () => {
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

it("names a ref's element so that nothing else fits", async () => {
  const page = await open(
    `<button>Add</button><table>${each((name, button) => `<tr><td>open<td>${name}<td>${button}`)}</table><button>Twin</button><button>Twin</button>`,
  );
  const namings = [];
  for (const [ref] of page.content.matchAll(/(?<=\[)e\d+/g)) {
    const tab = await stateOf(browser.session).openTabs.active();
    namings.push(await namingOf(tab, stateOf(browser.session).refs.resolve(ref, tab, [tab])));
  }
  expect(namings).toEqual([
    { target: 'Add', role: 'button' },
    ...NAMES.map((within) => ({ target: 'Edit', role: 'button', within })),
    ...[undefined, undefined],
  ]);
});
