import type { CDPSession } from 'playwright-core';
import type { StateWatcher } from '../../shared/waiting.ts';

/** A navigation that a page asked for and that makes no request by then was called off. */
const STARTS_WITHIN_MS = 500;

/** Where a tab's main frame stands between one document and the next. */
export class Navigation {
  /** Counts the documents that the tab has had. */
  documents = 0;
  parsed = true;
  loaded = true;
  /** Set when the current document is the browser's own error page. */
  failure: { url: string; netError: string } | undefined;
  private request: string | undefined;
  private askedAt = 0;
  private lastError = '';

  constructor(cdp: CDPSession, mainId: string, watcher: StateWatcher) {
    const over = (): void => {
      this.request = undefined;
      this.askedAt = 0;
      watcher.notify();
    };
    cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (frameId === mainId && disposition === 'currentTab' && /^(https?|blob|about):/.test(url))
        this.expect();
    });
    cdp.on('Page.frameStartedNavigating', ({ frameId }) => frameId === mainId && this.expect());
    cdp.on('Network.requestWillBeSent', ({ frameId, type, requestId }) => {
      if (frameId === mainId && type === 'Document') this.request = requestId;
    });
    cdp.on('Network.loadingFailed', ({ requestId, errorText, canceled }) => {
      if (requestId !== this.request) return;
      this.lastError = errorText.replace('net::', '');
      over();
      // An error page follows.
      if (!canceled && errorText !== 'net::ERR_ABORTED') this.expect();
    });
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== mainId) return;
      this.documents++;
      this.parsed = false;
      this.loaded = false;
      this.failure = frame.unreachableUrl
        ? { url: frame.unreachableUrl, netError: this.lastError }
        : undefined;
      over();
    });
    cdp.on('Page.navigatedWithinDocument', ({ frameId }) => frameId === mainId && !this.request && over());
    cdp.on('Page.domContentEventFired', () => {
      this.parsed = true;
      watcher.notify();
    });
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (frameId !== mainId) return;
      this.parsed = true;
      this.loaded = true;
      watcher.notify();
    });
  }

  /** Another document is on its way. */
  get pending(): boolean {
    return this.request !== undefined || Date.now() - this.askedAt < STARTS_WITHIN_MS;
  }

  expect(): void {
    this.askedAt = Date.now();
  }
}
