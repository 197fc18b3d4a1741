/** With CONSOLE_PICTURES=<folder>, it saves how the page looks in each state. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createEngine, resolveSettings, type Session } from '@tabwarden/core';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { auditLines } from '#testing/audit.ts';
import { clickInView, operatorBrowser } from '#testing/console.ts';
import { type Reply, refOf } from '#testing/mcp.ts';
import { startShop } from '#testing/shop.ts';
import { serveConsole } from './server.ts';

const SOON = { timeout: 15_000, interval: 20 };
const folder = mkdtempSync(join(tmpdir(), 'tabwarden-console-'));
vi.stubEnv('XDG_DATA_HOME', folder);
const auditLog = join(folder, 'audit.jsonl');
const shop = await startShop();
const settings = {
  allowHosts: ['127.0.0.1', 'localhost', 'alias.example'],
  allowHttp: true,
  allowPrivate: true,
};
const engine = createEngine(resolveSettings({ ...settings, rules: shop.rules, auditLog, consolePort: 0 }), {
  resolve: async () => ['127.0.0.1'],
});
const server = await serveConsole(engine);
const token = server.link.split('#token=')[1];
const browser = await operatorBrowser();
const context = await browser.newContext({
  viewport: { width: 1200, height: 900 },
  permissions: ['notifications', 'clipboard-write'],
});
context.setDefaultTimeout(SOON.timeout);

let session: Session;
let page: Page;
let problems: string[];
const call = (action: string, input = {}) => session.call({ action, ...input }) as Promise<Reply>;
const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
const api = (path: string, body?: unknown, bearer = token) =>
  fetch(`${server.url}api/${path}`, {
    ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
    headers: { authorization: `Bearer ${bearer}` },
  });

async function picture(name: string) {
  if (!process.env.CONSOLE_PICTURES) return;
  await page.waitForTimeout(1200);
  await page.screenshot({ path: join(process.env.CONSOLE_PICTURES, `${name}.png`), fullPage: true });
}

async function shopping(path = '/') {
  const shown = await call('navigate', { url: shop.origin + path });
  return (name: string) => call('click', { ref: refOf(shown, name) });
}

beforeEach(async () => {
  shop.requests.length = 0;
  session = engine.openSession();
  page = await context.newPage();
  problems = [];
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('console', (line) => /Content Security|Trusted/.test(line.text()) && problems.push(line.text()));
  page.on(
    'request',
    (request) => /^(data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || problems.push(request.url()),
  );
});
afterEach(async () => {
  await Promise.all([page.close(), session.close()]);
  expect(problems).toEqual([]);
});
afterAll(async () => {
  await Promise.all([browser.close(), engine.close(), server.close(), shop.close()]);
  rmSync(folder, { recursive: true });
});

test('it asks for its token, keeps it out of the address bar, and says when nothing waits', async () => {
  await page.goto(server.url);
  await sees('The console needs its token');
  await page.goto(`${server.url}#token=wrong`);
  await sees('This link is from an earlier start');
  await picture('wrong-token');
  await page.getByLabel('Token').fill('wrong');
  await page.keyboard.press('Enter');
  await sees('That token was not accepted');
  await page.getByLabel('Token').fill(`Process 7: ${server.link} $`);
  await page.keyboard.press('Enter');
  await sees('Nothing is waiting');
  await sees('Only what these rules match is held. Other writes are sent without asking you');
  await sees('No session is open');
  await picture('empty');
  for (const link of [server.url, server.link]) {
    await page.goto(`${link}  (process 7)`);
    await expect.poll(() => page.url(), SOON).toBe(server.url);
  }
  await page.reload();
  await sees('Nothing is waiting');
});

test('a person sees a held request, approves one by keyboard, and refuses another on a phone', async () => {
  await page.addInitScript(`window.told = []; Notification = new Proxy(Notification, {
    construct: (Real, args) => (told.push(args[1].body), new Real(...args)) })`);
  await page.goto(server.link);
  let click = await shopping();
  await click('Save');
  await click('Delete');
  const held = await click('Pay');
  const card = page.getByRole('article');
  await card.getByRole('img', { name: 'The page when it asked' }).waitFor();
  expect(await card.innerText()).toMatch(
    /POST http.*\/pay\s+On “Harbour Supplies”\s+Sent by click on button “Pay”.*amount\s+49\.90.*[45]:\d\d left/s,
  );
  expect([await page.title(), await page.evaluate('told')]).toEqual([
    '(1) Waiting for you · Tabwarden',
    [`POST ${shop.origin}/pay`],
  ]);
  await page.getByRole('img', { name: "The session's page, live" }).waitFor();
  await page.getByRole('button', { name: 'The page after click on button “Save”' }).scrollIntoViewIfNeeded();
  await page.getByRole('img', { name: 'The page after click on button “Save”' }).waitFor();
  await picture('approval');

  await expect.poll(() => card.getByRole('button', { name: 'Approve' }).isEnabled(), SOON).toBe(true);
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  expect((await call('wait_for', { approval: held.approval })).content).toContain('Thank you');
  await card.getByText('approved by console, answered 200').waitFor();
  expect(await page.evaluate('document.activeElement.textContent')).toBe('Approve');
  const row = page.getByRole('listitem').filter({ hasText: /^click on button “Pay”/ });
  expect(await row.innerText()).toMatch(
    /^click on button “Pay”\s+approved by console, answered 200.*POST \S+\/pay.*Sent by click on button “Pay”/s,
  );
  await press('Clear decided');
  expect(await page.title()).toBe('Tabwarden');

  await page.setViewportSize({ width: 360, height: 740 });
  click = await shopping();
  const tip = await click('Tip');
  await card.waitFor();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
  await picture('phone');
  await press('Refuse');
  expect((await call('wait_for', { approval: tip.approval })).error).toBe('approval_denied');
  expect(shop.writes()).toEqual(['/order {"note":"Ring twice"}', '/pay amount=49.90&order=1042']);
});

test('no card moves or changes its meaning when it, or another, is decided or dropped', async () => {
  shop.routes['/five'] = `<button onclick="for (const amount of [1, 2, 3, 4, 5])
    (window[amount + 'th'] = new AbortController(), fetch('/pay/lost', { method: 'POST', body: amount, signal: window[amount + 'th'].signal }))">Pay all</button>`;
  await (await shopping('/five'))('Pay all');
  await page.goto(server.link);
  const cards = page.getByRole('article');
  await expect.poll(() => cards.count(), SOON).toBe(5);
  const places = () =>
    cards
      .getByRole('button', { name: /Approve|Refuse/ })
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top + scrollY));
  const before = await places();
  const [first, , third] = engine.operator.approvals();
  await cards.nth(1).getByRole('button', { name: 'Refuse' }).dblclick();
  await cards.nth(1).getByText('refused by console, not sent').waitFor();
  await call('evaluate', { expression: `window['${first.body}th'].abort()` });
  await cards.nth(0).getByText('dropped, not sent').waitFor();
  shop.routes['/pay/lost'] = ({ socket }) => void socket.destroy();
  await cards.nth(2).getByRole('button', { name: 'Approve' }).dblclick();
  await cards.nth(2).getByText('no answer: it may have taken effect').waitFor();
  await picture('decided');
  expect(await places()).toEqual(before);
  expect([shop.writes(), engine.operator.approvals().length]).toEqual([[`/pay/lost ${third.body}`], 2]);
  await press('Clear decided');
  await expect.poll(() => cards.count(), SOON).toBe(2);
});

test('a card shows all that is sent, what the agent changed first, and the tab that sent it', async () => {
  shop.routes['/cart'] =
    `<title>Cart</title><body style="background: #f00"><label>Pay to <input id="to" value="Ann"></label><script>
    const lines = Array.from({ length: 70 }, (_, n) => ({ sku: 'A' + n, count: 1, price: 2 }));
    new BroadcastChannel('c').onmessage = () => fetch('/pay?step=2', { method: 'POST',
      body: JSON.stringify({ lines, note: 'x'.repeat(5000) + 'the end', to: to.value, amount: 9000 }) })</script>`;
  shop.routes['/front'] =
    `<title>Front</title><body style="background: #00f"><script>new BroadcastChannel('c').postMessage(1)</script>`;
  await shopping('/cart');
  await call('fill', { target: 'Pay to', text: 'Bob' });
  await call('new_tab', { url: `${shop.origin}/front` });
  await page.goto(server.link);
  const card = page.getByRole('article');
  const [red, , blue] = await card
    .getByRole('img', { name: 'The page when it asked' })
    .evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      const drawn = new OffscreenCanvas(1, 1).getContext('2d');
      drawn.drawImage(image, 0, 0, 1, 1);
      return [...drawn.getImageData(0, 0, 1, 1).data];
    });
  expect(red).toBeGreaterThan(blue);
  await picture('cart');
  expect(await card.innerText()).toMatch(
    /On “Cart”.*Pay to\s+Bob\s+sent as to, was “Ann”.*step\s+2.*\{"sku": "A69", "count": 1, "price": 2\}.*"amount": 9000/s,
  );
  expect(await card.innerText()).not.toContain('the end');
  await card.getByRole('button', { name: /more characters/ }).click();
  await sees(/the end/);
});

test("a person answers the page's dialog and opens an address, and the view stays with their session", async () => {
  shop.routes['/ask'] =
    `<button style="position: fixed; inset: 0" onclick="fetch('/order', { method: 'POST', body: prompt('Reason?') })">Go</button>`;
  const [older, newer] = [session, engine.openSession()];
  onTestFinished(() => newer.close());
  await newer.call({ action: 'navigate', url: `${shop.origin}/ask` });
  await page.goto(server.link);
  await press('Take over');
  await sees('You drive');
  await older.call({ action: 'navigate', url: shop.origin });
  await expect
    .poll(
      () =>
        page
          .getByRole('navigation')
          .getByText(/127.0.0.1:\d+$/)
          .count(),
      SOON,
    )
    .toBe(1);
  await clickInView(page, 600, 300);
  await page.getByLabel('Answer').fill('Broken');
  await picture('dialog');
  await press('OK');
  await expect.poll(shop.writes, SOON).toEqual(['/order Broken']);
  await sees('Sent by you');
  await page.getByLabel('Address').fill('elsewhere.example');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('allowlist').waitFor();
  await page.getByLabel('Address').fill(shop.origin);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Harbour Supplies' }).waitFor();
});

test("a page's text stays text", async () => {
  const markup = '<img src=/x onerror=alert(1)><b id=planted>';
  shop.routes['/hostile'] = `<title>${markup}</title><form method="post" action="/pay">
    <input type="hidden" name="${markup}" value="${markup}"><input type="submit" value="Go ${markup}"></form>`;
  await (await shopping('/hostile'))('Go');
  await page.goto(server.link);
  await page.getByRole('cell', { name: markup }).waitFor();
  await page.getByRole('heading', { name: markup }).waitFor();
  expect(await page.locator('#planted, img[src="/x"]').count()).toBe(0);
});

test('a person who is asked takes over, under the same rules, and what they type is in no result or log', async () => {
  shop.routes['/code'] =
    `<style>form * { position: fixed; left: 0; width: 400px; height: 100px }</style><form action="/signed-in">
    <input name="code" oninput="fetch('/suggest?q=' + value)" style="top: 0"><input name="word" style="top: 100px">
    <button type="button" style="top: 200px" onclick="fetch('/order?delete', { method: 'POST' })">Delete</button>
    <button style="top: 300px">Verify</button></form>`;
  shop.routes['/signed-in'] = ({ url }) => `Welcome. You sent ${url}`;
  await shopping('/code');
  const asked = await call('ask_operator', { text: 'Please enter the code from your phone.' });
  expect(asked).toMatchObject({ ok: false, error: 'approval_pending' });
  await page.goto(server.link);
  await sees('Please enter the code');
  await press('Take over');
  await sees('You drive');
  expect(await call('snapshot')).toMatchObject({
    error: 'approval_pending',
    message: expect.stringContaining('taken over'),
  });

  await clickInView(page, 200, 250);
  await clickInView(page, 200, 50);
  await page.keyboard.type('481x');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('6');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('51');
  await page.keyboard.press('Tab');
  await page.evaluate("navigator.clipboard.writeText('pasted-päss')");
  await page.keyboard.press('ControlOrMeta+v');
  await picture('take-over');
  await page.keyboard.press('Enter');
  await expect
    .poll(() => shop.requests.map(({ url }) => url), SOON)
    .toContain('/signed-in?code=481516&word=pasted-p%C3%A4ss');
  await page.keyboard.press('Shift+Escape');
  expect(await page.evaluate('document.activeElement.id')).toBe('help');
  await press('Hand back');

  const results = [await call('wait_for', { approval: asked.approval }), await call('network')];
  expect(results[0]).toMatchObject({ ok: true, content: expect.stringContaining('Welcome') });
  expect(JSON.stringify(results) + readFileSync(auditLog, 'utf8')).not.toMatch(/=48|481516|pasted-p/);
  expect(shop.writes()).toEqual([]);
  expect(auditLines(auditLog, 'request').at(-1)).toMatchObject({ fields: ['delete'], decision: 'deny' });
  expect(
    auditLines(auditLog, 'takeover')
      .map(({ state }) => state)
      .slice(-3),
  ).toEqual(['asked', 'taken', 'returned']);
});

test('pausing makes the agent wait, and ending the session drops what it had held', async () => {
  const click = await shopping();
  await page.goto(server.link);
  await press('Pause');
  await sees('Paused');
  const paused = await click('Save');
  expect(paused).toMatchObject({
    error: 'approval_pending',
    message: expect.stringContaining('nothing was done'),
  });
  const [{ name }] = await engine.operator.sessions();
  expect((await api(`sessions/${name}/input`, [{ type: 'key', key: 'Enter' }])).status).toBe(404);
  await sees(/Session \d+ · 127.0.0.1:\d+ · paused/);
  await press('Hand back');
  expect((await call('wait_for', { approval: paused.approval })).ok).toBe(true);

  await click('Tip');
  await page.getByRole('article').waitFor();
  await page.getByRole('button', { name: 'End session' }).dblclick();
  await press('Keep it');
  expect((await call('snapshot')).ok).toBe(true);
  await press('End session');
  await press('End it');
  await page.getByRole('article').getByText('dropped, not sent').waitFor();
  expect(await call('snapshot')).toMatchObject({
    error: 'aborted',
    message: expect.stringContaining('operator ended'),
  });
  expect(shop.writes()).toEqual([]);
});

test('it says when its server has gone', async () => {
  const second = await serveConsole(engine);
  onTestFinished(second.close);
  await page.goto(second.link);
  await sees('Connected');
  await second.close();
  await sees('Tabwarden does not answer');
  await picture('disconnected');
});

test('the routes need the token, and the right Host and Origin', async () => {
  const held = await (await shopping())('Tip');
  const path = `approvals/${held.approval}`;
  const statusWith = (headers: object) =>
    new Promise((resolve) =>
      get(
        `${server.url}api/approvals`,
        { headers: { authorization: `Bearer ${token}`, ...headers } },
        (reply) => resolve(reply.resume().statusCode),
      ),
    );
  expect([await statusWith({ host: 'alias.example' }), await statusWith({ origin: shop.origin })]).toEqual([
    403, 403,
  ]);
  expect([
    await statusWith({ authorization: '' }),
    (await api(path, { approve: true }, 'wrong')).status,
  ]).toEqual([401, 401]);
  expect((await fetch(server.url)).headers.get('content-security-policy')).toMatch(
    /default-src 'none'.*script-src 'self'(;|$)/,
  );
  expect(await (await api('approvals')).json()).toMatchObject([
    {
      id: held.approval,
      session: auditLines(auditLog).at(-1).session,
      method: 'POST',
      url: `${shop.origin}/pay`,
      fields: { amount: '5' },
    },
  ]);
  const statuses = [];
  for (const approve of ['false', true, true]) statuses.push((await api(path, { approve })).status);
  expect(statuses).toEqual([400, 200, 404]);
  await expect.poll(shop.writes, SOON).toEqual(['/pay {"amount":5}']);
});

test('the guarded browser cannot reach it, whatever the allowlist says', async () => {
  const { port } = new URL(server.url);
  for (const host of ['127.0.0.1', 'localhost', 'alias.example'])
    expect((await call('navigate', { url: `http://${host}:${port}/` })).error).toBe('host_not_allowed');
  await shopping();
  const expression = `fetch('${server.url}', { mode: 'no-cors' }).then(() => 0, () => 0)`;
  expect((await call('evaluate', { expression })).blocked).toEqual([
    { url: server.url, error: 'host_not_allowed' },
  ]);
});

test('a view gets pictures only while it is watched', async () => {
  shop.routes['/clock'] =
    '<script>setInterval(() => document.documentElement.textContent = Date.now(), 20)</script>';
  await shopping('/clock');
  const [{ name }] = await engine.operator.sessions();
  const frames = [];
  const stop = engine.operator.watch(name, (frame) => frames.push(frame));
  await expect.poll(() => frames.length, SOON).toBeGreaterThan(3);
  expect(frames.at(-1)).toMatchObject({ width: 1280, height: 720 });
  stop();
  const { length } = frames;
  await call('wait_for', { time: 0.4 });
  expect(frames).toHaveLength(length);
});

test('a host is decided as a write is, with its whole URL', async () => {
  const open = createEngine(resolveSettings({ consolePort: 0 }));
  const own = await serveConsole(open);
  onTestFinished(() => open.close().then(own.close));
  const agent = open.openSession();
  const url = `${shop.origin}/?note=${'x'.repeat(300)}-end`;
  const { approval } = await agent.call({ action: 'navigate', url });
  const headers = { authorization: `Bearer ${own.link.split('#token=')[1]}` };
  const waiting = await (await fetch(`${own.url}api/approvals`, { headers })).json();
  expect(waiting).toMatchObject([{ id: approval, kind: 'host', url }]);
  await page.goto(own.link);
  await sees(`Allow ${shop.origin}?`);
  await sees(`GET ${url}`);
  await picture('host');
  await press('Approve');
  expect(await agent.call({ action: 'wait_for', approval })).toMatchObject({ ok: true, url });
  await page.goto('about:blank');
});
