import { once } from 'node:events';
import { connect, isIP } from 'node:net';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { CONNECT_REMOTE_MS } from '../../shared/time-limits.ts';
import type { CdpTransport } from '../cdp/connection.ts';
import { playwrightVersion, serverRefusalOf } from '../cdp/playwright.ts';
import { overCdp, overPlaywright } from '../cdp/remote.ts';
import { SERVER_FLAGS } from './flags.ts';

/** The two ends of the network path between this process and a remote browser. */
export interface Route {
  here: string;
  there: string;
}

async function routeTo(endpoint: URL, signal: AbortSignal): Promise<Route> {
  const port = Number(endpoint.port) || (/^(ws|http):$/.test(endpoint.protocol) ? 80 : 443);
  const socket = connect({ host: endpoint.hostname.replace(/^\[|\]$/g, ''), port });
  try {
    await once(socket, 'connect', { signal });
    return { here: socket.localAddress as string, there: socket.remoteAddress as string };
  } finally {
    socket.destroy();
  }
}

/** The command for a Playwright server that takes our flags. */
export function serverCommand(): string {
  return `npx playwright@${playwrightVersion()} run-server --port 3000 --unsafe`;
}

/** Chrome refuses a Host header that is neither an address nor localhost. Over TLS, something else answers. */
function byAddress(url: URL, { there }: Route): URL | undefined {
  if (!/^(ws|http):$/.test(url.protocol) || isIP(url.hostname.replace(/^\[|\]$/g, ''))) return undefined;
  return Object.assign(new URL(url), { hostname: isIP(there) === 6 ? `[${there}]` : there });
}

function whyRefused(error: unknown, { host, hostname }: URL): string {
  const { version, noBrowser, hostName } = serverRefusalOf(error);
  const ours = playwrightVersion();
  if (version)
    return `is a Playwright server of version ${version}, which takes no client of version ${ours}. Start it with \`${serverCommand()}\``;
  if (noBrowser)
    return `is a Playwright server without its Chromium. Run \`npx playwright@${ours} install chromium\` there`;
  if (hostName)
    return `refused the connection (403). If it is a Playwright server, add --allowed-hosts ${hostname} to its command; otherwise check the token in the URL`;
  const cause = causeOf(error).replace(/\w+:\/\/\S+/g, host);
  return `answered neither as a CDP browser nor as a Playwright server with Chromium (${cause})`;
}

/** Connects to a CDP browser or a Playwright server; their URLs look alike, so it asks. */
export async function connectBrowser(
  endpoint: string,
  wanted: AbortSignal,
  advice = 'Check --browser-endpoint.',
): Promise<{ transport: CdpTransport; route: Route }> {
  const url = new URL(endpoint);
  const late = AbortSignal.timeout(CONNECT_REMOTE_MS);
  const signal = AbortSignal.any([wanted, late]);
  const endsAt = Date.now() + CONNECT_REMOTE_MS;
  // Only the host is named: the rest of such a URL is often its password.
  const failure = (why: string): TabwardenError =>
    new TabwardenError('browser_not_found', `The browser at ${url.host} ${why}. ${advice}`);
  const route = await routeTo(url, signal).catch((error) => {
    wanted.throwIfAborted();
    throw failure(`could not be reached (${error.code})`);
  });
  const direct = byAddress(url, route);
  const transport = await overCdp(url, signal)
    .catch((error) => (direct ? overCdp(direct, signal) : Promise.reject(error)))
    .catch(() => {
      signal.throwIfAborted();
      return overPlaywright(endpoint, SERVER_FLAGS, Math.max(1, endsAt - Date.now()), signal);
    })
    .catch((error) => {
      wanted.throwIfAborted();
      if (late.aborted) throw failure(`did not answer within ${CONNECT_REMOTE_MS / 1000} s`);
      throw failure(whyRefused(error, url));
    });
  return { transport, route };
}
