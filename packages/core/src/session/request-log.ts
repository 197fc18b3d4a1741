import { setImmediate } from 'node:timers/promises';
import type { HttpRequest } from '@tabwarden/policy';
import { READING_METHODS } from '../browser/cdp/writes.ts';
import { mapStrings } from '../shared/objects.ts';
import { type ActionTarget, type AuditEntry, newRequestId } from '../shared/oversight.ts';
import type { AuditTrail } from './audit-trail.ts';
import type { Secrets } from './secrets.ts';
import { MAX_VALUE, shown, shownFields } from './shown-fields.ts';

/** The step that is running. */
export interface Cause {
  call: string;
  action: string;
  target?: ActionTarget;
  /** It gives the page input, or sends the tab somewhere. */
  acts: boolean;
}

interface Subject {
  /** Of a refused connection, the proxy knows no method. */
  request: HttpRequest | { url: string; method: null };
  write?: boolean | undefined;
}

type RequestEntry = Extract<AuditEntry, { event: 'request' }>;

/** One session's part of the audit trail. */
export class RequestLog {
  private readonly working = new Set<Promise<unknown>>();

  constructor(
    private readonly session: string,
    private readonly secrets: Secrets,
    private readonly trail: AuditTrail,
  ) {}

  get wanted(): boolean {
    return this.trail.wanted;
  }

  /** False if it could not be written. */
  record(entry: AuditEntry): boolean {
    return this.trail.record(this.session, entry);
  }

  /** A request may carry a token that was set a moment ago, so its entry waits for a look at them. */
  async entryFor(
    { request, write }: Subject,
    cause: Cause | undefined,
    { decision, reason }: Pick<RequestEntry, 'decision' | 'reason'>,
  ): Promise<RequestEntry> {
    const { redact } = this.secrets;
    const learning = this.secrets.learn().catch(() => {});
    // Whoever has caught up must find done what the caller does with the entry.
    const work = learning.then(() => setImmediate()).finally(() => this.working.delete(work));
    this.working.add(work);
    await learning;
    const { method, url } = request;
    const fields = method && URL.canParse(url) ? shownFields({ ...request, method }, redact) : {};
    return {
      ...{ event: 'request', id: newRequestId(), call: cause?.call ?? null, action: cause?.action },
      ...mapStrings({ target: cause?.target, method, url, reason }, (text) => shown(text, redact, MAX_VALUE)),
      ...{ fields: Object.keys(fields), write: write ?? !READING_METHODS.has(method ?? 'GET'), decision },
    };
  }

  /** Resolves when the requests so far are recorded, and held if they are to be. */
  async caughtUp(): Promise<void> {
    await Promise.all(this.working);
  }
}
