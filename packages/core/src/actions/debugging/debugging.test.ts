import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { afterAll, describe, expect, test } from 'vitest';
import { auditLines } from '#testing/audit.ts';
import { linesOf, useBrowser } from '#testing/browser.ts';
import type { Route } from '#testing/site.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
afterAll(() => rmSync(folder, { recursive: true }));
const auditLog = join(folder, 'audit.jsonl');
const rules = ['deny * *://*/forbidden*'];
const browser = useBrowser({ dev: true, allowEvaluate: false, auditLog, rules, outputDir: folder });
const { call, open, value } = browser;

const file =
  (type: string, body: string | Buffer, status = 200, headers = {}): Route =>
  (_, response) =>
    void response.writeHead(status, { 'content-type': type, ...headers }).end(body);
const script = (code: string) => file('text/javascript', code);
const idOf = async (text: string) => (await call('network', { text })).requests[0].id;
const exchange = async (text: string) => linesOf(await call('network', { id: await idOf(text) })).join('\n');
const sizeOf = ({ data }: { data: string }) =>
  [16, 20].map((at) => Buffer.from(data, 'base64').readUInt32BE(at));

describe('uncaught errors', () => {
  const source =
    'type Cart = { items?: string[] };\n\nfunction total(cart: Cart) {\n  return cart.items.length;\n}\nbuy.onclick = () => total({});';
  const compiled = (sourcemap: 'inline' | 'external') =>
    transformSync(source, { loader: 'ts', sourcefile: 'src/cart.ts', minifyWhitespace: true, sourcemap });
  const fault = {
    message: expect.stringMatching(/^TypeError: Cannot read .*'length'\)$/),
    at: '/src/cart.ts:4:21',
  };
  const page = '<button id=buy>Buy</button><script src=/cart.js></script>';
  const mapped = (url: string) => ({
    '/cart.js': script(`${compiled('external').code}//# sourceMappingURL=${url}`),
    [url]: file('application/json', compiled('external').map),
  });

  test('come once with the action that met them, at their place in the source', async () => {
    for (const routes of [{ '/cart.js': script(compiled('inline').code) }, mapped('/cart.js.map')]) {
      await open(page, routes);
      expect(await call('click', { target: 'Buy' })).toMatchObject({
        page_errors: [fault],
        content_trusted: false,
      });
      const { messages, page_errors } = await call('console');
      expect(page_errors).toBeUndefined();
      expect(messages[0].text).toContain(
        'at total (/src/cart.ts:4:21)\n  at buy.onclick (/src/cart.ts:6:21)',
      );
      expect((await call('network')).total).toBe(1);
    }
  });

  test('are placed in code that a bundler evaluates', async () => {
    const code = `${compiled('inline').code}\n//# sourceURL=webpack-internal:///./cart.ts`;
    await open(page, { '/cart.js': script(`eval(${JSON.stringify(code)})`) });
    expect((await call('click', { target: 'Buy' })).page_errors[0].at).toMatch(/src\/cart\.ts:4:21$/);
  });

  test('come from workers too', async () => {
    await open(`<button onclick="new Worker('/worker.js').onerror = () => this.remove()">Start</button>`, {
      '/worker.js': script('console.log({ a: [1] });\nnull.x'),
    });
    const results = [
      await call('click', { target: 'Start' }),
      await call('wait_for', { text_gone: 'Start' }),
    ];
    results.push(await call('console'));
    expect(results.flatMap(({ page_errors = [] }) => page_errors)).toMatchObject([{ at: '/worker.js:2:6' }]);
    expect(results[2].messages.map(({ type }) => type)).toEqual(['log', 'error']);
  });

  test('keep the served place when a rule denies the map', async () => {
    await open(page, mapped('/forbidden.map'));
    expect((await call('click', { target: 'Buy' })).page_errors[0].at).toMatch(/^\/cart\.js:1:\d+$/);
    expect(browser.site.requests.map(({ url }) => url)).not.toContain('/forbidden.map');
  });

  test('are at most five different ones, of whatever was thrown', async () => {
    const { page_errors, page_errors_not_listed } = await open(
      `<script>throw 'text'</script><script>}</script><script>throw { code: 7 }</script><script>
      for (let n = 0; n < 50; n++) setTimeout(() => { throw new Error('No. ' + (n % 5)) })</script>`,
    );
    expect(page_errors.map(({ message }) => message)).toEqual(
      expect.arrayContaining(['text', "SyntaxError: Unexpected token '}'", '{code: 7}']),
    );
    expect(page_errors[0].at).toMatch(/^\/page-\d+:1:\d+$/);
    expect([page_errors.length, page_errors_not_listed]).toEqual([5, 3]);
  });
});

