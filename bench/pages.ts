import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { installFromNpm } from '../testing/install.ts';

export interface SavedPage {
  name: string;
  html: string;
}

interface PageSet {
  description: string;
  pages: SavedPage[];
}

const NPM_VERSION = '10.9.2';
const NPM_MANUAL = [
  ...['using-npm/config', 'configuring-npm/package-json', 'commands/npm-install', 'commands/npm-audit'],
  ...['using-npm/scripts', 'commands/npm-update', 'using-npm/dependency-selectors', 'commands/npm-link'],
  ...['commands/npm-exec', 'configuring-npm/package-lock-json', 'commands/npm-init', 'commands/npm-ci'],
];

/** The UTF-8 `.html` files of a folder or, without one, twelve pages of the npm manual. */
export async function loadPages(folder?: string): Promise<PageSet> {
  if (folder === undefined) {
    const docs = join(await installFromNpm('npm', NPM_VERSION), 'docs/output');
    const pages = await Promise.all(NPM_MANUAL.map((page) => readPage(join(docs, `${page}.html`))));
    return { description: `${pages.length} pages of the npm ${NPM_VERSION} manual`, pages };
  }
  // npm runs scripts in the workspace's root, wherever it was called.
  const path = resolve(process.env.INIT_CWD ?? '.', folder);
  const files = (await readdir(path)).filter((file) => file.endsWith('.html')).sort();
  if (files.length === 0) throw new Error(`${path} holds no .html file.`);
  const pages = await Promise.all(files.map((file) => readPage(join(path, file))));
  return { description: `${pages.length} pages (${pages.map(({ name }) => name).join(', ')})`, pages };
}

async function readPage(path: string): Promise<SavedPage> {
  return { name: basename(path, '.html'), html: await readFile(path, 'utf8') };
}
