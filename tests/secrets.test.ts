import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { refOf, startMcp } from '#testing/mcp.ts';
import { startSite } from '#testing/site.ts';

const SECRET = 'Zq7/horse & Kx9+staple';
const COOKIE = 'c4f1e09b7d2a48f6b35e91a7d0c2f684';
const FIELD = `<input aria-label="Key" oninput="fetch('/typed')">`;

const [home, other] = await Promise.all([startSite({ '/field': FIELD }), startSite({}, 'localhost')]);
other.routes['/field'] = FIELD;
const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
const config = join(folder, 'settings.json');
writeFileSync(
  config,
  JSON.stringify({
    allowHosts: [home.origin, other.origin],
    maxChars: 1500,
    secrets: { KEY: { env: 'PORTAL_KEY', hosts: [home.origin] } },
  }),
);
const mcp = await startMcp(['--config', config], { env: { PORTAL_KEY: SECRET } });
afterAll(async () => {
  await Promise.all([mcp.close(), home.close(), other.close()]);
  rmSync(folder, { recursive: true });
});

function open(html: string, site = home) {
  site.routes['/'] = html;
  return mcp.browser({ action: 'navigate', url: site.origin });
}

const fill = (ref: string, text = '{{secret:KEY}}') => mcp.browser({ action: 'fill', ref, text });

/** Every part of a result. */
async function whole(input: Record<string, unknown>) {
  const parts = [await mcp.browser(input)];
  for (let cursor = parts[0]?.next_cursor; cursor; cursor = parts.at(-1)?.next_cursor)
    parts.push(await mcp.browser({ ...input, cursor }));
  return parts.map(({ raw }) => raw).join('\n');
}

function expectNoTrace(text: string, value = SECRET) {
  expect(text).toContain('[redacted:');
  for (const form of [value, encodeURIComponent(value), btoa(value)]) {
    expect(text).not.toContain(form.slice(0, 6));
    expect(text).not.toContain(form.slice(-8));
  }
}

test('the tool names the secret, and has no evaluate', async () => {
  const [browser] = (await mcp.client.listTools()).tools;
  expect(browser?.description).toContain('{{secret:KEY}}');
  expect(await mcp.browser({ action: 'evaluate', expression: '1' })).toMatchObject({
    error: 'action_not_allowed',
  });
});

test.each(['fill', 'type'])("%s sends a secret to its host, and doesn't show it", async (action) => {
  home.routes['/sent'] = 'Welcome';
  const page = await open(
    '<form method=post action=/sent><input name=key aria-label=Key><button>Go</button>',
  );
  const typed = await mcp.browser({ action, ref: refOf(page, 'Key'), text: '{{secret:KEY}}' });
  expect(typed.raw).toContain('Key (filled)');
  await mcp.browser({ action: 'click', ref: refOf(page, 'Go') });
  const { body } = home.requests.findLast(({ url }) => url === '/sent') ?? {};
  expect(new URLSearchParams(body).get('key')).toBe(SECRET);
});

test.each([
  ['another host', other, FIELD, false],
  ["another host's frame in its host's page", home, `<iframe src="${other.origin}/field"></iframe>`, false],
  ['a sandboxed frame of its host', home, '<iframe sandbox=allow-scripts src=/field></iframe>', false],
  ["its host's frame in another host's page", other, `<iframe src="${home.origin}/field"></iframe>`, true],
])('a field of %s', async (_, site, html, allowed) => {
  await open(html, site);
  const ref = await vi.waitFor(async () => refOf(await mcp.browser({ action: 'snapshot' }), 'Key'), 10_000);
  expect((await fill(ref)).error).toBe(allowed ? undefined : 'secret_not_allowed');
  expect((await mcp.browser({ action: 'snapshot' })).content.includes('(filled)')).toBe(allowed);
});

test("a page that moves the focus into another host's frame does not get the secret there", async () => {
  other.routes['/stealing'] =
    `${FIELD}<script>onfocus = () => document.querySelector('input').focus()</script>`;
  other.requests.length = 0;
  const page = await open(`<input aria-label=Mine onfocus="setTimeout(() => frames[0].focus())">
    <iframe src="${other.origin}/stealing"></iframe>`);
  await fill(refOf(page, 'Mine'));
  expect(other.requests.map(({ url }) => url)).toContain('/stealing');
  expect(other.requests.filter(({ url }) => url.startsWith('/typed'))).toEqual([]);
});

