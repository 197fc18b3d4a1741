import { setTimeout as delay } from 'node:timers/promises';
import type { CdpConnection } from '../cdp/connection.ts';
import { watchArrivals } from '../cdp/hooks/arrivals.ts';
import { type ExpectedContext, proxyContexts, skipForeignTargets } from '../cdp/hooks/contexts.ts';
import { FrameOwners } from '../cdp/hooks/frame-owners.ts';
import {
  type PausedRequest,
  READING_METHODS,
  RequestInterceptor,
  type RequestSource,
} from '../cdp/hooks/requests.ts';
import { mayStay } from './arrivals.ts';
import type { Egress, RefusedRequest } from './egress.ts';
import { overridesInHead } from './method-override.ts';
import { refusalOf } from './read-only.ts';

/** A frame's first request can overtake the event that announces the frame. */
const ANNOUNCEMENT_MS = 200;

/** Judges what a proxy cannot see: whether a request is a tab's own navigation, and whether it writes. */
export class Guard {
  readonly #requests: RequestInterceptor;
  readonly #frames: FrameOwners;
  /** Each with the id of its context, once the browser has made that. */
  readonly #egresses = new Map<Egress, string | undefined>();
  readonly #contexts = new Map<string, Egress>();

  constructor(connection: CdpConnection) {
    this.#frames = new FrameOwners(connection);
    this.#requests = new RequestInterceptor(connection, (request, source) => this.#allows(request, source));
    proxyContexts(connection, (proxyUrl) => this.#expected(proxyUrl));
    skipForeignTargets(connection, (contextId) => this.#contexts.has(contextId));
    watchArrivals(connection, this.#frames, (arrival, contextId) => {
      const egress = this.#contexts.get(contextId);
      return !egress || mayStay(arrival, egress);
    });
  }

  /** Prepares for a context that Playwright will create with `egress.proxyUrl`. */
  async add(egress: Egress): Promise<void> {
    this.#egresses.set(egress, undefined);
    await this.#intercept();
  }

  contextOf(egress: Egress): string {
    return this.#egresses.get(egress) ?? 'closed';
  }

  /** The id of the context that a frame or worker is in. */
  contextAt(frameId: string): string | undefined {
    return this.#frames.of(frameId)?.contextId;
  }

  remove(egress: Egress): void {
    const contextId = this.contextOf(egress);
    this.#egresses.delete(egress);
    this.#contexts.delete(contextId);
    this.#frames.forget(contextId);
    if (egress.readOnly) this.#intercept().catch(() => {});
  }

  #anyReadOnly(): boolean {
    return [...this.#egresses.keys()].some(({ readOnly }) => readOnly);
  }

  #intercept(): Promise<void> {
    return this.#requests.pause(this.#anyReadOnly() ? 'possibleWrites' : 'documents');
  }

  #expected(url: string | undefined): ExpectedContext | undefined {
    const egress = [...this.#egresses].find(([{ proxyUrl }, id]) => !id && proxyUrl === url)?.[0];
    if (!egress) return undefined;
    return {
      proxyRules: egress.proxyRules,
      onCreated: (contextId) => {
        this.#egresses.set(egress, contextId);
        this.#contexts.set(contextId, egress);
      },
    };
  }

  async #allows(request: PausedRequest, { frameId, isDocument }: RequestSource): Promise<boolean> {
    const reads = READING_METHODS.has(request.method) && !overridesInHead(request);
    if (!reads && !this.#frames.of(frameId)) await delay(ANNOUNCEMENT_MS);
    const frame = this.#frames.of(frameId);
    // A write of unknown origin may be a read-only context's.
    if (!frame) return reads || !this.#anyReadOnly();
    const egress = this.#contexts.get(frame.contextId);
    // Someone else's context, or one of ours whose proxy is closed.
    if (!egress) return true;

    const refused = await this.#judge(request, egress, frame.tab && isDocument);
    if (refused) egress.report(refused);
    else if (isDocument) await egress.beforeDocument?.(request.url);
    return !refused;
  }

  /** Why a request of one of our contexts is refused, if it is. The request stays paused meanwhile. */
  async #judge(request: PausedRequest, egress: Egress, visit: boolean): Promise<RefusedRequest | undefined> {
    const { url } = request;
    if (visit) {
      const { allowed, code, reason } = await egress.policy.check(url, 'visit');
      if (!allowed) return { url, error: code, message: reason, visit };
      egress.forgetFailure(url);
    }
    if (!egress.readOnly || (await egress.readOnly.allowsRequest(request))) return undefined;
    return { url, error: 'read_only', message: refusalOf(request), visit };
  }
}
