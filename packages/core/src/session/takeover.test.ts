import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { auditLines } from '#testing/audit.ts';
import { useBrowser } from '#testing/browser.ts';

const SOON = { timeout: 15_000, interval: 20 };
const folder = mkdtempSync(join(tmpdir(), 'tabwarden-takeover-'));
const auditLog = join(folder, 'audit.jsonl');
const browser = useBrowser({ auditLog, auditValues: true, elementTimeout: 2 });
const { call, open } = browser;
beforeEach(() => writeFileSync(auditLog, ''));
afterAll(() => rmSync(folder, { recursive: true }));

/** Each child of a `.rows` element is 50 pixels high. */
const ROWS =
  '<style>body { margin: 0 } .rows > * { display: block; box-sizing: border-box; height: 50px; width: 300px }</style>';

async function takeOver() {
  const { operator } = browser.engine;
  const view = async () => (await operator.sessions())[0];
  const { name } = await view();
  operator.pass(name, 'operator');
  return {
    view,
    async click(row) {
      for (const type of ['down', 'up'] as const)
        await operator.input(name, { type, x: 20, y: 25 + 50 * row, button: 'left', clicks: 1 });
    },
    async press(...keys) {
      for (const key of keys) await operator.input(name, { type: 'key', key });
    },
    paste: (text) => operator.input(name, { type: 'text', text }),
    async answer(expected, answer) {
      await expect.poll(async () => (await view()).question, SOON).toMatchObject(expected);
      await operator.answer(name, (await view()).question.id, answer);
    },
    go: (to) => operator.go(name, to),
    arrives: (url) =>
      expect.poll(async () => (await view()).tabs.find(({ active }) => active).url, SOON).toContain(url),
    handBack: () => operator.pass(name, 'agent'),
  };
}

const boxes = (name) =>
  `${ROWS}<form class=rows action=/sent>${[1, 2, 3, 4, 5, 6].map((n) => `<input maxlength=1 ${name(n)}>`).join('')}<input type=hidden name=otp></form>
  <script>const all = [...document.querySelectorAll('[maxlength]')];
  const gather = () => document.forms[0].otp.value = all.map((box) => box.value).join('');
  all.forEach((box, at) => box.oninput = () => { gather(); all[at + 1]?.focus() });
  addEventListener('beforeinput', (event) => { if (event.data?.length > 1) { event.preventDefault(); all.forEach((box, at) => box.value = event.data[at]); gather() } })</script>`;

