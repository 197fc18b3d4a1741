import { chmod, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../../testing/install.ts';
import { type App, freshPlace, type Login, serve } from './app.ts';
import { unpackDebian } from './debian.ts';

interface Squid extends App {
  /** With the user name and password. */
  url: string;
  /** A line for each request that has ended: its status, user, method and target. */
  log(): Promise<string>;
}

/** Squid with a password. It serves only these names, which it alone resolves, and refuses requests by address. */
export async function startSquid(names: string[], { username, password }: Login): Promise<Squid> {
  const place = await freshPlace('squid');
  const at = (name: string): string => join(place.folder, name);
  const environment = await unpackDebian(['squid', 'squid-common', 'squid-langpack'], place.folder);
  const files = {
    hosts: `127.0.0.1 ${names.join(' ')}\n`,
    users: `${username}:${(await run('openssl', ['passwd', '-apr1', '--', password])).stdout}`,
    'access.log': '',
    'squid.conf': `http_port 127.0.0.1:${place.port}
      visible_hostname proxy.test
      hosts_file ${at('hosts')}
      dns_nameservers 127.0.0.1
      auth_param basic program ${at('usr/lib/squid/basic_ncsa_auth')} ${at('users')}
      acl staff proxy_auth REQUIRED
      acl named dstdomain -n ${names.join(' ')}
      http_access deny !staff
      http_access allow named
      http_access deny all
      logformat short %>Hs %un %rm %ru
      access_log stdio:${at('access.log')} short
      mime_table ${at('usr/share/squid/mime.conf')}
      icon_directory ${at('usr/share/squid/icons')}
      error_directory ${at('usr/share/squid-langpack/templates')}
      err_page_stylesheet ${at('etc/squid/errorpage.css')}
      unlinkd_program ${at('usr/lib/squid/unlinkd')}
      cache_log /dev/null
      pid_filename none
      netdb_filename none
      pinger_enable off
      cache deny all\n`,
  };
  for (const [name, text] of Object.entries(files)) await writeFile(at(name), text);
  await chmod(at('access.log'), 0o666);
  const flags = ['-N', '-d1', '-n', `tabwarden${place.port}`, '-f', at('squid.conf')];
  // It answers a request that is not for a proxy with 400.
  const app = await serve(place, 'env', [...environment, at('usr/sbin/squid'), ...flags], 400);
  return {
    ...app,
    url: `http://${username}:${encodeURIComponent(password)}@127.0.0.1:${place.port}`,
    log: () => readFile(at('access.log'), 'utf8'),
  };
}
