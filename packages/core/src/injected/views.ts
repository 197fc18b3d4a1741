/** What Node asks of a document to build a snapshot or a report of changes. */

import { oneLine } from '../shared/marks.ts';
import {
  beginAction,
  type Effects,
  endAction,
  flushMutations,
  hasTimerDue,
  lastChanges,
} from './activity/activity.ts';
import { takeTexts } from './activity/origins.ts';
import { findModal } from './aria/modal.ts';
import { headingLevel } from './aria/roles.ts';
import { nodeIdOf } from './dom/node-ids.ts';
import { takeCopied } from './input/copies.ts';
import { hold, holdFocused, release, resolve, type Target, takeInChanges } from './input/targets.ts';
import type { PageRange } from './model/range.ts';
import { isUnread, readLines } from './render/reading.ts';
import { firstInView, sectionOf, startAt } from './render/sections.ts';
import { snapshot } from './render/snapshot.ts';

export { snapshot };

export interface About {
  title: string;
  url: string;
  status: number;
  isPdf: boolean;
  /** It is no page, but a file that the browser shows. */
  isFile: boolean;
  parsing: boolean;
}

const titleOf = (): string => oneLine(document.title.slice(0, 5000));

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
  const modal = findModal();
  const first = firstInView();
  return { ...(modal && { modal: nodeIdOf(modal) }), ...(first && { from: startAt(first) }) };
}

export function rangeOf(target: Target): PageRange {
  const element = resolve(target);
  return headingLevel(element) ? sectionOf(element) : { root: nodeIdOf(element) };
}

const SMALL_PAGE = 1000;

/** Whether it is cheap to read, or has yet to load or to run a timer. */
export function isWorthKeeping(): boolean {
  const runs = document.readyState !== 'complete' || hasTimerDue('any', Number.POSITIVE_INFINITY);
  return runs || (window === top && !document.getElementsByTagName('*')[SMALL_PAGE]);
}

/** The document as lines, for comparing. */
export interface State {
  text: string;
  /** 0 if the text is of the whole document. Otherwise it names the part. */
  extent: number;
  covered: boolean;
  title: string;
  url: string;
  /** The texts that have changed since the last reading. */
  byPage: string[];
  byAction: string[];
}

const MAX_PART_CHARS = 1500;
/** `logsChanges`: another reading will follow, and will tell which texts have changed in between. */
export function state(logsChanges: boolean): State {
  flushMutations();
  const covered = findModal() !== undefined;
  return { ...readLines(), covered, title: titleOf(), url: location.href, ...takeTexts(logsChanges) };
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

/** The lines of the parts that the action touched, and the text that it removed. */
export interface Touched {
  now: string;
  removed: string[];
}

/** For a document too large to compare. `unreadOnly`: leaves out what lies in its start, which is compared. */
export function touchedParts(unreadOnly: boolean): Touched {
  const { parts, removed } = lastChanges();
  const counts = (node: Node): boolean => !unreadOnly || isUnread(node);
  const small = parts.filter((part) => part !== document.body && part !== document.documentElement);
  const linesOf = (part: Element): string =>
    snapshot({ root: nodeIdOf(part) }, { budget: MAX_PART_CHARS }).text;
  return {
    now: small.filter(counts).map(linesOf).join('\n'),
    removed: removed.filter(({ from }) => counts(from)).map(({ text }) => text),
  };
}
