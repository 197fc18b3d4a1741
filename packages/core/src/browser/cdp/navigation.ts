import type { CDPSession } from 'playwright-core';
import { ERROR_PAGE_WITHIN_MS, STARTS_WITHIN_MS } from '../../shared/time-limits.ts';
import type { StateWatcher } from '../../shared/waiting.ts';

export interface LoadFailure {
  url: string;
  netError: string;
  /** Of the server's answer, if there was one. */
  status: number | undefined;
}

/** Where a tab's main frame stands between one document and the next. */
export class Navigation {
  /** Counts the documents that the tab has had. */
  documents = 0;
  parsed = true;
  loaded = true;
  /** Set when the current document is the browser's own error page. */
  failure: LoadFailure | undefined;
  /** Of the answer to the last request for a document, also if no document came of it. */
  status: number | undefined;
  private request: string | undefined;
  private askedAt = 0;
  private failedAt = 0;
  private lastError = '';

  constructor(cdp: CDPSession, mainId: string, watcher: StateWatcher) {
    const over = (): void => {
      this.request = undefined;
      this.askedAt = 0;
      this.failedAt = 0;
      watcher.notify();
    };
    cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (frameId === mainId && disposition === 'currentTab' && /^(https?|blob|about):/.test(url))
        this.expect();
    });
    cdp.on('Page.frameStartedNavigating', ({ frameId }) => frameId === mainId && this.expect());
    cdp.on('Network.requestWillBeSent', ({ frameId, type, requestId }) => {
      if (frameId !== mainId || type !== 'Document') return;
      this.request = requestId;
      this.status = undefined;
      this.lastError = '';
    });
    cdp.on('Network.responseReceived', ({ requestId, response }) => {
      if (requestId === this.request) this.status = response.status;
    });
    cdp.on('Network.loadingFailed', ({ requestId, errorText, canceled }) => {
      if (requestId !== this.request) return;
      this.lastError = errorText.replace('net::', '');
      over();
      // An error page follows.
      if (!canceled && errorText !== 'net::ERR_ABORTED') this.failedAt = Date.now();
    });
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== mainId) return;
      this.documents++;
      this.parsed = false;
      this.loaded = false;
      this.failure = frame.unreachableUrl
        ? { url: frame.unreachableUrl, netError: this.lastError, status: this.status }
        : undefined;
      over();
    });
    cdp.on(
      'Page.navigatedWithinDocument',
      ({ frameId }) => frameId === mainId && !this.request && !this.failedAt && over(),
    );
    cdp.on('Page.domContentEventFired', () => {
      this.parsed = true;
      watcher.notify();
    });
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (frameId !== mainId) return;
      this.parsed = true;
      this.loaded = true;
      // If no error page has come by now, none will. One may still be on its way to another process.
      if (this.failedAt) this.expect();
      this.failedAt = 0;
      watcher.notify();
    });
  }

  /** Another document is on its way. */
  get pending(): boolean {
    const now = Date.now();
    return (
      this.request !== undefined ||
      now - this.askedAt < STARTS_WITHIN_MS ||
      now - this.failedAt < ERROR_PAGE_WITHIN_MS
    );
  }

  expect(): void {
    this.askedAt = Date.now();
  }
}
