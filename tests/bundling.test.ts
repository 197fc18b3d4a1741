import { mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { run } from '#testing/install.ts';
import { testFolder } from '#testing/portal.ts';
import { useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';
import { ROOT } from '#testing/workspace.ts';

const site = await startSite({
  '/': '<title>Pool</title><input aria-label=Code><a href=/hours>Opening hours</a>',
  '/hours': '<article><h1>Opening hours</h1><p>The pool opens at 7 in the morning.</p></article>',
});
afterAll(site.close);
const shell = useShell();

const PROGRAM = `import { createBrowserTools } from '@tabwarden/sdk-tool';
async function main(url) {
  const secrets = { CODE: { env: 'SEED', hosts: [url], totp: true } };
  const { tools, close } = createBrowserTools({ allowHosts: [url], tools: ['browser', 'browse_for'], secrets, consolePort: 0 });
  const [browser, browseFor] = tools;
  const results = [await browser.handler({ action: 'navigate', url })];
  if (results[0].ok) results.push(
    await browser.handler({ action: 'fill', target: 'Code', text: '{{secret:CODE}}' }),
    await browseFor.handler({ url, goal: 'What are the opening hours of the pool?' }),
  );
  console.log(JSON.stringify(results));
  await close();
}
main(process.argv[2]);`;

function install(folder: string, name: string, from: string) {
  mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true });
  symlinkSync(realpathSync(join(ROOT, from)), join(folder, 'node_modules', name), 'junction');
}

/** Bundles with no package named as external, and gives the way to run that in a folder where nothing else is installed. */
async function bundle(format: 'esm' | 'cjs') {
  const [project, deployed] = [testFolder(), testFolder()];
  install(project, '@tabwarden/sdk-tool', 'packages/sdk-tool');
  writeFileSync(join(project, 'agent.js'), PROGRAM);
  const file = join(deployed, format === 'esm' ? 'agent.mjs' : 'agent.cjs');
  const flags = ['--bundle', '--platform=node', `--format=${format}`, `--outfile=${file}`];
  await run(join(ROOT, 'node_modules/.bin/esbuild'), ['agent.js', ...flags], { cwd: project });
  const env = { ...process.env, NODE_PATH: '', SEED: 'JBSWY3DPEHPK3PXP', XDG_DATA_HOME: deployed };
  return {
    deployed,
    results: async () => JSON.parse((await run(process.execPath, [file, site.origin], { env })).stdout),
  };
}

test.each(['esm', 'cjs'] as const)(
  'a program that is bundled as %s runs, and names Playwright if that is missing',
  async (format) => {
    const { deployed, results } = await bundle(format);
    expect(await results()).toMatchObject([
      { ok: false, message: expect.stringMatching(/playwright-core.*install it/) },
    ]);
    install(deployed, 'playwright-core', 'node_modules/playwright-core');
    expect(await results()).toMatchObject([
      { ok: true, title: 'Pool' },
      { ok: true },
      { ok: true, findings: expect.stringContaining('opens at 7') },
    ]);
  },
);

test("the binary's own bundle has the libraries that are loaded late: for PDFs, articles and GraphQL", async () => {
  await shell.run('navigate', `${site.origin}/hours`, '--allow-host', site.origin);
  expect(await shell.json('read')).toMatchObject({
    ok: true,
    content: expect.stringContaining('opens at 7'),
  });
  const pdf = readFileSync((await shell.json('pdf_save')).path);
  site.routes['/hours.pdf'] = (_, response) => response.setHeader('content-type', 'application/pdf').end(pdf);
  expect((await shell.json('navigate', `${site.origin}/hours.pdf`)).content).toContain('opens at 7');
  const check = (query: string) =>
    shell.json(
      'check',
      site.origin,
      '--body',
      JSON.stringify({ query }),
      '--allow-host',
      site.origin,
      '--read-only',
    );
  expect([(await check('{ hours }')).ok, (await check('mutation { book }')).ok]).toEqual([true, false]);
});
