import { cp, mkdir, readdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { installOnce, run } from '../../testing/install.ts';
import { type App, freshPlace, serve } from './app.ts';

const PACKAGES = ['vite@8.4.5', '@vitejs/plugin-react@6.4.0', 'react@19.3.1', 'react-dom@19.3.1'];

/** Vite's dev server on a copy of `shop/`, a React application with eight planted bugs. Edits in `folder` are hot-reloaded. */
export async function startShop(): Promise<App & { folder: string }> {
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier'];
  const installed = await installOnce(PACKAGES.join('+').replaceAll('/', '+'), (cwd) =>
    run('npm', ['install', '--prefix', cwd, ...flags, ...PACKAGES], { cwd }),
  );
  const place = await freshPlace('shop');
  await cp(join(import.meta.dirname, 'shop'), place.folder, { recursive: true });
  // Vite keeps its cache in this folder, so only what is in it is shared.
  const modules = join(place.folder, 'node_modules');
  await mkdir(modules);
  for (const name of await readdir(join(installed, 'node_modules')))
    await symlink(join(installed, 'node_modules', name), join(modules, name));
  const args = [
    join(modules, 'vite/bin/vite.js'),
    '--host',
    '127.0.0.1',
    '--port',
    String(place.port),
    '--strictPort',
  ];
  return { ...(await serve(place, process.execPath, args)), folder: place.folder };
}
