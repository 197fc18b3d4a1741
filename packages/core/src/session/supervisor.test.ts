import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { auditLines } from '#testing/audit.ts';
import { killBrowser } from '#testing/engine.ts';
import { type Reply, refOf } from '#testing/mcp.ts';
import { startShop } from '#testing/shop.ts';
import {
  type ApprovalRequest,
  createEngine,
  createGoalTools,
  resolveSettings,
  type Session,
} from '../index.ts';

const SOON = { timeout: 15_000, interval: 10 };
const folder = mkdtempSync(join(tmpdir(), 'tabwarden-audit-'));
const auditLog = join(folder, 'audit.jsonl');
const shop = await startShop();
const { origin } = shop;
vi.stubEnv('SHOP_PIN', 'pin-9f3k2');
const engine = createEngine(
  resolveSettings({
    ...{ allowHosts: [origin], auditLog, allowWrites: true, allowEvaluate: true },
    rules: [
      ...shop.rules,
      `deny GET ${origin}/*/closed`,
      `ask GET ${origin}/*/private`,
      `deny write ${origin}/track`,
    ],
    secrets: { PIN: { env: 'SHOP_PIN', hosts: [origin] } },
  }),
);

let session: Session;
let asked: (ApprovalRequest & { answer(approve: boolean): void })[];
const onApproval = (request: ApprovalRequest) =>
  new Promise<boolean>((answer) => asked.push({ ...request, answer }));
const call = (action: string, input = {}) =>
  session.call({ action, ...input }, { onApproval }) as Promise<Reply>;
const waitFor = ({ approval }: Reply, more = {}) => call('wait_for', { approval, ...more });

async function open(html?: string) {
  if (html) shop.routes['/page'] = html;
  const page = await call('navigate', { url: origin + (html ? '/page' : '/') });
  expect(page.ok).toBe(true);
  return { page, click: (name: string) => call('click', { ref: refOf(page, name) }) };
}
const button = (code: string) => `<button onclick="${code}">Go</button>`;
const post = (url: string, body = "'x'") =>
  `fetch('${url}', { method: 'POST', body: ${body} }).catch(() => {})`;

session = engine.openSession();
beforeEach(() => {
  asked = [];
  shop.requests.length = 0;
  writeFileSync(auditLog, '');
});
afterEach(() => {
  for (const { answer } of asked) answer(false);
});
afterAll(async () => {
  await Promise.all([engine.close(), shop.close()]);
  rmSync(folder, { recursive: true });
});

