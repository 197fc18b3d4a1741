import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startMcp } from '#testing/mcp.ts';
import { startPortal, testFolder } from '#testing/portal.ts';
import { useShell } from '#testing/shell.ts';
import { CdpConnection } from '../packages/core/src/browser/cdp/connection.ts';
import { overCdp } from '../packages/core/src/browser/cdp/remote.ts';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';

const SOON = { timeout: 30_000 };
const shell = useShell();
const home = {
  HOME: shell.folder,
  XDG_CONFIG_HOME: join(shell.folder, 'config'),
  CHROME_CONFIG_HOME: '',
  CHROME_USER_DATA_DIR: '',
};
const tabwarden = shell.with({ env: home });
const [portal, other] = await Promise.all([startPortal('app.shop.localhost'), startPortal('mail.localhost')]);
afterAll(() => Promise.all([portal.close(), other.close()]));

describe('a browser whose remote debugging is switched on', { tags: ['xvfb', 'xdotool'] }, () => {
  const userData = join(home.XDG_CONFIG_HOME, 'chromium');
  let env: NodeJS.ProcessEnv;
  let address: string;
  /** The test's own view of that browser. */
  let watcher: CdpConnection;

  const xdotool = (...args: string[]) => execFileSync('xdotool', args, { env, encoding: 'utf8' }).trim();
  const windowCalled = (title: string) =>
    vi.waitFor(() => xdotool('search', '--onlyvisible', '--name', title), SOON);

  /** The prompt takes the focus from the page, and gives it to Cancel. It ignores a press that comes too soon. */
  async function answering<T>(button: 'Allow' | 'Cancel', ask: () => Promise<T>): Promise<T> {
    await windowCalled('^Focused');
    const asked = ask();
    await windowCalled('^Covered');
    if (button === 'Allow') xdotool('key', 'Tab');
    const pressing = setInterval(() => xdotool('key', 'space'), 200);
    return asked.finally(() => clearInterval(pressing));
  }

  beforeAll(async () => {
    const flags = ['-displayfd', '3', '-noreset', '-screen', '0', '1280x800x24'];
    const screen = spawn('Xvfb', flags, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
    const [display] = await once(screen.stdio[3] as Readable, 'data');
    env = { PATH: process.env.PATH, HOME: home.HOME, DISPLAY: `:${Number(display)}` };
    mkdirSync(userData, { recursive: true });
    // What the switch at chrome://inspect saves. The port 0 keeps the browser off 9222.
    writeFileSync(join(userData, 'Local State'), '{"devtools":{"remote_debugging":{"user-enabled":true}}}');
    writeFileSync(join(userData, 'DevToolsActivePort'), '0\n');
    other.routes['/front'] =
      `<script>setInterval(() => (document.title = document.hasFocus() ? 'Focused' : 'Covered'), 20)</script>`;
    const browser = spawn(
      await findBrowser(),
      [
        ...[
          `--user-data-dir=${userData}`,
          '--no-sandbox',
          '--no-first-run',
          '--password-store=basic',
          '--disable-gpu',
        ],
        ...['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost'],
        ...[`${other.origin}/front`, `${other.origin}/in?bob`, `${portal.origin}/in?ann`],
      ],
      { env, stdio: 'ignore', detached: true },
    );
    const stop = async () => {
      process.kill(-(browser.pid as number), 'SIGKILL');
      await once(browser, 'exit');
      screen.kill();
    };
    try {
      xdotool('windowfocus', '--sync', await windowCalled('^(Focused|Covered)'));
      const [port, path] = readFileSync(join(userData, 'DevToolsActivePort'), 'utf8').split('\n');
      address = `127.0.0.1:${port}`;
      const socket = () => overCdp(new URL(`ws://${address}${path}`), AbortSignal.timeout(SOON.timeout));
      watcher = new CdpConnection(await answering('Allow', socket));
      const titles = async () => (await state()).tabs.map(({ title }) => title);
      await vi.waitFor(
        async () => expect(await titles()).toEqual(expect.arrayContaining(['ann/ann', 'bob/bob'])),
        SOON,
      );
    } catch (error) {
      await stop();
      throw error;
    }
    return stop;
  });

  async function state() {
    const { targetInfos } = await watcher.call('Target.getTargets');
    const tabs = targetInfos
      .filter(({ type }) => type === 'page')
      .map(({ targetId, url, title, attached }) => ({
        targetId,
        url,
        attached,
        title: url.endsWith('/front') ? '' : title,
      }))
      .sort((one, another) => one.url.localeCompare(another.url));
    return { tabs, ...(await watcher.call('Storage.getCookies')) };
  }

  test('Cancel copies nothing, also at the address that the browser shows', async () => {
    const profile = join(testFolder(), 'profile');
    const flags = [
      '--profile',
      profile,
      '--allow-host',
      portal.origin,
      '--browser-endpoint',
      `http://${address}`,
    ];
    expect(await answering('Cancel', () => tabwarden.run('import', 'chrome', ...flags))).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^Press Allow.*60 s.*was not allowed.*approval_denied/s),
    });
    expect(existsSync(profile)).toBe(false);
  });

  test("Allow adds the named hosts' logins to the profile, and leaves the browser as it was", async () => {
    const partitionKey = { topLevelSite: 'https://outer.example', hasCrossSiteAncestor: true };
    await watcher.call('Storage.setCookies', {
      cookies: [
        { name: 'parent', domain: '.shop.localhost' },
        { name: 'sibling', domain: 'pay.shop.localhost' },
        { name: 'framed', domain: 'app.shop.localhost', secure: true, sameSite: 'None', partitionKey },
        { name: 'untabbed', domain: 'wiki.example' },
      ].map((cookie) => ({ ...cookie, value: 'hunter2' })),
    });
    const { browserContextId } = await watcher.call('Target.createBrowserContext');
    const { targetId: own } = (await state()).tabs.find(({ title }) => title === 'ann/ann');
    await watcher.call('Target.createTarget', { url: `${portal.origin}/in?eve`, browserContextId });
    await windowCalled('^eve/eve');
    xdotool('windowfocus', '--sync', await windowCalled('^(Focused|Covered)'));
    const profile = testFolder();
    writeFileSync(join(shell.folder, 'earlier.txt'), 'kept.example\tFALSE\t/\tTRUE\t0\tearlier\t1\n');
    await tabwarden.run('import', 'earlier.txt', '--profile', profile, '--allow-host', 'kept.example');

    const touched = new Set();
    await watcher.call('Target.setDiscoverTargets', {
      discover: true,
      filter: [{ type: 'page' }, { type: 'other' }],
    });
    const before = await state();
    watcher.on('Target.targetCreated', ({ targetInfo }) => touched.add(targetInfo.targetId));
    watcher.on(
      'Target.targetInfoChanged',
      ({ targetInfo }) => targetInfo.attached && touched.add(targetInfo.targetId),
    );
    const visits = () => [...portal.requests, ...other.requests].filter(({ url }) => url !== '/favicon.ico');
    const visited = visits();
    const flags = ['--profile', profile, '--allow-host', portal.origin, '--allow-host', 'wiki.example'];
    const { status, stdout, stderr } = await answering('Allow', () =>
      tabwarden.run('import', 'Chrome', ...flags),
    );

    expect([status, ...stdout.split('\n')]).toEqual([
      0,
      `From Chromium (${userData}), the profile whose window was last in front.`,
      'Took app.shop.localhost: 2 cookies, 1 localStorage item',
      'Took shop.localhost: 1 cookie',
      'Took wiki.example: 1 cookie',
      'Left pay.shop.localhost: 1 cookie (not allowed)',
      expect.stringMatching(/^Not taken: localStorage and IndexedDB of wiki.example. No tab is open/),
      expect.stringContaining(`Not taken: any other login of ${portal.origin}.`),
      `Saved in ${profile}.`,
      expect.stringContaining('switch it off'),
      '',
    ]);
    for (const { value } of before.cookies) expect(stdout + stderr).not.toContain(value);
    await vi.waitFor(async () => expect(await state()).toEqual(before), SOON);
    expect([[...touched], visits()]).toEqual([[own], visited]);

    const saved = readFileSync(join(profile, 'tabwarden-logins.json'), 'utf8');
    const { cookies } = JSON.parse(saved);
    expect(cookies.map(({ name }) => name).sort()).toEqual([
      'earlier',
      'framed',
      'parent',
      'sid',
      'untabbed',
    ]);
    expect(cookies.find(({ name }) => name === 'framed').partitionKey).toBe('https://outer.example');
    expect(saved).not.toContain('mail.localhost');
    const { signed_in } = await tabwarden.json('logins', '--profile', profile);
    expect(signed_in.map(({ site }) => site).sort()).toEqual([
      'kept.example',
      'shop.localhost',
      'wiki.example',
    ]);

    const mcp = await startMcp([...flags, '--allow-host', other.origin]);
    onTestFinished(mcp.close);
    expect((await mcp.browser({ action: 'navigate', url: portal.origin })).title).toBe('ann/ann');
    expect((await mcp.browser({ action: 'navigate', url: other.origin })).title).toBe('nobody/nobody');
  });
});
