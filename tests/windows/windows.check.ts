import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseReply } from '#testing/mcp.ts';
import { startPortal } from '#testing/portal.ts';
import { startRemoteBrowser } from '#testing/remote-browser.ts';
import { PUBLISHED, ROOT, readManifest } from '#testing/workspace.ts';
import { SERVER_FLAGS } from '../../packages/core/src/browser/process/flags.ts';
import { useProjects } from '../install/projects.ts';
import { fromUnix, HOME, NODE_EXE, PROJECT, startWine } from './wine.ts';

const { raw } = String;
const { scratch, tarballOf, pack } = await useProjects();
const { exec, toUnix, stop } = await startWine(scratch);
// The browser takes a Windows path for a name, and makes such a folder where it runs.
process.chdir(scratch);
const [site, remote] = await Promise.all([startPortal(), startRemoteBrowser(SERVER_FLAGS)]);
afterAll(() => Promise.all([stop(), site.close(), remote.browser.close()]));

Object.assign(site.routes, {
  '/form': `<title>Form</title><form method=post action=/add enctype=multipart/form-data><input name=who aria-label=Name>
    <input type=file name=file aria-label=File><button>Add</button></form><a href=/file>Get</a>`,
  '/add': '<p>Added</p>',
  '/file': (_, response) =>
    response.setHeader('content-disposition', 'attachment; filename=aux.txt').end('content'),
  '/hours': '<h1>Opening hours</h1><p>The pool opens at 7 in the morning.</p>',
});
const DATA = raw`${HOME}\AppData\Local\tabwarden\Data`;
const CLI = raw`${PROJECT}\node_modules\tabwarden\dist\main.js`;
const grant = ['--allow-host', site.origin];
const browser = [...grant, '--browser-endpoint', remote.endpoint];

function write(path: string, text: string | Buffer) {
  mkdirSync(dirname(toUnix(path)), { recursive: true });
  writeFileSync(toUnix(path), text);
}

const read = (path: string) => readFileSync(toUnix(path), 'utf8');
const posts = () => site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);

