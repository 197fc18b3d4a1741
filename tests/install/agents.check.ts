/** The examples for agent SDKs, each installed as a user would, against a scripted model. */
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { EXAMPLE_GOAL, startExampleSite } from '#testing/example-site.ts';
import { installOnce, run } from '#testing/install.ts';
import { browser, finish, startModel } from '#testing/model.ts';
import { PUBLISHED, ROOT } from '#testing/workspace.ts';
import { useProjects } from './projects.ts';

const [site, model] = await Promise.all([startExampleSite(), startModel()]);
const { env, tarballOf, pack, install } = await useProjects();
const libraries = PUBLISHED.filter(({ bin }) => !bin).map(({ name }) => tarballOf(name));
beforeAll(pack);
afterAll(() => Promise.all([site.close(), model.close()]));

/** The newest SDKs need Node 22. Under an older one, it is taken from conda-forge. */
async function node22() {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  const folder = await installOnce('node-22', (cwd) =>
    run('micromamba', [
      'create',
      '--yes',
      '--prefix',
      join(cwd, 'env'),
      '--channel',
      'conda-forge',
      'nodejs=22',
    ]),
  );
  return join(folder, 'env/bin/node');
}

async function runScript(cwd: string, script: string) {
  const variables = { ...env, MODEL: 'scripted', MODEL_URL: model.url, MODEL_KEY: 'unused' };
  return run(await node22(), [script, site.origin, EXAMPLE_GOAL], { cwd, env: variables });
}

const PLANNED = `import { createBrowserTools } from '@tabwarden/sdk-tool';
  const [url, goal] = process.argv.slice(2);
  const { tools, close } = createBrowserTools({ allowHosts: [url], model: 'scripted', modelUrl: process.env.MODEL_URL });
  console.log((await tools[0].handler({ url, goal })).status);
  await close();`;

it.each([
  ['ai-sdk', 'ai@6 @ai-sdk/openai-compatible@2'],
  ['ai-sdk', 'ai@7 @ai-sdk/openai-compatible@3'],
  ['openai-agents', '@openai/agents openai zod'],
  ['langchain', 'langchain @langchain/core @langchain/openai'],
])('%s with %s', async (example, packages) => {
  const cwd = await install(...libraries, ...packages.split(' '));
  await cp(join(ROOT, 'examples/agents', `${example}.mjs`), join(cwd, 'agent.mjs'));
  const click = browser('click', { target: 'Fares' });
  model.play(browser('navigate', { url: site.origin }), click, (seen) => ({
    text: `It costs ${/\d\.\d\d/.exec(seen)}`,
  }));
  expect((await runScript(cwd, 'agent.mjs')).stdout).toMatch(/^It costs \d\.\d\d\n$/);
  if (example !== 'ai-sdk') return;

  const tool_calls = [
    {
      id: 'a',
      type: 'function',
      function: { name: 'browser', arguments: JSON.stringify(click.input) },
      extra_content: { google: { thought_signature: 'signed' } },
    },
  ];
  const message = { role: 'assistant', reasoning_content: 'Fares, then.', tool_calls };
  model.play({ message, finish: 'tool_calls' }, finish('found', '3.50'));
  await writeFile(join(cwd, 'planned.js'), PLANNED);
  expect(await runScript(cwd, 'planned.js')).toEqual({ stdout: 'found\n', stderr: '' });
  expect(model.requests.at(-1).messages).toContainEqual(expect.objectContaining(message));
});

it('inputs and results are typed by action', async () => {
  const cwd = await install(...libraries, 'ai@7', 'typescript@5', '@types/node@22');
  await writeFile(
    join(cwd, 'main.ts'),
    `import { createBrowserTools } from '@tabwarden/sdk-tool';
     import { toAiSdkTools } from '@tabwarden/sdk-tool/ai';
     import { generateText } from 'ai';
     const { tools } = createBrowserTools({ allowHosts: ['example.com'], tools: ['browser', 'browse_for'] });
     const browser = tools.find((tool) => tool.name === 'browser')!;
     const found = await browser.handler({ action: 'find', text: 'Fares' });
     if (found.ok) found.total satisfies number;
     // @ts-expect-error
     if (found.ok) found.clicked;
     // @ts-expect-error
     await browser.handler({ action: 'fill', ref: 'e1' });
     // @ts-expect-error
     await browser.handler({ action: 'fly' });
     await generateText({ model: 'any', prompt: '', tools: toAiSdkTools(tools) });`,
  );
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  const { stdout } = await run(join(cwd, 'node_modules/.bin/tsc'), [...flags, 'main.ts'], { cwd, env }).catch(
    (error) => error,
  );
  expect(stdout).toBe('');
});