test('console formats as a browser does, and starts anew with each page', async () => {
  await open('<script>console.log("earlier")</script>');
  await open(
    `<script>const loop = { get never() { console.log('read') } }; loop.self = loop;
    console.log('%c%s has %d', 'color: red', 'Ann', 3.5, { cart: { items: [{ sku: 'a' }] } }, new Map([[1, new Set([2])]]));
    console.warn(loop, new Proxy({ a: [1] }, {}), new (class User { id = 1 })())
    import('/bad.js').catch(() => {})</script>`,
    { '/bad.js': file('text/plain', '', 500) },
  );
  expect(await call('console')).toMatchObject({
    messages: [
      { type: 'log', text: "Ann has 3 {cart: {items: [{sku: 'a'}]}} Map {1 => Set {2}}" },
      { type: 'warning', text: '{never: (…), self: [Circular]} {a: [1]} User {id: 1}' },
      { type: 'error', text: `Failed to load ${browser.site.origin}/bad.js: status 500` },
    ],
    total: 3,
  });
  expect((await call('console', { text: 'EARLIER' })).messages).toEqual([]);
  expect((await call('console', { text: 'EARLIER', all: true })).messages).toEqual([
    { type: 'log', text: 'earlier' },
  ]);
});

describe('network', () => {
  test('lists the assets that failed, and gives their cause with the page', async () => {
    const page = await open('<img src=/gone.png><img src=/fallback.png><script src=/fine.js></script>', {
      '/fallback.png': '<p>The application',
      '/fine.js': script(''),
    });
    const failed = [
      expect.objectContaining({ url: `${browser.site.origin}/gone.png`, status: 404 }),
      expect.objectContaining({
        url: `${browser.site.origin}/fallback.png`,
        error: expect.stringContaining('HTML'),
      }),
    ];
    expect(page.failed_requests).toEqual(expect.arrayContaining(failed));
    expect(await call('network')).toMatchObject({ requests: expect.arrayContaining(failed), total: 3 });
  });

  test('gives headers and bodies without their credentials, also after the page has gone', async () => {
    const key = 'sk7Hq2Lm9Zx4Vb8N';
    await open(
      `<button onclick="fetch('/users', { method: 'POST', body: JSON.stringify({ name: 'Ann', password: 'hunter' }),
        headers: { authorization: 'Bearer ${key}', 'content-type': 'application/json' } }).then((r) => r.text())">Save</button>`,
      {
        '/users': file('application/json', `{"errors":{"password":"is too short"},"echo":"${key}"}`, 422, {
          'set-cookie': 'sid=abc; Path=/users',
        }),
      },
    );
    await call('click', { target: 'Save' });
    const id = await idOf('/users 422');
    await open('<p>Next');
    const result = await call('network', { id: String(id) });
    expect(result.content_trusted).toBe(false);
    expect(linesOf(result)).toEqual(
      expect.arrayContaining([
        `POST ${browser.site.origin}/users`,
        'authorization: Bearer [redacted:credentials]',
        '{"name":"Ann","password":"[redacted:credentials]"}',
        '422 Unprocessable Entity',
        'set-cookie: sid=[redacted:credentials]; Path=/users',
        '{"errors":{"password":"is too short"},"echo":"[redacted:credentials]"}',
      ]),
    );
    expect(await call('network', { id: 99_999 })).toMatchObject({ error: 'invalid_input' });
  });

  test('saves a binary body, gives an unread one, and says of a dropped one why', async () => {
    const bytes = Buffer.from([137, 80, 0, 255]);
    await open('<p>Bodies', {
      '/picture': file('image/png', bytes),
      '/unread': file('text/plain', 'Nobody reads this'),
      '/huge': file('text/plain', 'x'.repeat(2_100_000)),
      '/large': file('text/plain', 'x'.repeat(1_900_000)),
    });
    await value(
      "(async () => { fetch('/unread'); for (const url of ['/picture', '/huge']) await (await fetch(url)).arrayBuffer() })()",
    );
    expect(readFileSync((await call('network', { id: await idOf('/picture') })).path)).toEqual(bytes);
    expect(await exchange('/unread')).toContain('Nobody reads this');
    expect(await exchange('/huge')).toContain('dropped, since it is over 2 MB');
    await value("(async () => { for (let n = 0; n < 11; n++) await (await fetch('/large')).text() })()");
    expect(await exchange('/picture')).toContain('dropped, since a session keeps only its last 20 MB');
  });
});

