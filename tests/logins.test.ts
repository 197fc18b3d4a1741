import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Mcp, startMcp } from '#testing/mcp.ts';
import { startPortal, testFolder } from '#testing/portal.ts';
import { startSite } from '#testing/site.ts';

const CLI = fileURLToPath(new URL('../apps/cli/dist/main.js', import.meta.url));
const SOON = { timeout: 30_000 };
const portal = await startPortal();
afterAll(portal.close);

const go = (mcp: Mcp, path = '/') => mcp.browser({ action: 'navigate', url: portal.origin + path });
const fileOf = (profile: string) => join(profile, 'tabwarden-logins.json');
const saved = (profile: string) => (existsSync(fileOf(profile)) ? readFileSync(fileOf(profile), 'utf8') : '');

async function serve(profile: string) {
  const mcp = await startMcp(['--allow-host', portal.origin, '--profile', profile]);
  onTestFinished(mcp.close);
  return mcp;
}

test('a login between calls survives SIGKILL one second later, and the next server takes the profile over', async () => {
  const profile = testFolder();
  const first = await serve(profile);
  const stream = new Promise<ServerResponse>((resolve) => {
    portal.routes['/go'] = (_, response) => resolve(response.setHeader('content-type', 'text/event-stream'));
  });
  await go(first, '/later?ann');
  portal.requests.length = 0;
  (await stream).end('data: now\n\n');
  await vi.waitFor(() => expect(portal.requests.map(({ url }) => url)).toContain('/'), SOON);
  await delay(1000);
  process.kill(first.pid, 'SIGKILL');
  await expect(first.client.ping()).rejects.toThrow();

  const next = await serve(profile);
  const page = await go(next);
  expect(page.title).toBe('ann/ann');
  expect(page).not.toHaveProperty('profile_in_use');
  expect(await next.call('browse_for', { url: portal.origin, goal: 'Portal' })).toMatchObject({
    title: 'ann/ann',
  });
});

test('a second server starts from the saved logins, says so once, and saves only after the first has ended', async () => {
  const profile = testFolder();
  const [first, second] = await Promise.all([serve(profile), serve(profile)]);
  await go(first, '/in?ann');
  await vi.waitFor(() => expect(saved(profile)).toMatch(/"sid".*"ann"/), SOON);
  const said = expect.stringContaining(`Process ${first.pid} is using the profile`);
  expect(await go(second)).toMatchObject({ title: 'ann/ann', profile_in_use: said });
  expect(await go(second, '/in?bo')).not.toHaveProperty('profile_in_use');
  await second.browser({ action: 'close' });
  expect((await go(second)).title).toBe('bo/bo');
  expect(second.log.filter(({ event }) => event === 'profile_in_use')).toMatchObject([{ message: said }]);
  expect(saved(profile)).not.toContain('"bo"');
  await first.close();
  await vi.waitFor(() => expect(saved(profile)).toContain('"bo"'), SOON);
});

test('a write that the disk cuts short is reported, and the saved logins stay', {
  tags: ['util-linux'],
}, async () => {
  const profile = testFolder();
  const mcp = await serve(profile);
  await go(mcp, '/in?ann');
  await vi.waitFor(() => expect(saved(profile)).toMatch(/"sid".*"ann"/), SOON);
  const before = saved(profile);
  // The browser is running already, so the limit is the server's alone.
  execFileSync('prlimit', [`--pid=${mcp.pid}`, '--fsize=2000']);
  portal.routes['/big'] = `<p>Big</p><script>localStorage.big = 'x'.repeat(50000)</script>`;
  const results = [await go(mcp, '/big')];
  await vi.waitFor(() => expect(mcp.log.map(({ event }) => event)).toContain('logins_not_saved'), SOON);
  results.push(await mcp.browser({ action: 'screenshot' }));
  expect(results[1]).toMatchObject({ error: 'storage_failed', message: expect.stringContaining('EFBIG') });
  expect(results.flatMap((result) => result.logins_not_saved ?? [])).toEqual([
    expect.stringContaining('EFBIG'),
  ]);
  expect((await go(mcp)).title).toBe('ann/ann');
  await mcp.close();
  expect(saved(profile)).toBe(before);
  expect(readdirSync(profile)).toEqual(['tabwarden-logins.json']);
});