async function node(args: string[], options = {}) {
  const { stdout, stderr } = await exec([NODE_EXE, ...args], options);
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

const tabwarden = (...args: string[]) => node([CLI, ...args, '--json']);

/** Starts the server as `tabwarden config` says, from a client that passes on only the usual variables. */
async function overMcp(flags: string[], calls: object[], server = {}) {
  const { mcpServers } = await node([CLI, 'config', 'claude-desktop', ...browser, ...flags]);
  const job = raw`${PROJECT}\job-${Math.random()}.json`;
  write(job, JSON.stringify({ server: { ...mcpServers.tabwarden, ...server }, calls }));
  return (await node(['client.mjs', job])).map(parseReply);
}

const visit = (path = '') => ({ action: 'navigate', url: site.origin + path });

beforeAll(async () => {
  await pack();
  write(raw`${PROJECT}\package.json`, '{ "type": "module" }');
  copyFileSync(new URL('client.mjs', import.meta.url), toUnix(raw`${PROJECT}\client.mjs`));
  const client = `@modelcontextprotocol/client@${readManifest(`${ROOT}/node_modules/@modelcontextprotocol/client`).version}`;
  const tarballs = PUBLISHED.map(({ name }) => fromUnix(tarballOf(name)));
  const npm = raw`C:\Program Files\nodejs\node_modules\npm\bin\npm-cli.js`;
  // Wine 8 lacks the socket option with which npm keeps its connections alive.
  write(
    raw`C:\for-npm.cjs`,
    "require('node:net').Socket.prototype.setKeepAlive = function () { return this }",
  );
  const install = [npm, 'install', '--no-audit', '--no-fund', client, ...tarballs];
  const installed = await exec([NODE_EXE, '--require', raw`C:\for-npm.cjs`, ...install], {
    timeout: 180_000,
  });
  expect(installed.status, installed.stderr).toBe(0);
});

describe('the install', () => {
  // Wine's cmd cannot run the scripts that npm writes, so the test follows them by hand.
  test.each(['tabwarden', 'tabwarden-mcp'])('gives the command %s', async (name) => {
    const bin = raw`${PROJECT}\node_modules\.bin`;
    const script = /%dp0%([^"]+\.js)"/.exec(read(`${bin}\\${name}.cmd`))?.[1];
    expect((await exec([NODE_EXE, bin + script, '--version'])).stdout).toContain(PUBLISHED[0].version);
  });

  test('gives libraries that answer a question', async () => {
    write(
      raw`${PROJECT}\ask.js`,
      `import { createBrowserTools } from '@tabwarden/sdk-tool';
       const [url, browserEndpoint] = process.argv.slice(2);
       const { tools, close } = createBrowserTools({ allowHosts: [url], browserEndpoint });
       const browseFor = tools.find(({ name }) => name === 'browse_for');
       console.log(JSON.stringify(await browseFor.handler({ url: url + '/hours', goal: 'When does the pool open?' })));
       await close();`,
    );
    expect((await node(['ask.js', site.origin, remote.endpoint])).findings).toContain('opens at 7');
  });

  test('says that there is no browser, and tries an Edge that is there', async () => {
    expect(JSON.stringify(await tabwarden('doctor'))).toContain('No browser was found');
    const edge = raw`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`;
    write(edge, readFileSync(toUnix(raw`C:\windows\system32\hostname.exe`)));
    expect((await tabwarden('browse', site.origin, 'Who?', ...grant)).message).toContain(
      `${edge} did not start`,
    );
  });
});

describe('settings', () => {
  const settings = JSON.stringify({ allowHosts: [site.origin], readOnly: true }, null, 2).replaceAll(
    '\n',
    '\r\n',
  );

  const file = raw`Einstellungen ü\t.json`;
  const check = (...more: string[]) => tabwarden('check', site.origin, '--config', `~\\${file}`, ...more);

  test('are read from a file that Notepad wrote', async () => {
    write(`${HOME}\\${file}`, `\uFEFF${settings}`);
    expect(await check()).toMatchObject({ ok: true });
    expect(await check('--method', 'POST')).toMatchObject({ ok: false, error: 'read_only' });
  });

  test('are refused, with the encoding named, in the UTF-16 of an old PowerShell', async () => {
    write(`${HOME}\\${file}`, Buffer.from(`\uFEFF${settings}`, 'utf16le'));
    expect(await check()).toMatchObject({
      error: 'invalid_setting',
      message: expect.stringContaining('UTF-8'),
    });
  });

  test('are read from variables in any letter case', async () => {
    const env = { Tabwarden_Allow_Host: site.origin };
    expect(await node([CLI, 'check', site.origin, '--json'], { env })).toMatchObject({ ok: true });
  });
});

describe('the MCP server', () => {
  test('drives a page, and keeps the login in a profile for the next start', async () => {
    const [, , filled, added] = await overMcp(
      ['--audit-log', raw`C:\logs\audit.jsonl`],
      [
        visit('/in?ann'),
        visit('/form'),
        { action: 'fill', target: 'Name', text: 'Zoë' },
        { action: 'click', target: 'Add' },
      ],
    );
    expect([filled, added]).toMatchObject([
      { ok: true },
      { ok: true, content: expect.stringContaining('Added') },
    ]);
    expect(posts().at(-1)).toContain('Zoë');
    expect(read(raw`C:\logs\audit.jsonl`)).toContain('"POST"');
    expect(readdirSync(toUnix(raw`${DATA}\profiles\default`))).toEqual(['tabwarden-logins.json']);
    expect(await overMcp([], [visit()])).toMatchObject([{ title: 'ann/ann' }]);
  });

  test('encrypts a profile outside the home folder', async () => {
    const [profile, server] = [
      'c:/profiles/bo',
      { env: { TABWARDEN_PROFILE_KEY: 'a long key of many words' } },
    ];
    const flags = ['--profile', profile];
    expect(await overMcp(flags, [visit('/in?bo')], server)).toMatchObject([{ ok: true }]);
    expect(JSON.parse(read(`${profile}/tabwarden-logins.json`))).toMatchObject({ version: 3 });
    expect(await overMcp(flags, [visit()], server)).toMatchObject([{ title: 'bo/bo' }]);
  });

  test('saves files only in the output folder, under names that Windows can keep', async () => {
    const outside = [raw`Q:\a.png`, raw`\\127.0.0.1\share\a.png`, raw`..\a.png`, raw`C:\a.png`];
    const names = ['at 10:30.png', 'con.png', 'sub/a.png'];
    const shots = [...outside, ...names].map((filename) => ({ action: 'screenshot', filename }));
    const [, ...results] = await overMcp(['--isolated', '--output-dir', 'out'], [visit('/form'), ...shots]);
    expect(results.map(({ error, path }) => error ?? path)).toEqual([
      ...outside.map(() => 'path_not_allowed'),
      ...['at 10_30.png', '_con.png', 'sub\\a.png'].map((name) => `${PROJECT}\\out\\${name}`),
    ]);
    for (const { path } of results.slice(outside.length)) expect(read(path)).toContain('PNG');
  });

  test('uploads only plain files of the working folder', async () => {
    write(raw`${PROJECT}\note.txt`, 'the note');
    write(raw`${HOME}\key.txt`, 'the key');
    const refused = [raw`..\key.txt`, '//127.0.0.1/share/x', 'note.txt:stream', raw`Q:\x`, raw`\\.\pipe\x`];
    const upload = (path: string) => ({ action: 'upload_file', target: 'File', paths: [path] });
    const calls = [visit('/form'), ...refused.map(upload), upload(raw`${PROJECT.toLowerCase()}\NOTE.txt`)];
    const results = await overMcp(['--isolated'], [...calls, { action: 'click', target: 'Add' }]);
    expect(
      results.map(({ error }) => error),
      JSON.stringify(results),
    ).toEqual([undefined, ...refused.map(() => 'path_not_allowed'), undefined, undefined]);
    expect(posts().at(-1)).toContain('the note');

    const [, fromHome] = await overMcp(['--isolated'], [visit('/form'), upload('key.txt')], {
      cwd: HOME.toLowerCase(),
    });
    expect(fromHome).toMatchObject({ error: 'path_not_allowed' });
  });

  test('does not claim a download that stays on the machine of the browser', async () => {
    const [, clicked] = await overMcp(['--isolated'], [visit('/form'), { action: 'click', target: 'Get' }]);
    expect(clicked.downloads).toBeUndefined();
    expect(clicked.raw).toContain('remote');
  });
});

describe('the shell', () => {
  const running = async () => (await tabwarden('sessions')).sessions;
  const kill = (pid: number) => exec([NODE_EXE, '-e', `process.kill(${pid})`]);

  test('keeps a session in a background process behind a named pipe', async () => {
    onTestFinished(() => tabwarden('close'));
    const opened = await Promise.all(
      [1, 2].map(() => tabwarden('navigate', `${site.origin}/form`, ...browser)),
    );
    expect(opened).toMatchObject([{ ok: true }, { ok: true }]);
    expect(JSON.parse(read(raw`${DATA}\sessions\default.address`)).socket).toMatch(/^\\\\\.\\pipe\\/);
    expect(await tabwarden('fill', '--target', 'Name', '--text', 'Ann "A" & Bo')).toMatchObject({ ok: true });
    expect((await tabwarden('snapshot')).content).toMatch(/Ann.*A.* & Bo/);

    const [{ pid, state }] = await running();
    expect(state).toBe('running');
    await kill(pid);
    expect(await running()).toMatchObject([{ state: 'stopped' }]);
    expect(await tabwarden('navigate', site.origin)).toMatchObject({ ok: true, session_expired: true });
    expect(await tabwarden('close')).toMatchObject({ closed: true });
    expect(readdirSync(toUnix(raw`${DATA}\sessions`))).toEqual([]);
  });

  test('records a flow, and runs it for the rows of a spreadsheet, one run at a time', async () => {
    await tabwarden('navigate', `${site.origin}/form`, '--record', raw`flows\..\add.json`, ...browser);
    await tabwarden('fill', '--target', 'Name', '--text', 'Ann');
    await tabwarden('click', '--target', 'Add');
    await tabwarden('close');
    write(raw`${PROJECT}\rows.csv`, '\uFEFFName\r\nAnn\r\nBjörn\r\nChen\r\n');
    const rows = ['add.json', '--each', 'rows.csv', '--report', 'report.csv'];
    expect(await tabwarden('parameterize', ...rows)).toMatchObject({ ok: true });

    const before = posts().length;
    let answer = () => {};
    const held = new Promise<void>((resolve) => (answer = resolve));
    site.routes['/add'] = () => held.then(() => '<p>Added</p>');
    const first = tabwarden('run', ...rows, ...browser);
    await vi.waitFor(() => expect(posts()).toHaveLength(before + 1), { timeout: 60_000 });
    const second = await tabwarden('run', ...rows, ...browser);
    answer();
    expect(second).toMatchObject({ error: 'busy' });
    expect(await first).toMatchObject({ ok: true });
    expect(
      posts()
        .slice(before)
        .map((body) => /Björn|Chen/.exec(body)?.[0]),
    ).toEqual(['Björn', 'Chen']);
    expect(read(raw`${PROJECT}\report.csv`).match(/,done/g)).toHaveLength(3);
  });

  test("takes over the profile's lock from a process that was killed", async () => {
    onTestFinished(() => tabwarden('close'));
    const folder = toUnix(raw`${DATA}\profiles\work`);
    await tabwarden('navigate', `${site.origin}/in?cy`, '--profile', 'work', ...browser);
    await vi.waitFor(() => expect(read(raw`${DATA}\profiles\work\tabwarden-logins.json`)).toContain('"cy"'), {
      timeout: 30_000,
    });
    await kill((await running())[0].pid);
    expect(readdirSync(folder).filter((name) => name.endsWith('.lock'))).not.toEqual([]);
    expect(await tabwarden('navigate', site.origin)).toMatchObject({ title: 'cy/cy' });
    await tabwarden('navigate', `${site.origin}/in?di`);
    await tabwarden('close');
    expect(readdirSync(folder)).toEqual(['tabwarden-logins.json']);
    expect(await overMcp(['--profile', 'work'], [visit()])).toMatchObject([{ title: 'di/di' }]);
  });

  test('imports into a profile whose file another program has open for a moment', async () => {
    const file = raw`${DATA}\profiles\shared\tabwarden-logins.json`;
    const importing = (value: string) => {
      write(raw`${PROJECT}\cookies.txt`, `127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\t${value}\r\n`);
      return tabwarden('import', 'cookies.txt', '--profile', 'shared', ...grant);
    };
    expect(await importing('first')).toMatchObject({ ok: true });
    // It lets go once the new file has stood ready for a while.
    const holder = exec([
      NODE_EXE,
      '-e',
      `const file = process.argv[1]; fs.openSync(file, 'r'); fs.writeFileSync('holding', '');
      setInterval(() => fs.existsSync(file + '.new') && setTimeout(process.exit, 300), 10)`,
      file,
    ]);
    await vi.waitFor(() => expect(existsSync(toUnix(raw`${PROJECT}\holding`))).toBe(true), {
      timeout: 30_000,
    });
    expect(await importing('second')).toMatchObject({ ok: true });
    await holder;
    expect(read(file)).toContain('second');
  });
});

describe('import chrome', () => {
  const signInAs = async (value: string) => {
    const devtools = await remote.browser.newBrowserCDPSession();
    await devtools.send('Storage.setCookies', { cookies: [{ name: 'sid', value, url: site.origin }] });
  };
  const saved = (profile: string) => read(`${DATA}\\profiles\\${profile}\\tabwarden-logins.json`);

  test("finds the browser by the file in Chrome's own folder", async () => {
    const { webSocketDebuggerUrl } = await (await fetch(`${remote.endpoint}/json/version`)).json();
    const { port, pathname } = new URL(webSocketDebuggerUrl);
    write(raw`${HOME}\AppData\Local\Google\Chrome\User Data\DevToolsActivePort`, `${port}\n${pathname}`);
    await signInAs('eve');
    expect(await tabwarden('import', 'chrome', '--profile', 'found', ...grant)).toMatchObject({
      ok: true,
      from: expect.stringContaining(raw`Google\Chrome\User Data`),
    });
    expect(saved('found')).toContain('"eve"');
  });

  test('takes the address of the browser', async () => {
    await signInAs('flo');
    expect(await tabwarden('import', 'chrome', '--profile', 'given', ...browser)).toMatchObject({ ok: true });
    expect(saved('given')).toContain('"flo"');
  });
});
