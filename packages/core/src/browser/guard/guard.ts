import { setTimeout as delay } from 'node:timers/promises';
import type { CdpConnection } from '../cdp/connection.ts';
import { watchArrivals } from './arrivals.ts';
import type { Egress, RefusedRequest } from './egress.ts';
import { type Attached, FrameOwners } from './frame-owners.ts';
import { type PausedRequest, READING_METHODS, readOnlyMessage } from './read-only.ts';

interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: PausedRequest;
}

/** The kinds of request whose method a page chooses. Images, scripts, styles, fonts and media are never held up. */
const WRITING_KINDS = ['Document', 'XHR', 'Fetch', 'Ping', 'CSPViolationReport', 'Other'];

/** A frame's first request can overtake the event that announces the frame. */
const ANNOUNCEMENT_MS = 200;

/**
 * Judges what a proxy cannot see: whether a request is a tab's own navigation, and whether it writes.
 * It intercepts on the browser's own session, which covers every popup and worker from its first request.
 */
export class Guard {
  readonly #connection: CdpConnection;
  readonly #frames: FrameOwners;
  /** Each with the id of its context, once the browser has made that. */
  readonly #egresses = new Map<Egress, string | undefined>();
  readonly #contexts = new Map<string, Egress>();

  constructor(connection: CdpConnection) {
    this.#connection = connection;
    this.#frames = new FrameOwners(connection);
    connection.standIn<{ proxyServer?: string }>('Target.createBrowserContext', (params) =>
      this.#createContext(params),
    );
    connection.watch<Paused>('Fetch.requestPaused', (paused, sessionId) => {
      // On a tab's session it is Playwright's own interception.
      if (sessionId) return true;
      void this.#decide(paused);
      return false;
    });
    connection.watch<Attached>(
      'Target.attachedToTarget',
      (attached, parent) => parent || this.#keeps(attached),
    );
    watchArrivals(connection, (sessionId) => {
      const frame = this.#frames.ofSession(sessionId);
      return frame?.tab ? this.#contexts.get(frame.contextId) : undefined;
    });
  }

  /** Prepares for a context that Playwright will create with `egress.proxyUrl`. */
  async add(egress: Egress): Promise<void> {
    this.#egresses.set(egress, undefined);
    await this.#connection.call('Fetch.enable', this.#patterns());
  }

  contextOf(egress: Egress): string {
    return this.#egresses.get(egress) ?? 'closed';
  }

  remove(egress: Egress): void {
    const contextId = this.contextOf(egress);
    this.#egresses.delete(egress);
    this.#contexts.delete(contextId);
    this.#frames.forget(contextId);
    if (egress.readOnly) this.#connection.tell('Fetch.enable', this.#patterns());
  }

  #anyReadOnly(): boolean {
    return [...this.#egresses.keys()].some(({ readOnly }) => readOnly);
  }

  #patterns(): object {
    const kinds = this.#anyReadOnly() ? WRITING_KINDS : ['Document'];
    return { patterns: kinds.map((resourceType) => ({ resourceType })) };
  }

  /** Playwright accepts only one proxy for all schemes, and keeps the context's id to itself. */
  async #createContext(params: { proxyServer?: string }): Promise<object> {
    const egress = [...this.#egresses].find(
      ([{ proxyUrl }, id]) => !id && proxyUrl === params.proxyServer,
    )?.[0];
    if (!egress) throw new Error('A context outside the guard was refused.');
    const created = await this.#connection.call<{ browserContextId: string }>('Target.createBrowserContext', {
      ...params,
      proxyServer: egress.proxyRules,
      proxyBypassList: '<-loopback>',
    });
    this.#egresses.set(egress, created.browserContextId);
    this.#contexts.set(created.browserContextId, egress);
    return created;
  }

  /** Playwright would adopt other people's tabs in a shared browser, and dismiss their dialogs. */
  #keeps({ sessionId, targetInfo: { browserContextId } }: Attached): boolean {
    if (!browserContextId || this.#contexts.has(browserContextId)) return true;
    this.#connection.tell('Runtime.runIfWaitingForDebugger', {}, sessionId);
    this.#connection.tell('Target.detachFromTarget', { sessionId });
    return false;
  }

  async #decide(paused: Paused): Promise<void> {
    const { requestId, resourceType } = paused;
    if (await this.#allows(paused).catch(() => false)) {
      this.#connection.tell('Fetch.continueRequest', { requestId });
    } else {
      // Any other reason would replace the page with an error page.
      const errorReason = resourceType === 'Document' ? 'Aborted' : 'BlockedByClient';
      this.#connection.tell('Fetch.failRequest', { requestId, errorReason });
    }
  }

  async #allows({ frameId, resourceType, request }: Paused): Promise<boolean> {
    const reads = READING_METHODS.has(request.method);
    if (!reads && !this.#frames.of(frameId)) await delay(ANNOUNCEMENT_MS);
    const frame = this.#frames.of(frameId);
    // A write of unknown origin may be a read-only context's.
    if (!frame) return reads || !this.#anyReadOnly();
    const egress = this.#contexts.get(frame.contextId);
    // Someone else's context, or one of ours whose proxy is closed.
    if (!egress) return true;

    const refused = await this.#judge(request, egress, frame.tab && resourceType === 'Document');
    if (refused) egress.report(refused);
    else if (resourceType === 'Document') await egress.beforeDocument?.(request.url);
    return !refused;
  }

  async #judge(request: PausedRequest, egress: Egress, visit: boolean): Promise<RefusedRequest | undefined> {
    const { url, method } = request;
    if (visit) {
      const { allowed, code, reason } = await egress.policy.check(url, 'visit');
      if (!allowed) return { url, error: code, message: reason, visit };
      egress.forgetFailure(url);
    }
    if (!egress.readOnly || (await egress.readOnly.allowsRequest(request))) return undefined;
    return { url, error: 'read_only', message: readOnlyMessage(`a ${method} to`, url), visit };
  }
}
