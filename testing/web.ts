import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type ApprovalRequest,
  createEngine,
  type Engine,
  type Options,
  resolveSettings,
  type Session,
} from '@tabwarden/core';
import { onTestFinished } from 'vitest';
import type { FakeNetwork } from './fake-network.ts';
import type { Reply } from './mcp.ts';
import { testFolder } from './portal.ts';
import { type Route, startSite } from './site.ts';

/** Several sites on one loopback server. `bank` is `bank.localhost`, and each name is a site of its own. */
export interface Web {
  url(site: string, path?: string): string;
  /** By site and path, as in `bank/help`. Any other page says whose cookie it was sent. */
  routes: Record<string, Route>;
  /** What a site has been sent, each as its method, path, cookie and body. */
  seenBy(site: string): string[];
}

/** Lets a browser with no allowlist reach `Web`, as it would reach public https sites. */
export const OPEN_WEB: Options = { allowHttp: true, allowPrivate: true };

export async function startWeb(routes: Record<string, Route> = {}, suffix = 'localhost'): Promise<Web> {
  const seen: [site: string, request: string][] = [];
  const server = await startSite({
    '*': (request, response, body) => {
      const { method, url = '', headers } = request;
      const site = headers.host?.split('.')[0] ?? '';
      const { pathname, searchParams } = new URL(url, 'http://web');
      if (pathname !== '/favicon.ico')
        seen.push([site, [method, url, headers.cookie, body].filter(Boolean).join(' ')]);
      const route = routes[site + pathname];
      if (route) return typeof route === 'string' ? route : route(request, response, body);
      if (pathname === '/in')
        response.setHeader('set-cookie', `sid=${site}-login; HttpOnly; Secure; SameSite=None; Path=/`);
      if (searchParams.has('to'))
        return void response.writeHead(302, { location: searchParams.get('to') ?? '' }).end();
      return `<title>${site}</title><p>${site} sees ${headers.cookie ?? 'nobody'}</p><input aria-label="Note">`;
    },
  });
  onTestFinished(server.close);
  const { port } = new URL(server.origin);
  return {
    url: (site, path = '/') => `http://${site}.${suffix}:${port}${path}`,
    routes,
    seenBy: (site) => seen.filter(([to]) => to === site).map(([, request]) => request),
  };
}

/** The cookie that `/in` sets. It is sent with requests from other sites too. */
export const loginAt = (site: string, suffix = 'localhost'): object => ({
  ...{
    name: 'sid',
    value: `${site}-login`,
    domain: `${site}.${suffix}`,
    path: '/',
    expires: -1,
    httpOnly: true,
  },
  ...(suffix === 'localhost' ? { secure: true, sameSite: 'None' } : { secure: false, sameSite: 'Lax' }),
});

/** A `storageState` file with these cookies. */
export function stateWith(...cookies: object[]): string {
  const file = join(testFolder(), 'state.json');
  writeFileSync(file, JSON.stringify({ cookies, origins: [] }));
  return file;
}

export type Call = (action: string, input?: Record<string, unknown>) => Promise<Reply>;

export const callerOf =
  (session: Session): Call =>
  async (action, input) =>
    (await session.call({ action, ...input })) as Reply;

interface Agent {
  engine: Engine;
  call: Call;
  /** Another session of the same caller. */
  session(): Call;
  /** What the operator has been asked, each with the way to answer. */
  asked: (ApprovalRequest & { answer(approved: boolean): void })[];
}

/** An engine with no allowlist, whose first session saves its logins. */
export function startAgent(
  options: Options,
  { asks = false, network = {} as Partial<FakeNetwork> } = {},
): Agent {
  const asked: Agent['asked'] = [];
  const engine = createEngine(resolveSettings(options), {
    resolve: network.resolve,
    dial: network.dial,
    onApproval: asks ? (request) => new Promise((answer) => asked.push({ ...request, answer })) : undefined,
  });
  onTestFinished(engine.close);
  const session = (keepLogins = false): Call => callerOf(engine.openSession({ keepLogins }));
  return { engine, call: session(true), session, asked };
}
