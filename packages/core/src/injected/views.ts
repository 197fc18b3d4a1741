/** What Node asks of a document as a whole, and the start and the end of a step. */

import { beginAction, type Effects, endAction, flushMutations, watchDocument } from './activity/activity.ts';
import { findModal } from './aria/modal.ts';
import { headingLevel } from './aria/roles.ts';
import { logMutations, takeMayListen } from './changes/mutation-log.ts';
import { keepListening } from './dom/events.ts';
import { nodeAt, nodeIdOf } from './dom/node-ids.ts';
import { focusedElement } from './dom/tree.ts';
import { watchValidation } from './input/attempts.ts';
import { hold, holdFocused, release, resolve, type Target, takeInChanges } from './input/targets.ts';
import { takeCopied, watchCopies } from './input/transfers.ts';
import type { PageRange } from './model/page-node.ts';
import { setDocumentNumber } from './refs/identity.ts';
import { firstInView, sectionOf, startAt, titleOf } from './render/sections.ts';

export interface About {
  title: string;
  url: string;
  status: number;
  isPdf: boolean;
  /** It is no page, but a file that the browser shows. */
  isFile: boolean;
  parsing: boolean;
}

export function start(documentNumber: number): void {
  setDocumentNumber(documentNumber);
  keepListening(() => {
    watchDocument();
    logMutations();
    watchValidation();
    watchCopies();
  });
}

export function about(): About {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    title: titleOf(),
    url: location.href,
    status: navigation?.responseStatus ?? 0,
    isPdf: document.contentType === 'application/pdf',
    isFile: !document.contentType.includes('html'),
    parsing: document.readyState === 'loading',
  };
}

/** What a snapshot starts with: an open modal, and the place that the page is scrolled to. */
export function landmarks(): { modal?: number; from?: PageRange['from'] } {
  // Node looks up the listeners right after this.
  takeMayListen();
  const modal = findModal();
  const first = firstInView();
  return { ...(modal && { modal: nodeIdOf(modal) }), ...(first && { from: startAt(first) }) };
}

export function rangeOf(target: Target): PageRange {
  const element = resolve(target);
  return headingLevel(element) ? sectionOf(element) : { root: nodeIdOf(element) };
}

/** `passive`: the step gives the page no input. */
export function begin(passive = false): void {
  release();
  takeCopied();
  beginAction(passive);
}

/** Says where input goes that is neither a click nor text: to the target, or else to what has the focus. */
export function expectInput(target: Target | null): void {
  if (target) hold(target);
  else holdFocused();
}

export interface StepEffects extends Effects {
  copied: string | undefined;
}

/** `shown`: the caller will see what the step has changed before it acts again. */
export function end(shown: boolean): StepEffects {
  flushMutations();
  takeInChanges(shown);
  return { ...endAction(), copied: takeCopied() };
}

export const ownDocument = (): Document => document;

export function focusedFrame(): number | undefined {
  const focused = focusedElement();
  return focused?.matches('iframe, frame, object, embed') ? nodeIdOf(focused) : undefined;
}

export const frameHasFocus = (nodeId: number): boolean => focusedElement() === nodeAt(nodeId);

/** Empty if the document has no web origin. One that inherits its origin gives that. */
export function ownAddress(): string {
  const own = [origin, location.origin].find((one) => one.startsWith('http')) ?? '';
  return own === location.origin ? location.href.replace(/^blob:/, '') : own;
}
