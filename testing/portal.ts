import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Site, startSite } from './site.ts';

/**
 * A site whose login is a session cookie and a localStorage item. `/in?NAME` signs in, `/later?NAME` does so
 * when `/go` answers, `/out` signs out, and the title of `/` is "COOKIE'S USER/STORED USER".
 */
export async function startPortal(host?: string): Promise<Site> {
  const users = new Map<string, string>();
  return startSite(
    {
      '/in': ({ url = '' }, response) => {
        const [user = '', id] = [url.split('?')[1], randomBytes(16).toString('hex')];
        users.set(id, user);
        response.setHeader('set-cookie', `sid=${id}; HttpOnly; Path=/`);
        return `<script>localStorage.user = '${user}'; location.replace('/')</script>`;
      },
      '/later': `<p>Wait</p><script>new EventSource('/go').onmessage = () => location.replace('/in' + location.search)</script>`,
      '/out': (_, response) => {
        response.setHeader('set-cookie', 'sid=; Max-Age=0; Path=/');
        return `<script>localStorage.clear(); location.replace('/')</script>`;
      },
      '/': ({ headers }) => {
        const user = users.get(/sid=(\w+)/.exec(headers.cookie ?? '')?.[1] ?? '') ?? 'nobody';
        return `<p>Portal</p><script>document.title = '${user}/' + (localStorage.user ?? 'nobody')</script>`;
      },
    },
    host,
  );
}

/** A folder that goes when the test ends. */
export function testFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
