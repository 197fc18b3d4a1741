import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { KeyPair } from '../../testing/authority.ts';
import { type App, freshPlace, type Login, serve } from './app.ts';
import { unpackDebian } from './debian.ts';

interface Front {
  port: number;
  pair: KeyPair;
  login: Login;
  /** The origin behind it. */
  backend: string;
}

/** nginx with TLS and basic authentication, in front of an application. */
export async function startNginx({ port, pair, login, backend }: Front): Promise<App> {
  const place = await freshPlace('nginx');
  const { folder } = place;
  const environment = await unpackDebian(['nginx'], folder);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const files = {
    'site.key': pair.key,
    'site.crt': pair.cert,
    users: `${login.username}:{PLAIN}${login.password}\n`,
    'nginx.conf': `daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off; ${temporary.join(' ')}
        server { listen 127.0.0.1:${place.port}; return 200; }
        server {
          listen 127.0.0.1:${port} ssl http2; ssl_certificate site.crt; ssl_certificate_key site.key;
          auth_basic Staging; auth_basic_user_file users;
          location / {
            proxy_pass ${backend}; proxy_buffering off;
            proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Proto https; proxy_set_header Authorization "";
          }
        }
      }`,
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  const flags = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  return serve(place, 'env', [...environment, join(folder, 'usr/sbin/nginx'), ...flags]);
}
