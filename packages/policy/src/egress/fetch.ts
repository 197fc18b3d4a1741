import type { Dispatcher, RequestInit, Response } from 'undici';
import { type Policy, RefusalError } from '../rules/policy.ts';
import { connectToAny, type Dial, dialTcp } from './dial.ts';
import { findRoute } from './route.ts';

type GuardedFetch = (url: string | URL, init?: Omit<RequestInit, 'dispatcher'>) => Promise<Response>;

/**
 * A `fetch` that judges the URL and each redirect as a visit, and dials only checked addresses.
 * It rejects with a RefusalError that names the refused hop.
 *
 * @example
 * const guardedFetch = createGuardedFetch(createPolicy({ allowHosts: ['example.com'] }));
 * const text = await (await guardedFetch('https://example.com/')).text();
 */
export function createGuardedFetch(policy: Policy, { dial = dialTcp }: { dial?: Dial } = {}): GuardedFetch {
  let pool: Dispatcher | undefined;

  function requireAllowed(url: string): void {
    const decision = policy.checkUrl(url);
    if (!decision.allowed) throw new RefusalError(decision);
  }

  return async (url, init) => {
    // data: and blob: URLs never reach a dispatcher.
    requireAllowed(String(url));
    // Loaded on first use, to keep it out of the start-up time of those who only need the proxy.
    const undici = await import('undici');
    pool ??= guardedPool(undici, policy, dial);

    let hop = String(url);
    const dispatcher = pool.compose((dispatch) => (request, handler) => {
      hop = `${request.origin}${request.path}`;
      requireAllowed(hop);
      return dispatch(request, handler);
    });
    return undici.fetch(url, { ...init, dispatcher }).catch((error) => {
      const cause: unknown = error?.cause;
      if (!(cause instanceof RefusalError)) throw error;
      throw new RefusalError({ allowed: false, code: cause.code, reason: cause.message, url: hop });
    });
  };
}

function guardedPool(
  { Agent, buildConnector }: typeof import('undici'),
  policy: Policy,
  dial: Dial,
): Dispatcher {
  const startTls = buildConnector({});
  return new Agent({
    connect(options, done) {
      findRoute(policy, [`${options.protocol}//${options.host}`], 'visit')
        .then(async ({ addresses, target }) => {
          const socket = await connectToAny(addresses, target.port, dial);
          if (target.secure) startTls({ ...options, httpSocket: socket }, done);
          else done(null, socket);
        })
        .catch((error) => done(error, null));
    },
  });
}
