import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-passwords-'));
const record = join(folder, 'flow.json');
const browser = useBrowser({ record });
afterAll(() => rmSync(folder, { recursive: true }));

/** `$` stands for the value that the page has filled in. A click on Show runs the second text. */
const FIELDS: Record<string, [html: string, onShow?: string]> = {
  'current-password': ['<input id=f aria-label=Word autocomplete=current-password value=$>'],
  'a list of tokens': ['<input id=f aria-label=Word autocomplete="section-a NEW-PASSWORD webauthn" value=$>'],
  'a masked input': ['<input id=f class=dots aria-label=Word value=$>', "f.className = ''"],
  'a masked textarea': ['<textarea id=f class=dots aria-label=Word>$</textarea>'],
  'a masked editable': ['<div id=f class=dots contenteditable role=textbox aria-label=Word>$</div>'],
  'a switched type': ['<input id=f type=password aria-label=Word value=$>', "f.type = 'text'"],
  'one that is switched as it appears': [
    '<input id=f type=password hidden aria-label=Word value=$>',
    "f.type = 'text'; f.hidden = false",
  ],
  'an empty one that is replaced': [
    '<input id=f type=password aria-label=Word>',
    "f.outerHTML = '<input id=f aria-label=Word>'",
  ],
  'a plain twin': [
    '<input id=p type=password aria-label=Word value=$><input id=f hidden aria-label=Word>',
    'f.value = p.value; f.hidden = false; p.hidden = true',
  ],
};

test.each([...Object.entries(FIELDS).entries()].map(([at, [kind, field]]) => [kind, at, ...field] as const))(
  '%s is a password in every result, and a variable in a flow',
  async (_, at, html, onShow = '') => {
    const [filled, typed] = [`walnut${at}tree`, `marble${at}arch`];
    const replies = [
      await browser.open(`<style>.dots { -webkit-text-security: disc }</style>
        <table><tr><th>User<th>Login<tr><td>Ann<td>${html.replace('$', filled)}<tr><td>Bo<td>None</table>
        <button onclick="${onShow}">Show</button>
        <button onclick="this.after(f.value ?? f.textContent)">Repeat</button>`),
      await browser.call('click', { target: 'Show' }),
      ...[await browser.call('snapshot'), await browser.call('read'), await browser.call('extract')],
      await browser.call('find', { text: 'walnut' }),
      await browser.call('fill', { target: 'Word', text: typed }),
    ];
    const repeated = await browser.call('click', { target: 'Repeat' });
    expect(repeated.raw).toContain('[redacted:password]');
    expect(await browser.call('press_key', { target: 'Word', key: 'x' })).toMatchObject({
      pressed: '[hidden]',
    });
    expect(replies.filter(({ ok }) => !ok)).toEqual([]);
    const flow = readFileSync(record, 'utf8');
    expect([flow, ...replies.map(({ raw }) => raw)].join()).not.toMatch(new RegExp(`${filled}|${typed}`));
    expect(JSON.parse(flow).steps.at(-3)).toMatchObject({
      action: 'fill',
      text: expect.stringMatching(/^\{\{var:word(_\d)?\}\}$/),
    });
  },
);

test('fields that only resemble one stay readable', async () => {
  await browser.open(`<form><input value=Ann><input id=p type=password value=Ann></form>
    <input role=combobox aria-label=Country autocomplete=new-password value=Norway>
    <button onclick="p.outerHTML = '<input aria-label=Nickname value=Annie>'">Next</button>`);
  await browser.call('click', { target: 'Next' });
  const { content } = await browser.call('snapshot');
  for (const value of ['"Ann"', '"Norway"', '"Annie"']) expect(content).toContain(value);
});
