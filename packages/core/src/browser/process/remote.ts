import { once } from 'node:events';
import { connect } from 'node:net';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import type { CdpTransport } from '../cdp/connection.ts';
import { overCdp, overPlaywright } from '../cdp/remote.ts';

const CONNECT_MS = 20_000;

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

/** Connects to a CDP browser or a Playwright server; their URLs look alike, so it asks. */
export async function connectBrowser(
  endpoint: string,
  wanted: AbortSignal,
): Promise<{ transport: CdpTransport; route: Route }> {
  const url = new URL(endpoint);
  const late = AbortSignal.timeout(CONNECT_MS);
  const signal = AbortSignal.any([wanted, late]);
  const endsAt = Date.now() + CONNECT_MS;
  // Only the host is named: the rest of such a URL is often its password.
  const failure = (why: string): TabwardenError =>
    new TabwardenError('browser_not_found', `The browser at ${url.host} ${why}. Check --browser-endpoint.`);
  const route = await routeTo(url, signal).catch((error) => {
    wanted.throwIfAborted();
    throw failure(`could not be reached (${error.code})`);
  });
  const transport = await overCdp(url, signal)
    .catch(() => {
      signal.throwIfAborted();
      return overPlaywright(endpoint, Math.max(1, endsAt - Date.now()), signal);
    })
    .catch((error) => {
      wanted.throwIfAborted();
      if (late.aborted) throw failure(`did not answer within ${CONNECT_MS / 1000} s`);
      const cause = causeOf(error).replace(/\w+:\/\/\S+/g, url.host);
      throw failure(`answered neither as a CDP browser nor as a Playwright server with Chromium (${cause})`);
    });
  return { transport, route };
}
