import { clip } from '../../shared/marks.ts';
import type { Fields } from '../../shared/result.ts';
import { POPUP_MS } from '../../shared/time-limits.ts';
import type { StateWatcher } from '../../shared/waiting.ts';
import type { Input } from '../cdp/owners.ts';
import { MAX_URL } from '../cdp/traffic.ts';
import type { Write, Writes } from '../cdp/writes.ts';
import type { Posted } from '../context/posted.ts';
import type { Tab } from './tab.ts';

/** Follows the form that opened `tab`, which was sent and answered before the tab could hear of it. */
export function noteFirstWrite(writes: Writes, tab: Tab, posted: Posted, opener: Input | undefined): void {
  const { url, body, contentType, status = null } = posted;
  const caused = opener !== undefined;
  const write: Write = {
    id: tab.main.id,
    request: { method: 'POST', url: clip(url, MAX_URL), status, resource_type: 'document' },
    sent: { method: 'POST', url, body, headers: { 'content-type': contentType }, partial: !body },
    frame: { id: tab.main.id, url, isMain: true },
    owner: () => opener,
    ...{ firstUrl: url, startedAt: Date.now(), polls: false, caused, prompted: caused, fate: 'open' },
  };
  writes.begin(write);
  writes.end(write, status !== null && status < 400 ? 'accepted' : 'failed');
}

/** The windows that pages open, from the request for one until a result has listed it. */
export class Popups {
  private unreported: Tab[] = [];
  private askedAt: number[] = [];

  constructor(private readonly watcher: StateWatcher) {}

  /** One was asked for, and has not shown up yet. */
  get expected(): boolean {
    this.askedAt = this.askedAt.filter((at) => Date.now() - at < POPUP_MS);
    return this.askedAt.length > 0;
  }

  expect(): void {
    this.askedAt.push(Date.now());
  }

  /** The oldest request has led to a tab, a download or a refusal. */
  arrived(): void {
    this.askedAt.shift();
    this.watcher.notify();
  }

  add(tab: Tab): void {
    this.unreported.push(tab);
  }

  /** True if no result has listed that tab, so that none needs to tell of its end. */
  drop(id: string): boolean {
    const { length } = this.unreported;
    this.unreported = this.unreported.filter((tab) => tab.id !== id);
    return this.unreported.length < length;
  }

  async take(): Promise<Fields> {
    const open = this.unreported.splice(0).filter((tab) => !tab.page.isClosed());
    const listed = await Promise.all(open.map(async (tab) => ({ id: tab.id, ...(await tab.describe()) })));
    return listed.length > 0 ? { opened_tabs: listed } : {};
  }
}
