/** Keeps pages from elsewhere away from the loopback origins that only `--dev` or a grant has opened. */
import { type Decision, isLoopback, type Policy } from '@tabwarden/policy';
import type { Denial, Outgoing } from '../browser/guard/screening.ts';
import type { SessionBrowser } from './browser.ts';

const originOf = (url: string): string => new URL(url).origin.replace(/^ws/, 'http');

function reasonFor(url: string): string {
  const origin = originOf(url);
  return `${origin} is on this machine, and only the agent and this machine's own pages may reach it. To open it to other sites too, as a sign-in that leads back there needs, the operator can give --allow-host ${origin} (allowHosts).`;
}

export class LoopbackGuard {
  private readonly opened = new Set<string>();

  constructor(
    private readonly policy: Policy,
    private readonly browser: SessionBrowser,
  ) {}

  /** `isAsked`: we have sent the tab there. */
  async objection(outgoing: Outgoing, isAsked: boolean): Promise<Denial | undefined> {
    const { url } = outgoing.request;
    if (!this.policy.isLocalOnly(url) || isAsked) return undefined;
    const isLocal = (await this.initiatorsOf(outgoing)).every(isLoopback);
    return isLocal ? undefined : { error: 'private_address', message: reasonFor(url) };
  }

  /** A request to this URL has been admitted. */
  open(url: string): void {
    this.opened.add(originOf(url));
  }

  /** What is no request, such as a relay of WebRTC, has no known initiator. It gets no further than a request has got. */
  checkConnection(url: string): Decision | undefined {
    if (!this.policy.isLocalOnly(url) || this.opened.has(originOf(url))) return undefined;
    return { allowed: false, code: 'private_address', reason: reasonFor(url), url };
  }

  private async initiatorsOf({ type, request, frameId, redirectedFrom }: Outgoing): Promise<string[]> {
    const initiators = this.browser.tabs?.guarded.initiators;
    if (!initiators) return [''];
    // A hop before it that was on this machine has been judged, or is open to all.
    if (redirectedFrom !== undefined) return [redirectedFrom];
    if (type === 'socket') return initiators.ofSocket(request);
    return type === 'visit' || type === 'document'
      ? initiators.ofNavigation(request, frameId)
      : initiators.ofRequest(request, frameId);
  }
}
