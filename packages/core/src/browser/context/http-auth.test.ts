import { createHash } from 'node:crypto';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { type Route, startSite } from '#testing/site.ts';
import { resolveSettings } from '../../config/settings.ts';
import { createEngine } from '../../engine/engine.ts';
import { createGoalTools } from '../../goal/tools.ts';

const PASSWORD = 'pä:ss word';
const md5 = (...parts: unknown[]) => createHash('md5').update(parts.join(':')).digest('hex');
/** The path of each request that came with a password. */
let tried: string[] = [];

function locked(html: string, user = 'ann'): Route {
  return ({ headers: { authorization }, socket, url }, response) => {
    if (authorization) tried.push(`${socket.localPort}${url}`);
    if (authorization === `Basic ${Buffer.from(`${user}:${PASSWORD}`).toString('base64')}`)
      return html.replace('HEADER', authorization);
    response.writeHead(401, { 'www-authenticate': 'Basic realm="Staging"', 'content-type': 'text/html' });
    return void response.end('<title>Locked</title>');
  };
}

const digest: Route = ({ headers: { authorization = '' }, method }, response) => {
  const field = (name: string) => new RegExp(`\\b${name}="?([^",]+)`).exec(authorization)?.[1];
  const proof = md5(
    md5('ann', 'Files', PASSWORD),
    'n0nce',
    field('nc'),
    field('cnonce'),
    'auth',
    md5(method, field('uri')),
  );
  if (field('response') === proof) return '<title>Files</title>';
  response.writeHead(401, { 'www-authenticate': 'Digest realm="Files", nonce="n0nce", qop="auth"' }).end();
};

const elsewhere = await startSite({ '*': locked('Elsewhere') });
const wrong = await startSite({ '*': locked('Never', 'bo') });
const staging = await startSite({
  '/in/': locked('<title>Staging</title><p>HEADER</p><script src="/script.js"></script>'),
  '/script.js': locked('document.title += " with script"'),
  '/digest': digest,
  '/admin': locked('Never', 'root'),
  '/away': (_, response) => response.writeHead(302, { location: elsewhere.origin }).end(),
  '/pictures': [wrong, elsewhere]
    .flatMap(({ origin }) => [1, 2, 3, 4].map((n) => `<img src="${origin}/${n}">`))
    .join(''),
  '/docs/': locked('<title>Docs</title><a href="/docs/a">Alpha</a> <a href="/docs/b">Beta</a>'),
  '/docs/a': locked('<title>Alpha</title><p>Nothing here.'),
  '/docs/b': locked('<title>Beta</title><p>The ferry to the island leaves at nine.'),
});

vi.stubEnv('STAGING_PASSWORD', PASSWORD);
const settings = resolveSettings({
  allowHosts: [staging.origin, elsewhere.origin, wrong.origin],
  httpAuth: [{ hosts: [staging.origin, wrong.origin], username: 'ann', env: 'STAGING_PASSWORD' }],
});
const engine = createEngine(settings);
afterAll(() => Promise.all([engine, staging, elsewhere, wrong].map((part) => part.close())));
beforeEach(() => {
  tried = [];
});

function open(readOnly = false) {
  const session = engine.openSession({ readOnly });
  onTestFinished(session.close);
  return (url: string) => session.call({ action: 'navigate', url });
}
const triedAt = ({ origin }: { origin: string }) =>
  tried.filter((at) => at.startsWith(`${new URL(origin).port}/`));

test.each([false, true])(
  'Basic and Digest are answered, and the password never shows (read-only: %s)',
  async (readOnly) => {
    const go = open(readOnly);
    const page = await go(`${staging.origin}/in/`);
    expect(page).toMatchObject({ ok: true, title: 'Staging with script' });
    expect(page.content).toContain('Basic [redacted:password]');
    expect(await go(`${staging.origin}/digest`)).toMatchObject({ ok: true, title: 'Files' });
  },
);

test('another host gets no password, after a redirect or by itself', async () => {
  const go = open();
  await go(`${staging.origin}/in/`);
  for (const url of [`${staging.origin}/away`, elsewhere.origin])
    expect(await go(url)).toMatchObject({ title: 'Locked', status: 401 });
  expect(triedAt(elsewhere)).toEqual([]);
});

test('a wrong password is sent once, however many requests ask, and each visit says so', async () => {
  const go = open();
  await go(`${staging.origin}/pictures`);
  for (const path of ['/', '/again#part']) {
    expect(await go(wrong.origin + path)).toMatchObject({
      error: 'login_required',
      message: expect.stringMatching(/refused the password of ann.*httpAuth/),
      http_status: 401,
    });
  }
  expect(tried).toHaveLength(1);
  expect(triedAt(wrong)).toHaveLength(1);
});

test('a page that the user may not see does not lock the others', async () => {
  const go = open();
  await go(`${staging.origin}/in/`);
  expect(await go(`${staging.origin}/admin`)).toMatchObject({ error: 'login_required' });
  expect(await go(`${staging.origin}/in/`)).toMatchObject({ ok: true, title: 'Staging with script' });
});

test('a goal gives the password to a link only if follow names it', async () => {
  const browse = async (on: typeof engine) => {
    tried = [];
    const [tool] = createGoalTools(on);
    return tool?.handler({ url: `${staging.origin}/docs/`, goal: 'When does the ferry leave?' });
  };
  expect((await browse(engine))?.skipped).toContainEqual({
    url: `${staging.origin}/docs/b`,
    error: 'not_followed',
  });
  expect(tried.filter((path) => /docs\/./.test(path))).toEqual([]);

  const following = createEngine({ ...settings, follow: [`${staging.origin}/docs/*`] });
  onTestFinished(following.close);
  expect((await browse(following))?.findings).toContain('leaves at nine');
});
