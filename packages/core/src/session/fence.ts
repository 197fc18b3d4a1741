import type { Denial, Gate, Outgoing } from '../browser/guard/screening.ts';

/** A request that has not left yet. `visit` is a tab's own navigation, and `document` a frame's. */
export interface FencedRequest {
  method: string;
  url: string;
  type: Outgoing['type'];
}

/** Gives the reason to refuse a request, if there is one. */
export type Fence = (request: FencedRequest) => Denial | undefined;

/** A service worker makes a tab's visit itself, and passes on the header that only a navigation has. */
function fencedRequestOf({ type, request: { method, url, headers } }: Outgoing): FencedRequest {
  const isByWorker = type !== 'document' && headers?.['Upgrade-Insecure-Requests'] !== undefined;
  return { method, url, type: isByWorker ? 'visit' : type };
}

/** Puts a program's own fence before a session's requests. */
export class FenceGate implements Gate {
  current: Fence | undefined;

  get watches(): Gate['watches'] {
    return this.current && 'documents';
  }

  async admit(outgoing: Outgoing): Promise<Denial | true> {
    return this.current?.(fencedRequestOf(outgoing)) ?? true;
  }
}
