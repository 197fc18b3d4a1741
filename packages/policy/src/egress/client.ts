import type { Agent } from 'node:http';
import { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Policy } from '../rules/policy.ts';
import { connectToAny, type Dial } from './dial.ts';
import type { SingleSends } from './once.ts';
import type { Route } from './route.ts';
import type { UpstreamChoice } from './upstream.ts';

/** One connection to the proxy, and what serving it takes. */
export interface Client {
  policy: Policy;
  dial: Dial;
  upstreamFor: UpstreamChoice;
  /** Aborts when the client has gone. */
  signal: AbortSignal;
  /**
   * Its own pool of onward connections. When a server drops an idle one, the client then sees the same
   * of its own connection, and retries as it would without a proxy.
   */
  agent: Agent;
  /** Tells the proxy's owner of a refusal or a failure. Call it before the client can notice. */
  report(url: string, error: unknown): void;
  singleSends: SingleSends;
  onTunnel: ((origin: string) => void) | undefined;
}

/** Opens a connection along the route: through the upstream proxy, if it has one. */
export function connectAlong(route: Route, { dial, signal }: Client): Promise<Duplex> {
  return (
    route.upstream?.tunnel(route, signal) ?? connectToAny(route.addresses, route.target.port, dial, signal)
  );
}

/**
 * Calls `listener` if the other side breaks the connection, before anyone else hears of its end. A response that
 * states no length ends with its connection, so only this tells a whole one from a part.
 */
export function onReset(socket: Duplex, listener: () => void): () => void {
  // Node reports a reset that comes together with data as an orderly end. The system has then forgotten the peer.
  const onEnd = (): void => {
    if (socket instanceof Socket && !socket.writableEnded && socket.remoteAddress === undefined) listener();
  };
  socket.prependListener('error', listener).prependListener('end', onEnd);
  return () => void socket.off('error', listener).off('end', onEnd);
}
