import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { installOnce, run } from '../../testing/install.ts';
import { type App, fetchJson, freshPlace, type Login, type Place, serve } from './app.ts';

const VERSION = '1.25.5';
const USERS = ['amara', 'bruno', 'chen', 'dalia'];
const RESTRICTED_USER = 'chen';
const REPOSITORY = 'handbook';
const LABEL = 'needs-review';

export interface GiteaIssue {
  number: number;
  title: string;
  body: string;
  labels: { name: string }[];
  assets: { name: string; size: number; browser_download_url: string }[];
}

export interface Gitea extends App {
  admin: Login;
  /** `owner/name` */
  repository: string;
  label: string;
  restrictedUser: string;
  issues(): Promise<GiteaIssue[]>;
  /** Calls Gitea's REST API as the admin: a POST when there is a body. */
  api<T>(path: string, body?: object): Promise<T>;
}

/**
 * Gitea with an admin, a private repository that has two labels, and four users. Needs micromamba.
 * `publicOrigin` is that of a server in front of it.
 */
export async function startGitea(publicOrigin?: string): Promise<Gitea> {
  const home = await installOnce(`gitea@${VERSION}`, (folder) =>
    run('micromamba', ['create', '-y', '-p', join(folder, 'env'), '-c', 'conda-forge', `gitea=${VERSION}`]),
  );
  const binary = join(home, 'env/bin/gitea');
  const place = await freshPlace('gitea');
  const config = join(place.folder, 'app.ini');
  await writeFile(config, configuration({ ...place, origin: publicOrigin ?? place.origin }));
  const where = ['--work-path', place.folder, '--config', config];

  const admin = { username: 'keeper', password: randomUUID() };
  await run(binary, [...where, 'migrate']);
  await run(binary, [
    ...[...where, 'admin', 'user', 'create', '--admin', '--must-change-password=false'],
    ...['--username', admin.username, '--password', admin.password, '--email', 'keeper@example.com'],
  ]);

  const app = await serve(place, binary, [...where, 'web']);
  const api = <T>(path: string, body?: object): Promise<T> =>
    fetchJson(`${app.origin}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Basic ${btoa(`${admin.username}:${admin.password}`)}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
  const repository = `${admin.username}/${REPOSITORY}`;
  for (const username of USERS) {
    const account = { username, email: `${username}@example.com`, password: randomUUID() };
    await api('/admin/users', { ...account, restricted: username === RESTRICTED_USER });
  }
  await api('/user/repos', { name: REPOSITORY, private: true, auto_init: true });
  for (const name of ['duplicate', LABEL])
    await api(`/repos/${repository}/labels`, { name, color: '#1d76db' });

  return {
    ...app,
    admin,
    repository,
    label: LABEL,
    restrictedUser: RESTRICTED_USER,
    issues: () => api(`/repos/${repository}/issues?state=all`),
    api,
  };
}

function configuration({ folder, port, origin }: Place): string {
  return `RUN_USER = ${userInfo().username}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = ${process.getuid?.() === 0}

[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${origin}/
DISABLE_SSH = true
OFFLINE_MODE = true

[database]
DB_TYPE = sqlite3
PATH = ${join(folder, 'gitea.db')}

[security]
INSTALL_LOCK = true

[cron.update_checker]
ENABLED = false
`;
}
