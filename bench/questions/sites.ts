import { readdir, readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import type { App } from '../../e2e/apps/app.ts';
import { installOnce, run } from '../../testing/install.ts';
import { type Site, startSite } from '../../testing/site.ts';
import { APPLICATIONS } from './applications.ts';

/** Each site's Debian package, and its folder under /usr/share. */
const PACKAGES: Record<string, [name: string[], folder: string]> = {
  apache: [['apache2-doc'], 'doc/apache2-doc/manual'],
  debian: [['de', 'fr', 'ja', 'zh-cn'].map((language) => `debian-reference-${language}`), 'debian-reference'],
  django: [['python-django-doc'], 'doc/python-django-doc/html'],
  gimp: [['gimp-help-de', 'gimp-help-common'], 'gimp/2.0/help/de'],
  git: [['git-doc'], 'doc/git-doc'],
  gnucash: [['gnucash-docs'], 'doc/gnucash-docs/gnucash-guide-en'],
  handbook: [['debian-handbook'], 'doc/debian-handbook/html'],
  node: [['nodejs-doc'], 'doc/nodejs/api'],
  policy: [['debian-policy'], 'doc/debian-policy/policy.html'],
  postgres: [['postgresql-doc-15'], 'doc/postgresql-doc-15/html'],
  python: [['python3.11-doc'], 'doc/python3.11/html'],
  sqlite: [['sqlite3-doc'], 'doc/sqlite3'],
};

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.xml': 'application/xml',
  '.txt': 'text/plain; charset=utf-8',
};

/** The folder of a known site, unpacked into a cache on first use. The system is not touched. */
async function debianSite(site: string): Promise<string> {
  const [packages, folder] = PACKAGES[site] ?? [];
  if (!packages || !folder)
    throw new Error(`Name the folder of the site "${site}": --site ${site}=<folder>.`);
  const root = await installOnce(`site-${site}`, async (cwd) => {
    await run('apt-get', ['download', ...packages], { cwd });
    for (const file of await readdir(cwd)) await run('dpkg-deb', ['-x', file, '.'], { cwd });
  });
  return join(root, 'usr/share', folder);
}

/** Serves `folder`, or else the application or Debian manual of that name. */
export async function serveSite(name: string, folder?: string): Promise<App> {
  const start = APPLICATIONS[name];
  if (start && !folder) return start();
  const { origin, close } = await serveFolder(folder ?? (await debianSite(name)));
  return { origin, stop: close };
}

function serveFolder(folder: string): Promise<Site> {
  return startSite({
    async '*'(request, response) {
      const { pathname } = new URL(request.url ?? '/', 'http://site');
      const file = join(folder, unescapeUrl(pathname).replaceAll('..', '').replace(/\/$/, '/index.html'));
      const body = await readFile(file).catch(() => undefined);
      // Saved pages name outside hosts.
      response.setHeader('content-security-policy', "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:");
      response.writeHead(body ? 200 : 404, {
        'content-type': TYPES[body ? extname(file) : '.txt'] ?? 'application/octet-stream',
      });
      response.end(body ?? 'Not found');
    },
  });
}
