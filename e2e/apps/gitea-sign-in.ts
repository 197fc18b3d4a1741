/** Gitea's ways to sign in: a second factor, and OAuth for another site. */
import { TOTP } from 'otpauth';
import { type Site, startSite } from '../../testing/site.ts';
import { fetchJson } from './app.ts';
import type { Gitea } from './gitea.ts';

/** Turns two-factor login on for the admin, and gives the seed. Gitea's API then takes the password no more. */
export async function enrolSecondFactor({ origin, admin }: Gitea): Promise<string> {
  const cookies = new Map<string, string>();
  async function visit(
    path: string,
    form?: Record<string, string>,
  ): Promise<{ status: number; html: string }> {
    const response = await fetch(origin + path, {
      redirect: 'manual',
      headers: { cookie: [...cookies.values()].join('; ') },
      ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    });
    for (const line of response.headers.getSetCookie())
      cookies.set(line.replace(/=.*/, ''), line.replace(/;.*/, ''));
    return { status: response.status, html: await response.text() };
  }
  await visit('/user/login', { user_name: admin.username, password: admin.password });
  const path = '/user/settings/security/two_factor/enroll';
  const { html } = await visit(path);
  const secret = /\b[A-Z2-7]{64}\b/.exec(html)?.[0] ?? '';
  const _csrf = /name="_csrf" value="([^"]+)"/.exec(html)?.[1] ?? '';
  const { status } = await visit(path, { _csrf, passcode: new TOTP({ secret }).generate() });
  if (!secret || status !== 303) throw new Error(`Gitea did not enrol a second factor (${status}).`);
  return secret;
}

/** A site whose only login is "Sign in with Gitea". Browsers know Gitea as `publicOrigin`. */
export async function startOAuthClient(gitea: Gitea, publicOrigin: string, host: string): Promise<Site> {
  const site = await startSite({}, host);
  const redirect_uri = `${site.origin}/callback`;
  const { client_id, client_secret } = await gitea.api<{ client_id: string; client_secret: string }>(
    '/user/applications/oauth2',
    { name: 'Dashboard', redirect_uris: [redirect_uri], confidential_client: true },
  );
  const users = new Map<string, string>();
  const query = new URLSearchParams({ client_id, redirect_uri, response_type: 'code', state: 'home' });
  site.routes['/'] = ({ headers }) => {
    const user = users.get(headers.cookie ?? '');
    return user
      ? `<title>Dashboard of ${user}</title>`
      : `<a href="${publicOrigin}/login/oauth/authorize?${query}">Sign in with Gitea</a>`;
  };
  site.routes['/callback'] = async ({ url = '' }, response) => {
    const code = new URL(url, site.origin).searchParams.get('code') ?? '';
    const { access_token } = await fetchJson<{ access_token: string }>(
      `${gitea.origin}/login/oauth/access_token`,
      {
        method: 'POST',
        body: new URLSearchParams({
          client_id,
          client_secret,
          redirect_uri,
          code,
          grant_type: 'authorization_code',
        }),
      },
    );
    const headers = { authorization: `Bearer ${access_token}` };
    const cookie = `sid=${crypto.randomUUID()}`;
    users.set(cookie, (await fetchJson<{ login: string }>(`${gitea.origin}/api/v1/user`, { headers })).login);
    response.writeHead(302, { 'set-cookie': `${cookie}; HttpOnly`, location: '/' }).end();
  };
  return site;
}