describe('a denied request', () => {
  test('fails the click that sent it, and the log tells it from the one that went out', async () => {
    const { click } = await open();
    expect(await click('Save')).toMatchObject({ ok: true, content: expect.stringContaining('Saved') });
    expect(await click('Delete')).toMatchObject({
      error: 'rule_denied',
      message: expect.stringContaining('Rule 2 (deny write'),
      blocked: [{ url: `${origin}/order`, error: 'rule_denied' }],
    });
    expect(shop.writes()).toEqual(['/order {"note":"Ring twice"}']);

    const [, saved, answer, save, denied, remove] = auditLines(auditLog);
    const target = { role: 'button', name: 'Save' };
    expect(save).toMatchObject({
      version: 1,
      event: 'call',
      action: 'click',
      target,
      url: `${origin}/`,
      outcome: 'ok',
    });
    expect(saved).toMatchObject({ event: 'request', call: save.call, session: save.session, method: 'POST' });
    expect(saved).toMatchObject({ url: `${origin}/order`, fields: ['note'], decision: 'allow' });
    expect(answer).toMatchObject({ event: 'response', id: saved.id, status: 200 });
    expect(denied).toMatchObject({
      call: remove.call,
      fields: ['delete'],
      decision: 'deny',
      error: 'rule_denied',
    });
    expect(remove.outcome).toBe('rule_denied');
    expect(readFileSync(auditLog, 'utf8')).not.toContain('Ring twice');
  });

  test.each([
    ['a link', '<a href="/a/closed">Go</a>'],
    ['a redirect', '<a href="/to-closed">Go</a>'],
    ['a popup', '<a href="/a/closed" target="_blank">Go</a>'],
    ['a beacon', button("navigator.sendBeacon('/track')")],
    ['a timer of the click', button(`setTimeout(() => ${post('/track')}, 30)`)],
    ['a WebSocket', button("new WebSocket('/track')")],
    ['a write that is sent on', button(post('/to-track'))],
  ])('fails a click on %s', async (_, html) => {
    shop.routes['/to-closed'] = (_, reply) => reply.writeHead(302, { location: '/a/closed' }).end();
    shop.routes['/to-track'] = (_, reply) => reply.writeHead(307, { location: '/track' }).end();
    expect((await (await open(html)).click('Go')).error).toBe('rule_denied');
    expect(shop.requests.filter(({ url }) => /^\/(a\/closed|track)/.test(url))).toEqual([]);
  });

  test("that is the page's own is only listed, and so is one that is held", async () => {
    const { click } = await open(`${button(`${post('/order')}; navigator.sendBeacon('/track')`)}<script>
      ${post('/track')};
      addEventListener('pointerdown', () => window.pressed = true);
      // One at a time, since a flood would stall the page on a slow machine.
      setInterval(async () => {
        if (!window.pressed || window.sending) return;
        window.sending = ${post('/track', 'Math.random()')};
        ${post('/pay')};
        window.sending = await window.sending.then(() => false);
      }, 5)</script>`);
    const clicked = await click('Go');
    const waited = await call('wait_for', { time: 0.1 });
    expect([clicked.message, waited.message]).toEqual([undefined, undefined]);
    expect([...clicked.blocked, ...waited.blocked]).toEqual(
      expect.arrayContaining([
        { url: `${origin}/track`, error: 'rule_denied' },
        { url: `${origin}/pay`, error: 'approval_pending', approval: asked[0].id },
      ]),
    );
    expect(asked).toHaveLength(1);
    await call('navigate', { url: origin });
  });

  test('of a form that a page sends as it loads fails no visit', async () => {
    const { page } = await open(
      '<form method="post" action="/track"></form><script>document.forms[0].submit()</script>',
    );
    expect(page.blocked).toEqual([{ url: `${origin}/track`, error: 'rule_denied' }]);
  });

  test('is also one that a rule asks about, when there is nobody to ask', async () => {
    const { page } = await open();
    expect(await session.call({ action: 'click', ref: refOf(page, 'Pay') })).toMatchObject({
      error: 'rule_denied',
      message: expect.stringContaining('nobody to ask'),
    });
    expect(shop.writes()).toEqual([]);
  });

  test('is also a write that cannot be logged', async () => {
    const { click } = await open();
    const held = await click('Tip');
    rmSync(auditLog);
    mkdirSync(auditLog);
    onTestFinished(() => rmSync(auditLog, { recursive: true }));
    expect((await click('Save')).error).toBe('storage_failed');
    asked[0].answer(true);
    expect((await waitFor(held)).message).toContain('audit log cannot be written');
    expect(shop.writes()).toEqual([]);
  });
});