test('inspect gives each style with the rule that set it, and what covers or clips the element', async () => {
  await open(
    `<link rel=stylesheet href=/app.css><main><button id=pay class=big style="margin-top: 3px">Pay</button></main><div class=veil></div>`,
    {
      '/app.css': file(
        'text/css',
        `:root { --ink: #eee }\nmain { width: 50px; overflow: hidden; font-style: italic }\n#pay { color: red; padding: 1px }
@media (min-width: 100px) { .big { color: var(--ink) !important; padding-left: 9px; inline-size: 200px; background: white } }
.veil { position: fixed; inset: 0; z-index: 9 }`,
      ),
    },
  );
  expect((await call('click', { target: 'Pay' })).message).toContain('covered by a <div class="veil">');
  const lines = linesOf(await call('inspect', { target: 'Pay' }));
  expect(lines).toEqual(
    expect.arrayContaining([
      '<button id="pay" class="big" style="margin-top: 3px">',
      'color: var(--ink) !important → rgb(238, 238, 238); background: white; inline-size: 200px (@media (min-width: 100px) .big, /app.css:4)',
      'padding: 1px (#pay, /app.css:3)',
      '--ink: #eee (inherited from :root, /app.css:1)',
      'margin-top: 3px (the style attribute)',
      'Its text is rgb(238, 238, 238) on rgb(255, 255, 255), a contrast of only 1.2 to 1.',
      'Covered by <div class="veil">, 1280×720 at 0,0',
      '  position: fixed; z-index: 9 (.veil, /app.css:5)',
      expect.stringMatching(/^Clipped by <main>/),
    ]),
  );
  expect(
    linesOf(await call('inspect', { target: 'Pay', text: 'width, paddingLeft colour opacity' })).slice(2, 6),
  ).toEqual([
    'inline-size: 200px (@media (min-width: 100px) .big, /app.css:4)',
    'padding: 1px (#pay, /app.css:3)',
    'colour (no CSS property)',
    'opacity: 1 (set by no rule)',
  ]);
});

