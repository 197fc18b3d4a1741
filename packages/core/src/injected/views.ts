/** What Node asks of a document to build a snapshot or a report of changes. */

import { oneLine } from '../shared/marks.ts';
import { beginAction, type Effects, endAction, lastChanges } from './activity/activity.ts';
import { takeTexts, watchForTicks } from './activity/origins.ts';
import { findModal } from './aria/modal.ts';
import { headingLevel } from './aria/roles.ts';
import { nodeIdOf } from './dom/node-ids.ts';
import { takeCopied } from './input/copies.ts';
import { release, resolve, type Target } from './input/targets.ts';
import { takeInvalid } from './input/validation.ts';
import type { PageRange } from './model/range.ts';
import { firstInView, sectionOf, startAt } from './render/sections.ts';
import { snapshot } from './render/snapshot.ts';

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

/** The whole document as lines, for comparing. Nothing if it is too large for that. */
export interface State {
  text: string | undefined;
  covered: boolean;
  title: string;
  /** The texts that have changed since the last reading. */
  byPage: string[];
  byAction: string[];
}

const MAX_COMPARED_ELEMENTS = 30_000;
const MAX_COMPARED_CHARS = 400_000;
const MAX_PART_CHARS = 1500;

export function state(logsChanges: boolean): State {
  const known = { covered: findModal() !== undefined, title: titleOf(), ...takeTexts(logsChanges) };
  if (document.getElementsByTagName('*').length > MAX_COMPARED_ELEMENTS) return { ...known, text: undefined };
  const { text, rest } = snapshot({}, { budget: MAX_COMPARED_CHARS, items: true });
  return { ...known, text: rest ? undefined : text };
}

export function begin(): void {
  release(false);
  takeInvalid();
  takeCopied();
  beginAction();
}

export interface StepEffects extends Effects {
  invalid: { ref: string; message: string }[];
  copied: string | undefined;
}

/** `waits`: no request can explain a change, so one that may be a clock's is watched for a moment. */
export async function end(waits: boolean): Promise<StepEffects> {
  release(true);
  if (waits) await watchForTicks();
  return { ...endAction(), invalid: takeInvalid(), copied: takeCopied() };
}

/** In a document too large to compare, the parts that the action touched and the text that it removed. */
export function touchedParts(): { now: string; removed: string[] } {
  const { parts, removed } = lastChanges();
  const small = parts.filter((part) => part !== document.body && part !== document.documentElement);
  const texts = small.map((part) => snapshot({ root: nodeIdOf(part) }, { budget: MAX_PART_CHARS }).text);
  return { now: texts.join('\n'), removed };
}