describe('a held request', () => {
  test('of a form waits through other calls, and approval sends it once', async () => {
    const { page, click } = await open();
    await call('fill', { ref: refOf(page, 'Amount'), text: '{{secret:PIN}}' });
    const held = await click('Pay');
    expect(held).toMatchObject({ ok: false, error: 'approval_pending', approval: asked[0].id });
    expect(asked[0]).toMatchObject({
      ...{ method: 'POST', url: `${origin}/pay`, action: 'click', target: { role: 'button', name: 'Pay' } },
      fields: { amount: '[redacted:PIN]', order: '1042' },
    });
    for (const again of [await click('Pay'), await call('snapshot'), await waitFor(held, { timeout: 0.1 })])
      expect(again).toMatchObject({
        error: 'approval_pending',
        approval: held.approval,
        message: expect.stringContaining('Do not repeat'),
      });
    const [waiting] = (await call('tabs')).tabs;
    const other = await call('new_tab', { url: origin });
    expect((await call('close_tab', { tab_id: other.tab_id })).active_tab).toBe(waiting.id);
    // A read-only context beside it changes which requests the browser pauses.
    const reader = engine.openSession({ readOnly: true });
    await reader.call({ action: 'navigate', url: origin });
    await reader.close();
    expect(shop.writes()).toEqual([]);

    const waited = waitFor(held);
    asked[0].answer(true);
    expect(await waited).toMatchObject({
      ok: true,
      changed: true,
      http_status: 200,
      content: expect.stringContaining('Thank you'),
    });
    expect(shop.writes()).toEqual(['/pay amount=pin-9f3k2&order=1042']);
    const trail = auditLines(auditLog).filter(({ id }) => id === held.approval);
    expect(trail).toMatchObject([
      { decision: 'ask' },
      { event: 'approval', decision: 'approved' },
      { status: 200 },
    ]);
    expect(readFileSync(auditLog, 'utf8')).not.toContain('pin-9f3k2');
  });

  test('of a script leaves the page usable, is not doubled, and wait_for tells what it changed', async () => {
    const { click } = await open();
    const held = await click('Tip');
    expect((await click('Tip')).approval).toBe(held.approval);
    expect((await call('snapshot')).ok).toBe(true);
    asked[0].answer(true);
    await expect.poll(() => auditLines(auditLog, 'response'), SOON).toHaveLength(1);
    expect(await waitFor(held)).toMatchObject({
      ok: true,
      changed: true,
      content: expect.stringContaining('Thank you'),
    });
    expect([asked.length, shop.writes()]).toEqual([1, ['/pay {"amount":5}']]);
  });

  test.each([
    ['a blocking XHR', button("x = new XMLHttpRequest(); x.open('POST', '/pay', false); x.send('x')")],
    ['a form for a new tab', '<form method="post" action="/pay" target="_blank"><button>Go</button></form>'],
    [
      'a form for a frame',
      '<iframe name="f"></iframe><form method="post" action="/pay" target="f"><button>Go</button></form>',
    ],
  ])('of %s is sent on approval', async (_, html) => {
    const held = await (await open(html)).click('Go');
    expect([held.error, shop.writes()]).toEqual(['approval_pending', []]);
    asked[0].answer(true);
    expect((await waitFor(held)).ok).toBe(true);
    expect(shop.writes()).toHaveLength(1);
  });

  test('may be a visit, and its redirect is judged again', async () => {
    shop.routes['/a/private'] = (_, reply) => reply.writeHead(302, { location: '/a/closed' }).end();
    // Asking again drops the first.
    await call('navigate', { url: `${origin}/a/private` });
    const held = await call('navigate', { url: `${origin}/a/private` });
    expect([held.error, shop.requests]).toEqual(['approval_pending', []]);
    asked[1].answer(true);
    await expect.poll(() => auditLines(auditLog, 'request'), SOON).toHaveLength(3);
    expect(await waitFor(held)).toMatchObject({
      error: 'rule_denied',
      message: expect.stringContaining('The approved request was sent (status 302)'),
    });
  });

  const BEACON = button("navigator.sendBeacon('/pay')");
  test.each([
    ['a refusal', undefined, async () => asked[0].answer(false)],
    ['another page, for a form', undefined, () => call('navigate', { url: origin })],
    ['another page, for a beacon', BEACON, () => call('navigate', { url: origin })],
    ['the closing of its tab', BEACON, () => call('close_tab')],
    ['the closing of the browser', undefined, () => call('close')],
    ['a crash', BEACON, async () => killBrowser()],
  ])('is dropped by %s, and a late approval sends nothing', async (_, html, end) => {
    const held = await (await open(html)).click(html ? 'Go' : 'Pay');
    await end();
    await expect.poll(() => auditLines(auditLog, 'approval'), SOON).toHaveLength(1);
    asked[0].answer(true);
    // A crash is reported once, to whichever call is running when it is noticed.
    await expect.poll(async () => (await waitFor(held)).error, SOON).toBe('approval_denied');
    await expect.poll(async () => (await call('navigate', { url: origin })).ok, SOON).toBe(true);
    expect(shop.writes()).toEqual([]);
  });

  test('cannot be repeated into a flood, before a refusal or after it', async () => {
    const { click } = await open(
      `${button(post('/pay'))}<script>n = 0; setInterval(() => n < 60 && fetch('/pay/' + n++, { method: 'POST' }).catch(() => {}), 10)</script>`,
    );
    await expect.poll(() => asked.length, SOON).toBeGreaterThan(0);
    for (const { answer } of asked) answer(false);
    await expect.poll(() => auditLines(auditLog, 'request').length, SOON).toBe(60);
    expect(asked.length).toBeLessThanOrEqual(5);
    expect((await click('Go')).error).toBe('approval_pending');
    expect(shop.writes()).toEqual([]);
  });

  test('belongs to its session', async () => {
    const held = await (await open()).click('Tip');
    const stranger = engine.openSession();
    expect((await stranger.call({ action: 'wait_for', approval: held.approval })).error).toBe(
      'invalid_input',
    );
  });
});

