import type { Agent } from 'node:http';
import type { Policy } from '../rules/policy.ts';
import type { Dial } from './dial.ts';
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
  onTunnel: ((origin: string) => void) | undefined;
}
