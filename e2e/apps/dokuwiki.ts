import { createHash, randomUUID } from 'node:crypto';
import { cp, mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installOnce, run } from '../../testing/install.ts';
import { type App, freshPlace, type Login, serve } from './app.ts';

const PACKAGES = [
  ...['dokuwiki', 'libjs-jquery', 'libjs-jquery-cookie', 'libjs-jquery-ui'],
  ...['libphp-simplepie', 'php-geshi', 'php-phpseclib'],
];

/** Debian's build names these folders absolutely, in its PHP and in its symlinks. */
const SYSTEM_FOLDERS = /(?<=['"])\/(?:etc\/dokuwiki|var\/lib\/dokuwiki|usr\/share\/(?:php|javascript))/g;

interface DokuWiki extends App {
  /** May edit, upload and delete. Visitors may only read. */
  user: Login;
  /** The uploaded files of the root namespace, by name. */
  media(): Promise<Record<string, Buffer>>;
}

/** Debian's DokuWiki under PHP's own web server. Needs apt-get, dpkg-deb and php. */
export async function startDokuWiki(): Promise<DokuWiki> {
  const home = await installOnce('dokuwiki', async (cwd) => {
    await run('apt-get', ['download', ...PACKAGES], { cwd });
    for (const archive of await readdir(cwd)) await run('dpkg-deb', ['-x', archive, 'root'], { cwd });
  });
  const place = await freshPlace('dokuwiki');
  const root = place.folder;
  await cp(join(home, 'root'), root, { recursive: true, verbatimSymlinks: true });
  await relocate(root);

  const user = { username: 'editor', password: randomUUID() };
  const hash = createHash('sha1').update(user.password).digest('hex');
  const files = {
    'local.php': "<?php\n$conf['title'] = 'Team wiki';\n$conf['useacl'] = 1;\n$conf['updatecheck'] = 0;\n",
    'acl.auth.php': '*\t@ALL\t1\n*\t@user\t16\n',
    'users.auth.php': `${user.username}:${hash}:Editor:editor@example.com:user\n`,
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(root, 'etc/dokuwiki', name), text);
  await writeFile(join(root, 'var/lib/dokuwiki/data/pages/start.txt'), '====== Team wiki ======\n');
  await mkdir(join(root, 'sessions'));

  const app = await serve(place, 'php', [
    ...['-d', `session.save_path=${join(root, 'sessions')}`],
    ...['-S', `127.0.0.1:${place.port}`, '-t', join(root, 'usr/share/dokuwiki')],
  ]);
  return { ...app, user, media: () => filesIn(join(root, 'var/lib/dokuwiki/data/media')) };
}

/** Makes the unpacked packages work from `root` instead of `/`. */
async function relocate(root: string): Promise<void> {
  const links = await run('find', [root, '-lname', '/*', '-printf', '%p\\t%l\\n']);
  for (const line of links.stdout.trim().split('\n')) {
    const [path, target] = line.split('\t') as [string, string];
    await rm(path);
    await symlink(root + target, path);
  }
  const sources = await run('find', [root, '-type', 'f', '-name', '*.php']);
  for (const path of sources.stdout.trim().split('\n')) {
    const source = await readFile(path, 'latin1');
    const moved = source.replace(SYSTEM_FOLDERS, (folder) => root + folder);
    if (moved !== source) await writeFile(path, moved, 'latin1');
  }
}

async function filesIn(folder: string): Promise<Record<string, Buffer>> {
  const files: Record<string, Buffer> = {};
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isFile()) files[entry.name] = await readFile(join(folder, entry.name));
  }
  return files;
}