test.each([
  ['typed', '904817', (n) => `name=d${n}`],
  ['pasted', '638259', () => ''],
])(
  'a code that is %s into boxes is in no field, URL or log line, also on the way back',
  async (how, code, name) => {
    await open(boxes(name), { '/sent': ({ url }) => `Accepted: ${url}` });
    // A client that gives up on its call leaves the person's input as safe as before.
    await browser.session.call({ action: 'wait_for', time: 5 }, { signal: AbortSignal.timeout(50) });
    const person = await takeOver();
    await person.click(0);
    await (how === 'typed' ? person.press(...code) : person.paste(code));
    person.handBack();
    const filled = await call('snapshot');
    const sent = await call('evaluate', { expression: 'document.forms[0].submit()' });
    const back = await call('go_back');
    for (const { content } of [filled, back]) expect(content.match(/\(filled/g)).toHaveLength(6);
    expect(browser.site.requests.some(({ url }) => url.includes(`otp=${code}`))).toBe(true);
    const all = JSON.stringify([filled, sent, back, await call('network')]) + readFileSync(auditLog, 'utf8');
    expect(all).not.toMatch(new RegExp(`${code}|d\\d=\\d|= \\\\"\\d`));
  },
);

test("what was entered is hidden with its field, and the page's own words stay", async () => {
  const form = (note = '') => `${ROWS}<form class=rows method=post action=/saved>
    <input name=code aria-label=Code oninput="value = value.replace('-', '')"><input name=note aria-label=Note value="${note}">
    <button name=do value=store>Save</button></form><a href="/?do=Save">Save a copy</a>`;
  await open(form(), {
    '/saved': (_, __, body) => `<p>Code ${/code=(\d+)/.exec(body)[1]} is right</p>${form('Save')}`,
  });
  const waiting = call('wait_for', { text: 'is right' });
  const person = await takeOver();
  await person.click(0);
  await person.press(...'271-828', 'Tab', ...'Save', 'Enter');
  await person.arrives('/saved');
  await waiting;
  person.handBack();
  const { content } = await call('snapshot');
  expect(content).toMatch(/Code \[redacted:typed\] is right.*Note \(filled\).*button: Save.*Save a copy/s);
  expect((await call('read')).content).toContain('do=Save');
  expect(auditLines(auditLog, 'request').at(-1)).toMatchObject({
    by: 'operator',
    call: null,
    values: { code: '[redacted:typed]', note: '[redacted:typed]', do: 'store' },
  });
  // The agent's own text in that field is no secret.
  await call('fill', { target: 'Note', text: 'Ring twice' });
  expect((await call('snapshot')).content).toContain('Ring twice');
});

test('the person answers dialogs, whatever the agent had armed', async () => {
  await open(
    `${ROWS}<div class=rows><button onclick="out.append(confirm('Refund?'), ' ', prompt('Reason?', 'none')); alert('Done')">Go</button></div><p id=out>`,
  );
  await call('handle_dialog', { accept: true, count: 5 });
  const person = await takeOver();
  const clicked = person.click(0);
  await expect.poll(async () => (await person.view()).question, SOON).toBeDefined();
  await clicked;
  await person.answer({ kind: 'confirm', message: 'Refund?' }, { accept: false });
  await person.answer({ kind: 'prompt', value: 'none' }, { accept: true, text: 'broken' });
  await expect.poll(async () => (await person.view()).question?.kind, SOON).toBe('alert');
  person.handBack();
  expect(await call('snapshot')).toMatchObject({
    content: expect.stringContaining('false broken'),
    dialogs: [{ accepted: false }, { accepted: true }, { type: 'alert' }],
  });
});

test('a native dropdown shows its options, also in a frame, and a popup comes to the front', async () => {
  browser.other.routes['/pick'] =
    `${ROWS}<div class=rows><select onchange="document.body.append('Chose ' + value)">
    <option>Ann<option disabled>Bea<optgroup label=Firms><option>Meier</select></div>`;
  await open(
    `${ROWS}<div class=rows><iframe style="border: 0" src="${browser.other.origin}/pick"></iframe><button onclick="window.open('/popup')">Open</button></div>`,
    { '/popup': `${ROWS}<div class=rows><button onclick="window.close()">Close</button></div>` },
  );
  const person = await takeOver();
  await person.click(0);
  const options = [{ label: 'Ann', selected: true }, { disabled: true }, { label: 'Firms: Meier' }];
  await person.answer({ options }, { accept: true, option: 2 });
  await person.click(1);
  await person.arrives('/popup');
  await expect.poll(() => person.click(0).then(person.view), SOON).toMatchObject({ tabs: [{}] });
  person.handBack();
  expect((await call('snapshot')).content).toContain('Chose Meier');
});

test('the address field, Back and Reload work under the allowlist, and send no form again', async () => {
  const { site } = browser;
  const { url } = await open(`${ROWS}<form class=rows method=post action=/paid><button>Pay</button></form>`, {
    '/paid': 'Paid',
    '/help': 'Help',
  });
  const person = await takeOver();
  await expect(person.go({ url: 'https://elsewhere.example/' })).rejects.toThrow('allowlist');
  await expect(person.go({ url: 'javascript:alert(1)' })).rejects.toThrow();
  await person.go({ url: `${site.origin}/help` });
  await person.arrives('/help');
  await expect.poll(() => person.go('reload').catch(() => false), SOON).toBe(true);
  await expect.poll(() => site.requests.filter(({ url }) => url === '/help').length, SOON).toBe(2);
  await person.go('back');
  await person.arrives(url);
  await expect.poll(() => person.click(0).then(() => site.requests.at(-1).url), SOON).toBe('/paid');
  await person.arrives('/paid');
  await expect(person.go('reload')).rejects.toThrow('send the form');
  person.handBack();
});
