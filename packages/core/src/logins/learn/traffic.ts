import type { Interceptor, Pause, PausedRequest, PausedResponse } from '../../browser/cdp/interception.ts';

/** What a site did with one origin. */
export interface OriginUse {
  /** A tab was on it, or was redirected through it. */
  visited: boolean;
  /** Requests whose answer a page may use, whether or not it has come. */
  loads: number;
  /** Requests that only tell the origin something. */
  reports: number;
  failures: number;
}

const REPORTING_TYPES = new Set(['Ping', 'CSPViolationReport']);
/** A GIF of one pixel has 43 bytes, and a PNG fewer than 100. */
const PIXEL_BYTES = 100;

/** A picture of nothing, whose URL carries the data. */
function isTrackingPixel({ type, request: { url }, status, header }: PausedResponse): boolean {
  if (type !== 'Image') return false;
  const tiny = status === 200 && Number(header('content-length') || Number.NaN) <= PIXEL_BYTES;
  return status === 204 || (tiny && new URL(url).searchParams.size > 1);
}

/** Counts a context's requests by origin. */
export class Traffic implements Interceptor {
  readonly pauses: Pause[] = ['requests', 'responses'];
  readonly origins = new Map<string, OriginUse>();
  private readonly open = new Set<string>();
  private lastAt = Date.now();

  /** For how long no request has been under way. */
  get quietMs(): number {
    return this.open.size > 0 ? 0 : Date.now() - this.lastAt;
  }

  onVisit(url: string): void {
    this.useOf(url).visited = true;
  }

  /** A WebSocket shows only as its tunnel. */
  onTunnel(origin: string): void {
    this.useOf(origin);
  }

  onRequest({ id, request: { url }, type }: PausedRequest): undefined {
    const use = this.useOf(url);
    if (REPORTING_TYPES.has(type)) {
      use.reports++;
      return;
    }
    use.loads++;
    this.open.add(id);
  }

  onResponse(exchange: PausedResponse): undefined {
    const use = this.useOf(exchange.request.url);
    if (!this.open.delete(exchange.id)) return;
    if (exchange.status === undefined) use.failures++;
    else if (isTrackingPixel(exchange)) use.reports++;
    else return;
    use.loads--;
  }

  private useOf(url: string): OriginUse {
    const origin = URL.parse(url)?.origin ?? '';
    const use = this.origins.get(origin) ?? { visited: false, loads: 0, reports: 0, failures: 0 };
    if (origin.startsWith('http')) this.origins.set(origin, use);
    this.lastAt = Date.now();
    return use;
  }
}