test('emulate lasts through pictures, navigations and new tabs, until it is called with nothing', async () => {
  const state = () =>
    value(`[document.documentElement.clientWidth, devicePixelRatio, /iPhone/.test(navigator.userAgent), navigator.maxTouchPoints > 0,
      matchMedia('(prefers-color-scheme: dark)').matches, navigator.onLine].join()`);
  const { url } = await open(
    `<meta name=viewport content="width=device-width"><div class=wide style="width: 600px; height: 2000px; text-align: right">
    <button onclick="this.textContent = 'Pressed'">Far</button></div>`,
  );
  const normal = await state();
  expect(await call('emulate', { device: 'iphone 15' })).toMatchObject({
    device: 'iPhone 15',
    note: expect.stringMatching(/608 px wide, in a window of 393 px. \[e\d+\] <div class="wide">/),
  });
  await call('emulate', { color_scheme: 'Dark' });
  expect((await call('click', { target: 'Far' })).content).toContain('Pressed');
  expect(sizeOf((await call('screenshot')).images[0])[0]).toBe(608);
  expect(sizeOf((await call('screenshot', { full_page: true })).images[0])).toEqual([608, 2000]);
  const phone = '393,3,true,true,true,true';
  expect(await state()).toBe(phone);
  browser.other.routes['/'] = '<meta name=viewport content="width=device-width">';
  await call('navigate', { url: browser.other.origin });
  expect(await state()).toBe(phone);
  await call('emulate', { offline: true });
  expect(await value("fetch('/').catch(String)")).toContain('Failed to fetch');
  expect((await call('new_tab', { url })).message).toContain('offline');
  await call('emulate', { offline: false });
  await call('navigate', { url });
  expect(await state()).toBe(phone);
  await call('emulate');
  expect(await state()).toBe(normal);
  await call('close_tab');
  await call('navigate', { url });
  expect(await state()).toBe(normal);
  expect((await call('emulate', { device: 'iPhon 15' })).message).toContain('Did you mean iPhone 15?');
});

describe('mock', () => {
  const get = (url: string, init = {}) =>
    value(
      `fetch('${url}', ${JSON.stringify(init)}).then(async (r) => r.status + ' ' + await r.text(), () => 'failed')`,
    );

  test('answers in every tab, sends nothing, and says so in the result and the log', async () => {
    const { url } = await open(`<button onclick="fetch('/api/save?v=1', { method: 'POST' })">Save</button>`);
    await call('mock', { url: '/api/save', status: 201 });
    await call('new_tab', { url });
    const saved = { method: 'POST', url: `${browser.site.origin}/api/save?v=1` };
    expect(await call('click', { target: 'Save' })).toMatchObject({
      ok: true,
      mocked_requests: [{ ...saved, status: 201 }],
    });
    await call('mock', { url: '/api/save', status: 500, text: '{"error":"full"}' });
    expect(await call('click', { target: 'Save' })).toMatchObject({
      error: 'write_failed',
      message: expect.stringMatching(/was mocked, so nothing was sent.*500.*"full"/),
    });
    expect((await call('network', { text: 'save' })).requests).toMatchObject([
      { mocked: true },
      { mocked: true },
    ]);
    await call('mock', { url: '**/api/list', text: '[1]' });
    expect(await get(`${browser.other.origin}/api/list`, { method: 'PUT', headers: { 'x-a': 'b' } })).toBe(
      '200 [1]',
    );
    expect(await get('/v2/api/list')).toBe('200 [1]');
    expect(
      [...browser.site.requests, ...browser.other.requests].filter(({ url }) => url.includes('api')),
    ).toEqual([]);
    const logged = auditLines(auditLog, 'request').filter(({ url }) => url.includes('/api/'));
    expect(logged.map(({ method, mocked }) => `${method} ${mocked}`)).toEqual(
      ['POST', 'POST', 'OPTIONS', 'PUT', 'GET'].map((method) => `${method} true`),
    );
    expect(await call('mock')).toMatchObject({ mocks: [] });
    expect(await get('/api/list')).toBe('404 Not found');
  });

  test('opens no way round a rule or the allowlist', async () => {
    await open('<p>Mocks');
    await call('mock', { url: '*', text: 'mocked' });
    expect(await get('/anything')).toBe('200 mocked');
    expect((await call('evaluate', { expression: "fetch('/forbidden')" })).error).toBe('rule_denied');
    expect(await get('https://unlisted.example/')).toBe('failed');
    expect((await call('navigate', { url: 'https://unlisted.example/' })).error).toBe('host_not_allowed');
    await call('mock');
    expect(await call('mock', { text: 'x' })).toMatchObject({ error: 'invalid_input' });
  });
});
