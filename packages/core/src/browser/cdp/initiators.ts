/** Who has asked for a request. A page can hide its address from a request's headers, but cannot put another's there. */
import type { HttpRequest } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import { ANNOUNCED_FOR_MS, NEWS_MS } from '../../shared/time-limits.ts';
import { StateWatcher } from '../../shared/waiting.ts';
import type { Attached, CdpConnection } from './connection.ts';
import type { Interceptor, Pause, PausedRequest } from './interception.ts';

interface Navigated {
  frame: { id: string; url: string };
}

const MAX_KNOWN = 10_000;
const NEVER = new AbortController().signal;

const originOf = (url = ''): string =>
  /^(blob:)?https?:/.test(url) ? (URL.parse(url)?.origin.replace(/^null$/, '') ?? '') : '';

/** The origin that a request's own headers give. */
function statedBy({ headers = {} }: HttpRequest): string {
  return originOf(headers.Origin) || originOf(headers.Referer);
}

/** Its answers are origins. An empty one stands for a document that has none, or is unknown. */
export class Initiators implements Interceptor {
  readonly pauses: Pause[] = ['documents'];
  /** What each frame shows or each worker runs. Until its first page, a frame has the origin of whoever made it. */
  private readonly frames = new LRUCache<string, { origin: string; inherited?: true }>({ max: MAX_KNOWN });
  private readonly targets = new LRUCache<string, string>({ max: MAX_KNOWN });
  /** A frame's next document. Its first requests can overtake the news that it has come. */
  private readonly coming = new LRUCache<string, { origin: string; id?: string }>({ max: 1000 });
  /** Who has announced each navigation, by its URL, and each secure WebSocket, by its origin. */
  private readonly announced = new LRUCache<string, string[]>({ max: 1000, ttl: ANNOUNCED_FOR_MS });
  /** Where a WebSocket has lately come unannounced. Its maker could take the place of one that is announced. */
  private readonly contested = new LRUCache<string, true>({ max: 1000, ttl: ANNOUNCED_FOR_MS });
  private readonly news = new StateWatcher();

  constructor(connection: CdpConnection) {
    connection.on<Attached>('Target.attachedToTarget', (attached, parent) => this.attach(attached, parent));
    connection.on<{ frameId: string; parentFrameId: string }>('Page.frameAttached', (frame) =>
      this.inherit(frame.frameId, frame.parentFrameId),
    );
    connection.on<Navigated>('Page.frameNavigated', ({ frame: { id, url } }) => {
      if (url.startsWith('about:') && this.frames.get(id)?.inherited) return;
      this.frames.set(id, { origin: originOf(url) });
      if (this.coming.get(id)?.origin === originOf(url)) this.coming.delete(id);
    });
    connection.on<{ requestId: string }>('Network.loadingFailed', ({ requestId }) => {
      for (const [frameId, { id }] of [...this.coming]) if (id === requestId) this.coming.delete(frameId);
    });
    connection.on<{ url: string }>('Page.frameRequestedNavigation', ({ url }, sessionId) => {
      this.announced.set(url.replace(/#.*/s, ''), [this.ofSession(sessionId)]);
      this.news.notify();
    });
    connection.on<{ url: string }>('Network.webSocketCreated', ({ url }, sessionId) => {
      const place = `${URL.parse(url)?.origin}/`;
      this.announced.set(place, [...(this.announced.get(place) ?? []).slice(-20), this.ofSession(sessionId)]);
      this.news.notify();
    });
  }

  onRequest({ type, frameId, networkId, request }: PausedRequest): undefined {
    if (type === 'Document') this.coming.set(frameId, { origin: originOf(request.url), id: networkId });
  }

  /** Each origin that may have asked for a request that is no navigation. */
  ofRequest(request: HttpRequest, frameId = ''): string[] {
    const [stated, next] = [statedBy(request), this.coming.get(frameId)];
    return stated ? [stated] : [this.frames.get(frameId)?.origin ?? '', ...(next ? [next.origin] : [])];
  }

  /** The same for a navigation, which another frame than its own may have asked for. */
  async ofNavigation(request: HttpRequest, frameId = ''): Promise<string[]> {
    const stated = statedBy(request);
    if (stated) return [stated];
    const asker = await this.takeAnnounced(request.url);
    return [asker ?? this.frames.get(frameId)?.origin ?? ''];
  }

  /** The same for a WebSocket, of which the headers are known only without TLS. */
  async ofSocket(request: HttpRequest): Promise<string[]> {
    const stated = statedBy(request);
    if (stated) return [stated];
    const place = `${new URL(request.url).origin}/`;
    const asker = await this.takeAnnounced(place);
    if (asker === undefined) this.contested.set(place, true);
    return this.contested.has(place) ? [''] : [asker ?? '', ...(this.announced.get(place) ?? [])];
  }

  private async takeAnnounced(key: string): Promise<string | undefined> {
    await this.news.until(() => Boolean(this.announced.get(key)?.length), NEWS_MS, NEVER);
    return this.announced.get(key)?.shift();
  }

  private ofSession(sessionId = ''): string {
    return this.ofFrame(this.targets.get(sessionId) ?? '');
  }

  /** A frame that moves to another process may have its first page before anyone listens. */
  private ofFrame(id: string): string {
    const { origin = '', inherited } = this.frames.get(id) ?? {};
    return inherited && (this.coming.get(id)?.origin ?? origin) !== origin ? '' : origin;
  }

  private inherit(id: string, maker = ''): void {
    if (!this.frames.has(id)) this.frames.set(id, { origin: this.ofFrame(maker), inherited: true });
  }

  private attach({ sessionId, targetInfo }: Attached, parentSession = ''): void {
    const { targetId, type, url, openerId } = targetInfo;
    const { openerFrameId = openerId } = targetInfo as { openerFrameId?: string };
    this.targets.set(sessionId, targetId);
    if (type === 'page') this.inherit(targetId, openerFrameId);
    else if (type === 'worker') this.inherit(targetId, this.targets.get(parentSession));
    else if (type.endsWith('_worker')) this.frames.set(targetId, { origin: originOf(url) });
  }
}
