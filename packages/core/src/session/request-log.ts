import { setImmediate } from 'node:timers/promises';
import type { HttpRequest } from '@tabwarden/policy';
import type { Input } from '../browser/cdp/owners.ts';
import { READING_METHODS } from '../browser/cdp/writes.ts';
import type { Outgoing } from '../browser/guard/screening.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Settings } from '../config/settings.ts';
import { cached, mapStrings } from '../shared/objects.ts';
import { type ActionTarget, type AuditEntry, type ChangedField, newRequestId } from '../shared/oversight.ts';
import { FRAME_ANSWER_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import type { AuditTrail } from './audit-trail.ts';
import type { SessionBrowser } from './browser.ts';
import { ChangedFields } from './changed-fields.ts';
import type { Secrets } from './secrets.ts';
import { MAX_VALUE, shown, shownChanges, shownFields } from './shown-fields.ts';

/** The step that is running. */
export interface Cause {
  call: string;
  /** Its number in the call. */
  step: number;
  action: string;
  target?: ActionTarget;
  /** It gives the page input, or sends the tab somewhere. */
  acts: boolean;
}

interface Parts {
  /** The session's. */
  name: string;
  settings: Settings;
  secrets: Secrets;
  browser: SessionBrowser;
  isTakenOver(): boolean;
}

interface Subject extends Partial<Omit<Outgoing, 'request'>> {
  /** Of a refused connection, the proxy knows no method. */
  request: HttpRequest | { url: string; method: null };
}

type RequestEntry = Extract<AuditEntry, { event: 'request' }>;

export interface Described {
  entry: RequestEntry;
  /** With their values, whatever the entry has of them. */
  changed: ChangedField[];
  /** Call it when the server has taken the request. */
  forgetChanges(): void;
}

/** One session's part of the audit trail. */
export class RequestLog {
  readonly changes: ChangedFields = new ChangedFields();
  /** The step that gave each input. */
  readonly causes: WeakMap<Input, Cause> = new WeakMap();
  private readonly titles = new Map<Tab, Promise<string | undefined>>();
  private readonly working = new Set<Promise<unknown>>();

  constructor(
    private readonly parts: Parts,
    private readonly trail: AuditTrail,
  ) {}

  get wanted(): boolean {
    return this.trail.wanted;
  }

  /** False if it could not be written. */
  record(entry: AuditEntry): boolean {
    return this.trail.record(this.parts.name, entry);
  }

  /** A request may carry a token that was set a moment ago, so its entry waits for a look at them. */
  async describe(
    subject: Subject,
    running: Cause | undefined,
    { decision, reason }: Pick<RequestEntry, 'decision' | 'reason'>,
  ): Promise<Described> {
    const { secrets, settings, isTakenOver } = this.parts;
    const { request, type } = subject;
    const { method, url } = request;
    const write = subject.write ?? !READING_METHODS.has(method ?? 'GET');
    const byOperator = isTakenOver();
    const tab = this.tabOf(subject);
    const frames = tab?.frames() ?? [];
    const looking = Promise.all([tab && this.titleOf(tab), secrets.learn().catch(() => {})]);
    // Whoever has caught up must find done what the caller does with the entry.
    const work = looking.then(() => setImmediate()).finally(() => this.working.delete(work));
    this.working.add(work);
    const [title] = await looking;

    if (byOperator) secrets.entries.noteCarriers(url);
    const sent = method && URL.canParse(url) ? { ...request, method } : undefined;
    const fields = sent ? shownFields(sent, secrets) : {};
    const byForm = write && (type === 'visit' || type === 'document');
    const changes = sent && (write || decision === 'ask') ? this.changes.in(sent, frames, byForm) : undefined;
    const changed = changes ? shownChanges(changes, secrets) : [];
    const cause = byOperator ? undefined : this.senderOf(subject, running);
    const texts = { target: cause?.target, title, method, url, reason };
    const entry: RequestEntry = {
      event: 'request',
      id: newRequestId(),
      call: byOperator ? null : ((cause ?? running)?.call ?? null),
      ...{ step: cause?.step, action: cause?.action, by: byOperator ? 'operator' : undefined, tab: tab?.id },
      ...mapStrings(texts, (text) => shown(text, secrets.redact, MAX_VALUE)),
      fields: Object.keys(fields),
      values: settings.auditValues ? fields : undefined,
      changed:
        changed.length === 0
          ? undefined
          : changed.map((one) => (settings.auditValues ? one : { label: one.label, name: one.name })),
      write,
      decision,
      mocked: subject.mock && decision !== 'deny' ? true : undefined,
    };
    return { entry, changed, forgetChanges: () => changes?.forget() };
  }

  /** Resolves when the requests so far are recorded, and held if they are to be. */
  async caughtUp(): Promise<void> {
    await Promise.all(this.working);
  }

  /** A burst of requests asks once. */
  private titleOf(tab: Tab): Promise<string | undefined> {
    return cached(this.titles, tab, () =>
      within(tab.describe(), FRAME_ANSWER_MS, undefined)
        .then((page) => page?.title)
        .finally(() => this.titles.delete(tab)),
    );
  }

  /** A window has no tab before its first answer, so its first request is its opener's. A socket names no frame. */
  private tabOf({ frameId, page, type }: Subject): Tab | undefined {
    const { tabs } = this.parts.browser;
    if (!tabs || !type) return undefined;
    const all = [tabs.current ?? [], tabs.all()].flat();
    if (!frameId) return tabs.all().length === 1 ? tabs.current : undefined;
    const tabId = tabs.guarded.ownerOf(frameId)?.tabId;
    const isOpener = ({ main }: Tab): boolean => type === 'visit' && tabs.guarded.pageAt(main.id) === page;
    return all.find(({ main }) => main.id === tabId) ?? all.find(isOpener);
  }

  /** The step whose input led to it, however much later; or else the running step, unless that only looks or waits. */
  private senderOf({ networkId }: Subject, running: Cause | undefined): Cause | undefined {
    const write = this.parts.browser.tabs?.writes.recent.findLast(({ id }) => id === networkId);
    const input = write?.owner();
    return (input && this.causes.get(input)) ?? (running?.acts && !write?.polls ? running : undefined);
  }
}