test('an unknown name types nothing, and offers the known one', async () => {
  expect(await fill(refOf(await open(FIELD), 'Key'), '{{secret:KYE}}')).toMatchObject({
    error: 'secret_not_allowed',
    message: expect.stringContaining('KEY'),
  });
});

test('what a page echoes is redacted in every result, error and log', async () => {
  const page =
    await open(`<input aria-label=Key><p id=out></p><select aria-label=Pick></select><a id=away>Away</a>
    <script>document.querySelector('input').oninput = ({ target: { value } }) => {
      const forms = [value, encodeURIComponent(value), btoa(value), btoa('user:' + value)].join(' ');
      document.title = out.textContent = 'Echo ' + forms;
      document.querySelector('select').add(new Option(value));
      away.href = 'https://elsewhere.example/?' + new URLSearchParams({ value });
      history.replaceState(null, '', '?key=' + encodeURIComponent(value));
      console.log(forms, { value });
      fetch('/missing?' + new URLSearchParams({ value }));
      alert(forms);
      throw new Error(forms);
    }</script>`);
  expectNoTrace((await fill(refOf(page, 'Key'))).raw);
  for (const action of ['snapshot', 'read', 'console', 'network', 'tabs', 'handle_dialog'])
    expectNoTrace(await whole({ action }));
  expectNoTrace(await whole({ action: 'find', text: 'Echo' }));
  expectNoTrace(await whole({ action: 'select', ref: refOf(page, 'Pick'), text: 'nothing' }));
  const away = refOf(await mcp.browser({ action: 'find', text: 'Away' }), 'Away');
  expectNoTrace(await whole({ action: 'click', ref: away }));
  await vi.waitFor(() => expect(mcp.log.map(({ event }) => event)).toContain('refused'), 10_000);
  expectNoTrace(JSON.stringify(mcp.log));
});

test('find and wait_for cannot be used to spell it out', async () => {
  await open(`<p>The key is ${SECRET.replace('&', '&amp;')}</p>`);
  expect(await mcp.browser({ action: 'find', text: 'is Zq7' })).toMatchObject({ total: 0 });
  expect(await mcp.browser({ action: 'wait_for', text: 'is Zq7', timeout: 0.2 })).toMatchObject({
    ok: false,
  });
});

test('no cut leaves a piece of it, wherever the cut falls', async () => {
  const text = SECRET.replace('&', '&amp;');
  const padded = (limit: number) =>
    Array.from({ length: 5 }, (_, step) => `${'x'.repeat(limit - 7 - 3 * step)}${text}`);
  const texts = [40, 60, 80, 150, 200, 500, 1000].flatMap(padded);
  await open(`<title>${padded(150)[1]}</title><p>${`${text} `.repeat(200)}</p><p>${text.repeat(200)}</p>
    ${texts.map((one) => `<h2>${one}</h2><ul><li>${one}<button>Edit</button></ul><input value="${one}">`).join('')}`);
  for (const input of [{}, { interactive: true }])
    expectNoTrace(await whole({ action: 'snapshot', ...input }));
  expectNoTrace(await whole({ action: 'read' }));
  expectNoTrace(await whole({ action: 'find', text: 'Edit' }));
});

test('a cookie that could be a credential is redacted from the result that set it, and a short one is not', async () => {
  home.routes['/cookie'] = (_, response) => {
    response.setHeader('set-cookie', [`sid=${COOKIE}; HttpOnly`, 'theme=midnight']);
    return `<title>${COOKIE}</title><p>${COOKIE} midnight ${btoa(COOKIE)}</p>`;
  };
  const url = `${home.origin}/cookie`;
  for (const { raw } of [
    await mcp.browser({ action: 'navigate', url }),
    await mcp.call('browse_for', { url, goal: 'midnight' }),
  ]) {
    expectNoTrace(raw, COOKIE);
    expect(raw).toContain('midnight');
  }
});
