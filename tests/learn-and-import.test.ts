import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { startMcp } from '#testing/mcp.ts';
import { startPortal, testFolder } from '#testing/portal.ts';
import { useShell } from '#testing/shell.ts';
import { type Route, startSite } from '#testing/site.ts';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';

const shell = useShell();
const tabwarden = (args: string[], env = {}) => shell.with({ env }).run(...args);

async function site(name: string, routes: Record<string, Route>) {
  const started = await startSite(routes, `${name}.localhost`);
  onTestFinished(started.close);
  return started;
}

test('learn separates pages from parts, marks what it leaves out, and the site works under its file', async () => {
  const empty: Route = (_, response) => response.writeHead(204).end();
  const [app, cdn, frames, late, live, beacons, pixels, dead] = await Promise.all([
    site('app', {}),
    site('cdn', { '*': "document.title = 'Working'" }),
    site('frames', { '*': 'A widget' }),
    site('late', { '*': 'A picture' }),
    site('live', {}),
    site('beacons', { '*': empty }),
    site('pixels', { '*': empty }),
    site('dead', { '*': ({ socket }) => socket.destroy() }),
  ]);
  const entry = await site('entry', {
    '/': (_, response) => response.writeHead(302, { location: app.origin }).end(),
  });
  new WebSocketServer({ server: live.server }).on('connection', (socket) => socket.close());
  app.routes['/'] = `<script src="${cdn.origin}/app.js"></script><iframe src="${frames.origin}"></iframe>
    <img src="${pixels.origin}/p?user=1"><img src="${dead.origin}/a.png"><a href="http://linked.localhost:9/">Link</a>
    <script>alert('Welcome'); navigator.sendBeacon('${beacons.origin}/b', 'x'); new WebSocket('${live.origin.replace('http', 'ws')}')</script>
    <div style="height:9000px"></div><img loading="lazy" src="${late.origin}/a.png">`;

  const { status, stdout, stderr } = await tabwarden(['learn', entry.origin, '--headless']);
  expect([status, JSON.parse(stdout)]).toEqual([
    0,
    {
      allowHosts: [app.origin, entry.origin],
      allowResourceHosts: [cdn.origin, frames.origin, late.origin, live.origin],
    },
  ]);
  expect(stderr.trim().split('\n')).toEqual([
    `Left out ${beacons.origin}: It only got beacons or tracking pixels.`,
    `Left out ${dead.origin}: It never answered.`,
    `Left out ${pixels.origin}: It only got beacons or tracking pixels.`,
  ]);

  const config = join(testFolder(), 'learned.json');
  writeFileSync(config, stdout);
  const mcp = await startMcp(['--config', config]);
  onTestFinished(mcp.close);
  expect(await mcp.browser({ action: 'navigate', url: entry.origin })).toMatchObject({ title: 'Working' });
  expect(await mcp.browser({ action: 'navigate', url: cdn.origin })).toMatchObject({ ok: false });
});

test("import copies one host's login from a running browser into an encrypted profile, and leaves that browser alone", async () => {
  const [portal, other] = await Promise.all([startPortal(), startPortal('localhost')]);
  const [theirs, profile] = [testFolder(), testFolder()];
  const context = await chromium.launchPersistentContext(theirs, {
    executablePath: await findBrowser(),
    args: [
      '--remote-debugging-port=0',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  });
  onTestFinished(async () => void (await Promise.all([context.close(), portal.close(), other.close()])));
  const page = await context.newPage();
  for (const { origin } of [portal, other]) {
    await page.goto(`${origin}/in?ann`, { waitUntil: 'commit' });
    await page.waitForURL(`${origin}/`);
  }
  const [port] = readFileSync(join(theirs, 'DevToolsActivePort'), 'utf8').split('\n');

  const env = { TABWARDEN_PROFILE_KEY: 'a key for this test' };
  const flags = ['--profile', profile, '--allow-host', portal.origin];
  expect(await tabwarden(['import', `http://127.0.0.1:${port}`, ...flags], env)).toEqual({
    status: 0,
    stdout: `Took 127.0.0.1: 1 cookie, 1 localStorage item\nLeft localhost: 1 cookie (not allowed)\nSaved in ${profile}.\n`,
    stderr: '',
  });
  expect(await page.title()).toBe('ann/ann');

  const mcp = await startMcp([...flags, '--allow-host', other.origin], { env });
  onTestFinished(mcp.close);
  expect((await mcp.browser({ action: 'navigate', url: portal.origin })).title).toBe('ann/ann');
  expect((await mcp.browser({ action: 'navigate', url: other.origin })).title).toBe('nobody/nobody');
  expect(readFileSync(join(profile, 'tabwarden-logins.json'), 'utf8')).not.toContain('"sid"');
});

test('import exits with 2 without a host or a profile, and with 1 for a file that is missing', async () => {
  const [profile, host] = [
    ['--profile', testFolder()],
    ['--allow-host', 'a.example'],
  ];
  const runs = await Promise.all(
    [profile, host, [...profile, ...host]].map((flags) => tabwarden(['import', 'none.txt', ...flags])),
  );
  expect(runs).toMatchObject([
    { status: 2, stderr: expect.stringContaining('--allow-host') },
    { status: 2, stderr: expect.stringContaining('--profile') },
    { status: 1, stderr: expect.stringContaining('it does not exist') },
  ]);
});
