import { cp, readdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type CallToolResult, Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { EXAMPLE_GOAL, startExampleSite } from '#testing/example-site.ts';
import { run } from '#testing/install.ts';
import { parseReply } from '#testing/mcp.ts';
import { SHOWN_PORT, serveSite } from '#testing/served-site.ts';
import { PUBLISHED, ROOT } from '#testing/workspace.ts';
import { useProjects } from './projects.ts';

const ANSWER = '3.50';
const site = await startExampleSite();
const { scratch, env, tarballOf, pack, install } = await useProjects();
afterAll(site.close);

async function runModule(cwd: string, source: string) {
  await writeFile(join(cwd, 'main.js'), source);
  return (await run(process.execPath, ['main.js', site.origin, EXAMPLE_GOAL], { cwd, env })).stdout;
}

/** The blocks of one language on a page of the docs, for a site on another port. */
async function blocksOf(page: string, language: string, port: string) {
  const text = (await readFile(join(ROOT, page), 'utf8')).replaceAll(SHOWN_PORT, port);
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, body]) => body);
}

async function expectReadmeToHold(cwd: string) {
  const [shown] = await blocksOf('README.md', 'console', await serveSite());
  let printed = '';
  for (const command of shown.match(/(?<=^\$ ).+/gm))
    printed += `$ ${command}\n${(await run('sh', ['-c', command], { cwd, env })).stdout}`;
  const unnumbered = (text: string) => text.replace(/untrusted-\d+/g, 'untrusted');
  expect(unnumbered(printed)).toBe(unnumbered(shown));
}

async function expectWorkingBinaries(cwd: string) {
  await expectReadmeToHold(cwd);
  const bin = (name: string) => join(cwd, 'node_modules/.bin', name);
  const grant = ['--allow-host', site.origin];
  const { stdout } = await run(bin('tabwarden'), ['browse', site.origin, EXAMPLE_GOAL, '--json', ...grant], {
    cwd,
    env,
  });
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, findings: expect.stringContaining(ANSWER) });

  const tabwarden = async (...args: string[]) => (await run(bin('tabwarden'), args, { cwd, env })).stdout;
  onTestFinished(() => tabwarden('close'));
  await tabwarden('navigate', site.origin, '--record', 'flow.json', ...grant);
  expect(await tabwarden('click', '--target', 'Fares')).toContain(ANSWER);
  await tabwarden('close');
  expect(await tabwarden('run', 'flow.json', ...grant)).toContain(ANSWER);

  const { command, args } = JSON.parse(
    await tabwarden('config', 'cursor', '--isolated', '--console-port', '0', ...grant),
  ).mcpServers.tabwarden;
  expect(await realpath(args[0])).toBe(await realpath(bin('tabwarden-mcp')));
  const client = new Client({ name: 'test', version: '0' });
  onTestFinished(() => client.close());
  const transport = new StdioClientTransport({ command, args, cwd, env: env as Record<string, string> });
  await client.connect(transport);
  const input = { action: 'navigate', url: `${site.origin}/fares.html` };
  const reply = parseReply((await client.callTool({ name: 'browser', arguments: input })) as CallToolResult);
  expect(reply).toMatchObject({ ok: true, content: expect.stringContaining(ANSWER) });

  const { consoles } = JSON.parse((await run(bin('tabwarden'), ['consoles', '--json'], { cwd, env })).stdout);
  const { link } = consoles.find(({ pid }) => pid === transport.pid);
  expect(await (await fetch(new URL('/console.js', link))).text()).toContain('Waiting for you');
}

describe('tarballs', () => {
  beforeAll(pack);

  it.each(PUBLISHED)('$name holds what it needs, and passes publint and attw', async ({ name, bin }) => {
    const files = (await run('tar', ['-tzf', tarballOf(name)])).stdout.trim().split('\n');
    const built = /^package\/dist\/([\w-]+\.(js|d\.ts)|THIRD-PARTY-NOTICES)$/;
    expect(files.filter((file) => !built.test(file)).sort()).toEqual([
      'package/LICENSE',
      'package/README.md',
      'package/package.json',
    ]);
    const verdict = (command: string, ...args: string[]) =>
      run(command, [tarballOf(name), ...args]).then(
        () => 'passed',
        (error) => `${error.stdout}${error.message}`,
      );
    expect(await verdict('publint', '--strict')).toBe('passed');
    if (bin) return;
    expect(files).toContain('package/dist/index.d.ts');
    expect(await verdict('attw', '--profile', 'esm-only')).toBe('passed');
  });

  it('@tabwarden/policy works alone', async () => {
    const cwd = await install(tarballOf('@tabwarden/policy'));
    expect(await readdir(join(cwd, 'node_modules'))).not.toContain('playwright-core');
    const output = await runModule(
      cwd,
      `import { createGuardedFetch, createPolicy, fence } from '@tabwarden/policy';
       const origin = process.argv[2];
       const response = await createGuardedFetch(createPolicy({ allowHosts: [origin] }))(origin);
       console.log(createPolicy().checkUrl(origin).code, fence(await response.text(), origin));`,
    );
    expect(output).toMatch(/^insecure_scheme <untrusted-.*Gull Island/s);
  });

  it("the libraries run a goal and the manual's programs, without the optional AI SDK", async () => {
    const cwd = await install(...PUBLISHED.filter(({ bin }) => !bin).map(({ name }) => tarballOf(name)));
    expect(await readdir(join(cwd, 'node_modules'))).not.toContain('ai');
    expect(await readdir(join(cwd, 'node_modules'))).not.toContain('@huggingface');
    const output = await runModule(
      cwd,
      `import '@tabwarden/mcp';
       import { createBrowserTools } from '@tabwarden/sdk-tool';
       const [url, goal] = process.argv.slice(2);
       const { tools, close } = createBrowserTools({ allowHosts: [url] });
       console.log(await tools.find(({ name }) => name === 'browse_for').handler({ url, goal }, {}));
       await close();`,
    );
    expect(output).toContain(ANSWER);

    const [booking, fare] = await blocksOf('docs/library.md', 'ts', await serveSite());
    expect(await runModule(cwd, booking)).toMatch(/ok: true.*Bo Ek/s);
    expect(await runModule(cwd, fare)).toContain(ANSWER);
  });

  it('the apps give working binaries', async () => {
    await expectWorkingBinaries(await install(tarballOf('tabwarden'), tarballOf('tabwarden-mcp')));
  });
});

it('an install from git gives working binaries', async () => {
  // A repository of the files as they are now, so that changes are tested before they are committed.
  const cwd = join(scratch, 'repository');
  const filter = (path: string) => !['.git', '.turbo', 'node_modules', 'dist'].includes(basename(path));
  await cp(ROOT, cwd, { recursive: true, filter });
  const git = (...args: string[]) =>
    run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd });
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--message', 'Test');
  await expectWorkingBinaries(await install(`git+${pathToFileURL(cwd)}`));
});