describe('tabwarden login', { tags: ['xvfb'] }, () => {
  let env: NodeJS.ProcessEnv;
  beforeAll(async () => {
    // Without -noreset, the screen restarts each time xdotool leaves it, and turns away a browser that is starting.
    const flags = ['-displayfd', '3', '-noreset', '-nolisten', 'tcp', '-screen', '0', '1280x800x24'];
    const screen = spawn('Xvfb', flags, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
    const [display] = await once(screen.stdio[3] as Readable, 'data');
    env = { ...process.env, DISPLAY: `:${Number(display)}`, WAYLAND_DISPLAY: undefined };
    return () => screen.kill();
  });
  const xdotool = (...args: string[]) => execFileSync('xdotool', args, { env, encoding: 'utf8' });

  function login(url: string, profile: string, flags = ['--allow-host', portal.origin]) {
    const child = spawn(process.execPath, [CLI, 'login', url, '--profile', profile, '--json', ...flags], {
      env,
    });
    onTestFinished(() => void child.kill());
    const ended = Promise.all([once(child, 'close'), child.stdout.toArray()]);
    return {
      child,
      result: ended.then(([[status], output]) => ({ status, ...JSON.parse(output.join('')) })),
    };
  }

  test("a person signs in through another host and closes the window; a running server's session gets the login", {
    tags: ['xdotool'],
  }, async () => {
    const sso = await startSite(
      {
        '/': '<title>Single sign-on</title><form action="/done"><input name="user" autofocus style="width:100%;height:95vh"></form>',
        '/done': ({ url = '' }, response) =>
          response.writeHead(302, { location: `${portal.origin}/in?${url.split('=')[1]}` }).end(),
      },
      'localhost',
    );
    onTestFinished(sso.close);
    portal.routes['/sso'] = (_, response) => response.writeHead(302, { location: sso.origin }).end();
    const profile = testFolder();
    const mcp = await serve(profile);
    expect(await go(mcp, '/sso')).toMatchObject({ error: 'host_not_allowed' });
    expect((await go(mcp, '/in?guest')).title).toBe('guest/guest');

    const { result } = login(`${portal.origin}/sso`, profile);
    const window = await Promise.race([
      vi.waitFor(() => xdotool('search', '--onlyvisible', '--name', 'Single sign-on').trim(), SOON),
      result.then((early) => expect.fail(`login ended with no window: ${JSON.stringify(early)}`)),
    ]);
    xdotool('windowfocus', '--sync', window, 'mousemove', '--window', window, '300', '400', 'click', '1');
    xdotool('type', 'ann\n');
    await vi.waitFor(() => expect(saved(profile)).toContain('"ann"'), SOON);
    xdotool('key', 'ctrl+w');
    expect(await result).toEqual({ status: 0, ok: true, profile, cookies: 1, origins: 1, changed: true });

    expect((await go(mcp)).title).toBe('ann/ann');
    await mcp.close();
    // With no allowlist, the sign-in passes through the same origin, and no other is open.
    const bound = await startMcp(['--profile', profile, '--allow-http', '--allow-private']);
    onTestFinished(bound.close);
    expect((await go(bound)).title).toBe('ann/ann');
    expect((await go(bound, '/sso')).title).toBe('Single sign-on');
    const elsewhere = sso.origin.replace('localhost', 'news.localhost');
    expect(await bound.browser({ action: 'navigate', url: elsewhere })).toMatchObject({
      error: 'host_not_allowed',
    });
  });

  test("the person's window, which Enter ends, does not announce automation, and the agent's does", async () => {
    portal.routes['/driver'] = '<script>location.replace("/in?" + navigator.webdriver)</script>';
    const profile = testFolder();
    const { child, result } = login(`${portal.origin}/driver`, profile);
    await vi.waitFor(() => expect(saved(profile)).toMatch(/"user","value":"false"/), SOON);
    child.stdin.write('\n');
    expect(await result).toMatchObject({ status: 0, cookies: 1, origins: 1 });
    expect((await go(await serve(profile), '/driver')).title).toBe('true/true');
  });

  test('learn opens a window, and prints the hosts when Enter ends it', async () => {
    const child = spawn(process.execPath, [CLI, 'learn', portal.origin], { env });
    onTestFinished(() => void child.kill());
    const output = child.stdout.toArray();
    child.stderr.on('data', (text) => String(text).includes('close the window') && child.stdin.write('\n'));
    expect(JSON.parse((await output).join(''))).toMatchObject({ allowHosts: [portal.origin] });
  });

  test('Ctrl+C ends it too', async () => {
    const profile = testFolder();
    const { child, result } = login(`${portal.origin}/in?bo`, profile);
    await vi.waitFor(() => expect(saved(profile)).toContain('"bo"'), SOON);
    child.kill('SIGINT');
    expect(await result).toMatchObject({ status: 0, cookies: 1, origins: 1 });
  });

  test('a refused URL, a damaged profile and an unwritable one each open no window', async () => {
    const profile = testFolder();
    writeFileSync(fileOf(profile), '{');
    portal.requests.length = 0;
    const results = await Promise.all([
      login(portal.origin, testFolder(), []).result,
      login(portal.origin, profile).result,
      login(portal.origin, join(fileOf(profile), 'inside')).result,
    ]);
    expect(results.map(({ status, error }) => `${status} ${error}`)).toEqual([
      expect.stringMatching(/^1 (insecure_scheme|private_address)/),
      '1 storage_failed',
      '1 storage_failed',
    ]);
    expect([saved(profile), portal.requests]).toEqual(['{', []]);
  });
});