describe('a line of the log', () => {
  test('names the page and the fields that changed, also through a widget, and no value', async () => {
    await open(`<title>Dune | Change book</title><form method="post" action="/order">
      <label>Title <input name="title" value="Dune"></label> <label>Price <input name="price" value="10"></label>
      <label>Author <select name="author"><option value="1">Herbert<option value="2">Meier</select></label>
      <label>In stock <input type="checkbox" name="stock" checked></label> <label>Due <input name="due"></label>
      <a href="#" onclick="document.forms[0].due.value = '2031-05-06'; return false">Today</a><button>Save</button></form>`);
    const steps = [
      { action: 'fill', target: 'Title', text: 'Dune' },
      { action: 'fill', target: 'Price', text: '12.75' },
      { action: 'select', target: 'Author', text: 'Meier' },
      { action: 'click', target: 'In stock' },
      { action: 'click', target: 'Today' },
      { action: 'click', target: 'Save' },
    ];
    expect((await call('batch', { steps })).ok).toBe(true);
    const [line] = auditLines(auditLog, 'request');
    expect(line).toMatchObject({ title: 'Dune | Change book', step: 6, target: { name: 'Save' } });
    expect(line.changed.map(({ label }) => label)).toEqual(['Price', 'Author', 'In stock', 'Due']);
    expect(readFileSync(auditLog, 'utf8')).not.toMatch(/12\.75|Meier|2031-05/);
  });

  test('credits a late write to the click that led to it, and not to the call that was running', async () => {
    const { click } = await open(button(`setTimeout(() => ${post('/order')}, 1500)`));
    await click('Go');
    await call('wait_for', { time: 1.6 });
    const [, clicked] = auditLines(auditLog, 'call');
    await expect
      .poll(() => auditLines(auditLog, 'request'), SOON)
      .toMatchObject([{ call: clicked.call, action: 'click' }]);
  });
});

describe('a goal', () => {
  const tool = (name: string) => createGoalTools(engine).find((one) => one.name === name);
  const form = { url: origin, fields: { Amount: '12' }, submit: 'Pay' };

  test('waits for the decision', async () => {
    const slowly = (approve: boolean) => ({ onApproval: () => delay(200, approve) });
    expect(await tool('submit_form').handler(form, slowly(false))).toMatchObject({
      error: 'approval_denied',
    });
    expect(shop.writes()).toEqual([]);
    const sent = await tool('submit_form').handler(form, slowly(true));
    expect(sent).toMatchObject({ ok: true, findings: expect.stringContaining('Thank you') });
    expect([sent.blocked, shop.writes()]).toEqual([undefined, ['/pay amount=12&order=1042']]);
  });

  test('fetches no page ahead that a rule denies or asks about, also not through a redirect', async () => {
    const paths = ['/open', '/ferry/closed', '/ferry/private', '/moved'];
    shop.routes['/links'] = paths.map((path) => `<p><a href="${path}">Ferry fares ${path}</a>`).join('');
    shop.routes['/open'] = '<p>Nothing about it.</p>';
    shop.routes['/moved'] = (_, reply) => reply.writeHead(302, { location: '/hop/closed' }).end();
    const result = await tool('browse_for').handler({
      url: `${origin}/links`,
      goal: 'What are the ferry fares for dogs?',
    });
    const visited = shop.requests.map(({ url }) => url);
    expect(result.fetches).toBeGreaterThan(0);
    expect(visited).toEqual(expect.arrayContaining(['/open', '/moved']));
    expect(visited.filter((url) => /closed|private/.test(url))).toEqual([]);
  });
});

test('a request expires, and under read-only a rule passes a write of the browser tool alone', async () => {
  const base = { allowHosts: [origin], approvalTimeout: 0.3 };
  const patient = createEngine(resolveSettings({ ...base, writes: 'ask' }), { onApproval });
  const reading = createEngine(
    resolveSettings({ ...base, readOnly: true, rules: [`allow POST ${origin}/order`] }),
  );
  const shared = session;
  onTestFinished(async () => {
    session = shared;
    await Promise.all([patient.close(), reading.close()]);
  });
  session = patient.openSession();
  expect((await waitFor(await (await open()).click('Pay'))).message).toContain('--approval-timeout');

  session = reading.openSession({ readOnly: true });
  expect((await (await open()).click('Save')).blocked).toMatchObject([{ error: 'read_only' }]);
  expect(shop.writes()).toEqual([]);
  session = reading.openSession();
  const { click } = await open();
  expect([(await click('Save')).ok, (await click('Pay')).error]).toEqual([true, 'read_only']);
  expect(shop.writes()).toEqual(['/order {"note":"Ring twice"}']);
});
