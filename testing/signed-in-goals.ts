import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserToolOptions } from '@tabwarden/sdk-tool';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { useGoals } from './goals.ts';
import type { Route } from './site.ts';

export const SESSION_ID = 'a1b2c3d4e5f6g7h8';
const TOKEN = 'k9j8h7g6f5d4s3a2';

type SignedInGoals = ReturnType<typeof useGoals> & {
  /** The paths that got the cookie, or the token that a page's script finds in `localStorage.token`. */
  signedIn(): string[];
};

export const redirect =
  (location: string): Route =>
  (_, response) =>
    void response.writeHead(302, { location }).end();

/** Strangers are sent to `/enter`. */
export const forMembers =
  (html: string): Route =>
  (request, response, body) =>
    request.headers.cookie?.includes(SESSION_ID)
      ? html
      : (redirect('/enter') as Exclude<Route, string>)(request, response, body);

/** Goal tools with a saved login for `site`, and none for `outside`. Both may be visited. */
export function useSignedInGoals(
  options: (origin: string) => Partial<BrowserToolOptions> = () => ({}),
): SignedInGoals {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  const storageState = join(folder, 'state.json');
  const paths = new Set<string>();
  const goals: ReturnType<typeof useGoals> = useGoals(() => {
    const { origin } = goals.site;
    const cookie = { name: 'sid', value: SESSION_ID, domain: '127.0.0.1', path: '/', expires: -1 };
    const cookies = [{ ...cookie, httpOnly: true, secure: false, sameSite: 'Lax' }];
    const origins = [{ origin, localStorage: [{ name: 'token', value: TOKEN }] }];
    writeFileSync(storageState, JSON.stringify({ cookies, origins }));
    return { storageState, allowHosts: [origin, goals.outside.origin], ...options(origin) };
  });
  beforeAll(() => {
    goals.site.server.on('request', ({ url = '', headers }) => {
      const sent = JSON.stringify([url, headers]);
      if (url !== '/favicon.ico' && (sent.includes(SESSION_ID) || sent.includes(TOKEN))) paths.add(url);
    });
  });
  beforeEach(() => paths.clear());
  afterAll(() => rmSync(folder, { recursive: true }));
  return Object.assign(goals, { signedIn: () => [...paths] });
}
