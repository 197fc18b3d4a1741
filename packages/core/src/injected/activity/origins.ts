/** Keeps the texts that changed in a document, and whether the action or the page itself changed them. */

import { oneLine } from '../../shared/marks.ts';
import { RESTLESS_FOR_MS } from '../../shared/time-limits.ts';
import type { Origin } from '../dom/signals.ts';
import { isElement, parentOf, textsIn } from '../dom/tree.ts';

interface Changed {
  /** The texts that it had and got. */
  texts: Set<string>;
  origin: Origin;
  /** Only digits have changed in it. */
  ticked: boolean;
  times: number;
}

const MAX_ELEMENTS = 500;
const MAX_TEXTS = 60;
const RESTLESS_TIMES = 3;
/** When an element changed for several reasons, the strongest claim on it counts. */
const CLAIMS: Origin[] = ['page', 'unknown', 'input'];

/** Nodes that changed by themselves: how often in a row, and when last. */
const history = new WeakMap<Node, { count: number; at: number }>();
let log = new Map<Node, Changed>();
let logging = false;
/** A log that misses some of the action's own changes cannot tell which are the page's. */
let overflowed = false;

export function noteUnprompted(node: Node, at: number): void {
  const last = history.get(node);
  if (last?.at === at) return;
  history.set(node, { count: last && at - last.at < RESTLESS_FOR_MS ? last.count + 1 : 1, at });
}

export function isRestless(node: Node, now: number): boolean {
  const last = history.get(node);
  return last !== undefined && last.count >= RESTLESS_TIMES && now - last.at < RESTLESS_FOR_MS;
}

function wordsIn(nodes: Iterable<Node>): string[] {
  const texts: string[] = [];
  for (const root of nodes)
    for (const { data } of textsIn(root))
      if (data.trim() && texts.push(oneLine(data.slice(0, 1000))) === MAX_TEXTS) return texts;
  return texts;
}

/** The texts before a change and after it. A change of an attribute may have shown or hidden all that is inside. */
function textsOf({ type, target, oldValue, addedNodes, removedNodes }: MutationRecord): [string[], string[]] {
  if (type === 'childList') return [wordsIn(removedNodes), wordsIn(addedNodes)];
  return [type === 'characterData' && oldValue?.trim() ? [oneLine(oldValue)] : [], wordsIn([target])];
}

const withoutDigits = (texts: string[]): string => texts.join().replace(/[\d.]+/g, '');

function note(node: Node, texts: string[], origin: Origin, ticked: boolean): void {
  const changed = log.get(node) ?? { texts: new Set(), origin, ticked, times: 0 };
  log.set(node, changed);
  if (CLAIMS.indexOf(origin) > CLAIMS.indexOf(changed.origin)) changed.origin = origin;
  changed.ticked &&= ticked;
  changed.times++;
  for (const text of texts) {
    // The first texts and the last are those that a comparison sees.
    if (changed.texts.size >= MAX_TEXTS * 3) changed.texts.delete([...changed.texts][MAX_TEXTS] as string);
    changed.texts.add(text);
  }
}

export function logChange(record: MutationRecord, origin: Origin): void {
  const node = isElement(record.target) ? record.target : (parentOf(record.target) ?? record.target);
  // Hovering restyles whole regions, which claims none of their text.
  if (!logging || (record.type === 'attributes' && origin !== 'page')) return;
  if (log.size >= MAX_ELEMENTS && !log.has(node)) {
    overflowed ||= origin !== 'page';
    return;
  }
  const [before, after] = textsOf(record);
  if (before.length + after.length === 0) return;
  const ticked = before.length > 0 && withoutDigits(before) === withoutDigits(after);
  note(node, [...before, ...after], origin, ticked);
}

/** What is typed into a field changes no node. */
export function logInput(field: EventTarget | undefined): void {
  if (logging && field instanceof HTMLInputElement)
    note(field, [oneLine(field.value)].filter(Boolean), 'input', false);
}

/** Whether the page itself has written this text since the action began, and the action has not. */
export function isByPage(text: string): boolean {
  const writers = [...log.values()].filter(({ texts }) => texts.has(text));
  return writers.length > 0 && writers.every(({ origin }) => origin === 'page');
}

/** What has changed between two calls was the answer to the action's request, unless it is a number that ticks. */
export function claimChanges(): void {
  for (const changed of log.values())
    if (changed.origin === 'page' && !(changed.ticked && changed.times > 1)) changed.origin = 'unknown';
}

/** The texts that only the page itself has changed since the last call, and those that the action may have. */
export function takeTexts(goesOn: boolean): { byPage: string[]; byAction: string[] } {
  const texts = (ofPage: boolean): string[] =>
    [...log.values()].flatMap(({ origin, texts }) => ((origin === 'page') === ofPage ? [...texts] : []));
  const byPage = overflowed ? [] : texts(true);
  const taken = { byPage, byAction: byPage.length > 0 ? texts(false) : [] };
  log = new Map();
  logging = goesOn;
  overflowed = false;
  return taken;
}
