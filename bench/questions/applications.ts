/** Real applications, filled with text that their questions' author did not write. */
import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type App, freshPlace, serve } from '../../e2e/apps/app.ts';
import { startDokuWiki } from '../../e2e/apps/dokuwiki.ts';
import { startGitea } from '../../e2e/apps/gitea.ts';
import { installOnce, run } from '../../testing/install.ts';

const SHOP = join(import.meta.dirname, 'shop.py');
const REPOSITORIES = {
  express: '5.1.0',
  debug: '4.4.1',
  ms: '2.1.3',
  'body-parser': '2.2.0',
  cors: '2.8.5',
};

/** The files of an npm package, without its dependencies. */
async function unpacked(name: string, version: string): Promise<string> {
  const folder = await installOnce(`files-${name.replace('/', '+')}@${version}`, async (cwd) => {
    const { stdout } = await run('npm', ['pack', '--silent', `${name}@${version}`], { cwd });
    await run('tar', ['xzf', stdout.trim()], { cwd });
  });
  return join(folder, 'package');
}

/** django-oscar, with the sample catalogue of Vendure. */
async function oscar(): Promise<App> {
  const catalogue = join(await unpacked('@vendure/create', '3.7.3'), 'assets/products.csv');
  const home = await installOnce('django-oscar@4.2.1', async (cwd) => {
    await run('python3', ['-m', 'venv', cwd]);
    await run(join(cwd, 'bin/pip'), [
      'install',
      '--no-compile',
      'django-oscar[sorl-thumbnail]==4.2.1',
      'whoosh',
    ]);
    await run(join(cwd, 'bin/python'), [SHOP, 'fill', catalogue], { cwd });
  });
  const place = await freshPlace('oscar');
  for (const name of ['shop.db', 'index'])
    await cp(join(home, name), join(place.folder, name), { recursive: true });
  return serve(place, join(home, 'bin/python'), [SHOP, 'runserver', '--noreload', `127.0.0.1:${place.port}`]);
}

/** Gitea, with a public repository for each of five npm packages. */
async function gitea(): Promise<App> {
  const app = await startGitea();
  for (const [name, version] of Object.entries(REPOSITORIES)) {
    const folder = await unpacked(name, version);
    const entries = await readdir(folder, { withFileTypes: true });
    const files = entries
      .filter((entry) => entry.isFile())
      .map(async ({ name: path }) => ({
        ...{ path, operation: 'create' },
        content: await readFile(join(folder, path), 'base64'),
      }));
    await app.api('/user/repos', { name });
    await app.api(`/repos/${app.admin.username}/${name}/contents`, { files: await Promise.all(files) });
  }
  return app;
}

/** DokuWiki, with the pages that it comes with. Its search knows a page once a visitor's browser has asked for this. */
async function dokuwiki(): Promise<App> {
  const app = await startDokuWiki();
  for (const page of ['syntax', 'welcome', 'dokuwiki'])
    await (await fetch(`${app.origin}/lib/exe/taskrunner.php?id=wiki:${page}`)).arrayBuffer();
  return app;
}

export const APPLICATIONS: Record<string, () => Promise<App>> = { oscar, gitea, dokuwiki };
