import { createHash } from 'node:crypto';
import { type HttpRequest, requestFields } from '@tabwarden/policy';
import { LRUCache } from 'lru-cache';
import { MAX_URL } from '../browser/cdp/traffic.ts';
import type { Request } from '../browser/cdp/writes.ts';
import type { Outgoing } from '../browser/guard/screening.ts';
import { clip } from '../shared/marks.ts';
import type { Approval } from './approval.ts';

export interface Hold {
  outgoing: Outgoing;
  approval: Approval;
  /** It began during a step that acts. */
  inAction: boolean;
}

/** How many requests may wait, in all and for one method and path. What is left over belongs to actions. */
const LIMITS = { inAction: { all: 10, alike: 5 }, otherwise: { all: 5, alike: 2 } };

/** Repeats of one request differ in their query, or in a number in their path. */
export const endpointOf = ({ method, url }: HttpRequest): string =>
  `${method} ${new URL(url).origin}${new URL(url).pathname.replace(/\d+/g, '')}`;

/** Nothing if a part of it cannot be seen. By its fields, since each multipart body has a new boundary. */
function digestOf(request: HttpRequest): string | undefined {
  if (request.partial || request.originOnly) return undefined;
  const whole = JSON.stringify([request.method, request.url, requestFields(request)]);
  return createHash('sha256').update(whole).digest('hex');
}

/** The requests of one session that wait for the operator. It keeps a page from asking again and again. */
export class Holds {
  private readonly held = new Map<Hold, string | undefined>();
  private readonly turnedDown = new Set<string>();
  private readonly approved = new LRUCache<string, Approval>({ max: 200 });
  private actions = 0;

  get all(): Hold[] {
    return [...this.held.keys()];
  }

  /** Whether a request that a tab has listed is one of them. */
  includes({ method, url }: Request): boolean {
    return this.all.some(
      ({ outgoing: { request } }) => request.method === method && clip(request.url, MAX_URL) === url,
    );
  }

  /** The approval that the very same request waits for. */
  twinOf(request: HttpRequest): Approval | undefined {
    const digest = this.held.size > 0 && digestOf(request);
    return [...this.held].find(([, other]) => digest && other === digest)?.[0].approval;
  }

  /** For the operator, if they have let the very same request go before. */
  warning(request: HttpRequest): string | undefined {
    const earlier = this.approved.size > 0 ? this.approved.get(digestOf(request) ?? '') : undefined;
    if (!earlier || earlier.denial()) return undefined;
    const status = earlier.answer?.status;
    const outcome = status ? `was answered ${status}` : 'got no answer, so it may have taken effect';
    return `The very same request was approved before, and ${outcome}.`;
  }

  /** Why the operator is not asked about it, if they are not. */
  objection(request: HttpRequest, inAction: boolean): string | undefined {
    const endpoint = endpointOf(request);
    if (this.turnedDown.has(endpoint))
      return 'One like it has just been turned down, so nobody was asked again.';
    const { all, alike } = inAction ? LIMITS.inAction : LIMITS.otherwise;
    const similar = this.all.filter(({ outgoing }) => endpointOf(outgoing.request) === endpoint);
    if (this.held.size < all && similar.length < alike) return undefined;
    return 'Too many requests are waiting for the operator, so this one was denied. Wait for those first.';
  }

  add(hold: Hold): void {
    const { outgoing, approval } = hold;
    const { actions } = this;
    const digest = digestOf(outgoing.request);
    this.held.set(hold, digest);
    approval.signal.addEventListener('abort', () => {
      this.held.delete(hold);
      if (digest && outgoing.write && approval.fate === 'approved') this.approved.set(digest, approval);
      // A page that calls its request off to ask anew is turned down too, but not one that a later action left.
      const wasLeft = approval.fate === 'dropped' && actions !== this.actions;
      if (approval.fate !== 'approved' && !wasLeft) this.turnedDown.add(endpointOf(outgoing.request));
    });
  }

  /** What was turned down may be asked again when someone acts, and not because a page tries again. */
  forgive(): void {
    this.actions++;
    this.turnedDown.clear();
  }
}
