import type { HttpRequest } from '@tabwarden/policy';
import { ANNOUNCEMENT_MS } from '../../shared/time-limits.ts';
import { sleep } from '../../shared/waiting.ts';
import type { CdpConnection } from '../cdp/connection.ts';
import { type Arrival, FrameOwners } from '../cdp/frame-owners.ts';
import type { Interceptor, Passage, Pause, PausedRequest, Verdict } from '../cdp/interception.ts';
import type { OwnContexts } from '../cdp/playwright.ts';
import { RequestEnds } from '../cdp/request-ends.ts';
import type { Egress } from './egress.ts';
import { type Outgoing, passesGates, screen } from './screening.ts';
import { sentOnce } from './single-send.ts';

const TYPES: Record<string, Outgoing['type']> = {
  Document: 'document',
  XHR: 'data',
  Fetch: 'data',
  Ping: 'beacon',
};

/** Judges what a proxy cannot see: whether a request is a tab's own navigation, and what the rules say of it. */
export class Guard implements Interceptor, OwnContexts {
  readonly frames: FrameOwners;
  private readonly ends: RequestEnds;
  /** Each with the id of its context, once the browser has made that. */
  private readonly egresses = new Map<Egress, string | undefined>();

  constructor(connection: CdpConnection) {
    this.frames = new FrameOwners(connection, (arrival) => this.mayStay(arrival));
    this.ends = new RequestEnds(connection, this.frames);
    // A browser that loses its debugger lets paused requests go, so their way out must close first.
    void connection.closed.then(() => Promise.all(this.all.map((egress) => egress.close())));
  }

  get pauses(): Pause[] {
    const forRules = this.all.flatMap(({ rules }): Pause[] =>
      rules ? [rules.scope === 'all' ? 'requests' : 'possibleWrites'] : [],
    );
    return ['documents', ...forRules, ...this.forGates];
  }

  /** Prepares for a context that Playwright will create with `egress.proxyUrl`. */
  expect(egress: Egress): void {
    this.egresses.set(egress, undefined);
  }

  async open(url: string | undefined, create: (proxyRules: string) => Promise<string>): Promise<string> {
    const egress = this.all.find((one) => one.proxyUrl === url && !this.egresses.get(one));
    if (!egress) throw new Error('A context outside the guard was refused.');
    const contextId = await create(egress.proxyRules);
    this.egresses.set(egress, contextId);
    return contextId;
  }

  has(contextId: string): boolean {
    return this.egressOf(contextId) !== undefined;
  }

  contextOf(egress: Egress): string {
    return this.egresses.get(egress) ?? 'closed';
  }

  remove(egress: Egress): void {
    this.frames.forget(this.contextOf(egress));
    this.egresses.delete(egress);
  }

  async onRequest(paused: PausedRequest): Promise<Passage | Verdict> {
    const { request, frameId, networkId, redirectedFrom } = paused;
    const harmless = !this.frames.of(frameId) && (await this.isHarmless(request));
    const isDocument = paused.type === 'Document';
    if (harmless && !this.forGates.some((pause) => isDocument || pause !== 'documents')) return {};
    if (!this.frames.of(frameId)) await sleep(ANNOUNCEMENT_MS);
    const frame = this.frames.of(frameId);
    if (!frame) return harmless ? {} : 'refuse';
    const egress = this.egressOf(frame.contextId);
    // Someone else's context, or one of ours whose proxy is closed.
    if (!egress) return {};

    const { url } = request;
    const visit = frame.tab && isDocument;
    const outgoing: Outgoing = {
      ...{ request, frameId, networkId, redirectedFrom, page: frame.page.url },
      type: visit ? 'visit' : (TYPES[paused.type] ?? 'other'),
      onEnd: (listener) => this.ends.watch(paused, listener),
    };
    if (!(await passesGates(egress, outgoing))) return 'refuse';
    if (visit) {
      const { allowed, code, reason } = await egress.policy.check(url, 'visit');
      if (!allowed) {
        egress.report({ url, error: code, message: reason, visit }, outgoing);
        return 'refuse';
      }
      egress.forgetFailure(url);
    }
    const passage = await screen(egress, outgoing);
    if (!passage) return 'refuse';
    const made = outgoing.mock?.();
    if (made) {
      passage.onAnswer?.({ status: made.status });
      return { made };
    }
    if (isDocument) await egress.beforeDocument?.(url);
    return outgoing.once ? sentOnce(egress, outgoing, passage) : passage;
  }

  private get all(): Egress[] {
    return [...this.egresses.keys()];
  }

  private get forGates(): Pause[] {
    return this.all.flatMap(({ gates }) => gates.flatMap(({ watches }) => watches ?? []));
  }

  private egressOf(contextId: string): Egress | undefined {
    return this.all.find((egress) => this.egresses.get(egress) === contextId);
  }

  /** Whether it may leave whichever context it is from. */
  private async isHarmless(request: HttpRequest): Promise<boolean> {
    const all = new Set(this.all.flatMap(({ rules }) => rules ?? []));
    const decisions = await Promise.all([...all].map((rules) => rules.decide(request)));
    return decisions.every(({ verdict, write }) => verdict === 'allow' && !write);
  }

  /**
   * A page can arrive without any request to refuse: from a service worker that a resource host installed through a
   * frame, or from one of that host's blob: URLs.
   */
  private mayStay({ url, failed, from, contextId }: Arrival): boolean {
    const egress = this.egressOf(contextId);
    const web = /^(blob:)?https?:/.test(url);
    if (!egress || (failed ? web : !web)) return true;
    const page = url.replace(/^blob:/, '');
    const { allowed, code, reason } =
      egress.gates.map((gate) => gate.checkArrival?.(page, from)).find(Boolean) ??
      egress.policy.checkUrl(page, 'visit');
    if (!allowed) egress.report({ url, error: code, message: reason, visit: true });
    // An error page for another scheme, such as mailto:, is the profile's blocklist at work, and needs only a reason.
    return allowed || failed;
  }
}
