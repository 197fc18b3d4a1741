/** What the document does during an action, told apart from what it does anyway. */

import { LOADING_PAGE, PASSING_STATE } from '../../shared/lexicon.ts';
import { clip, oneLine } from '../../shared/marks.ts';
import { hear, tell } from '../dom/events.ts';
import { type Origin, SIGNAL } from '../dom/signals.ts';
import { isElement, isInside, parentOf } from '../dom/tree.ts';
import { isRestless, logChange, logInput, noteUnprompted } from './origins.ts';
import { noteTicks } from './ticks.ts';

/** What an action did to the document, beyond what a snapshot shows. */
export interface Effects {
  /** The action changed the DOM or a field. */
  own: boolean;
  /** The page changed by itself meanwhile. */
  background: boolean;
  /** One change of an attribute that is more than hover or focus styling. */
  restyled?: string | undefined;
}

interface Removed {
  from: Node;
  text: string;
}

interface Step {
  /** It only waits or travels, so no number changes because of it. */
  passive: boolean;
  effects: Effects;
  /** How many mutations were its own, and the nodes that they touched and removed. */
  changes: number;
  touched: Set<Node>;
  removed: Removed[];
  earlierAnimations: Set<Animation>;
  target?: Element;
  /** The frame that follows its click. It may have been drawn by the time that Node asks to wait for one. */
  frameAfterClick?: Promise<void> | undefined;
}

const MAX_TOUCHED = 30;
const INPUT_EVENTS =
  'pointerdown mousedown pointerup mouseup click dblclick keydown keyup beforeinput input change'.split(' ');
const MOVING = /opacity|transform|translate|scale|height|width|visibility|top|left|right|bottom/i;

const watched = new WeakSet<Node>();
/** When one of the page's own timers last added or changed a node. */
const byPageTimer = new WeakMap<Node, number>();
const observer = new MutationObserver((records) => take(records));
/** The running step, or else the last. */
let step = newStep(false);
let acting = false;
/** The origin of the timer that is running, and the last event of the action's input. */
let timer: Origin | undefined;
let lastInput: Event | undefined;
let listener: ((record: MutationRecord) => void) | undefined;
let wake: (() => void) | undefined;

function newStep(passive: boolean): Step {
  const effects = { own: false, background: false };

  return { passive, effects, changes: 0, touched: new Set(), removed: [], earlierAnimations: new Set() };
}

function restyling({ target: node, attributeName, oldValue }: MutationRecord): string | undefined {
  const { target } = step;
  const element = node as Element;
  const value = element.getAttribute(attributeName as string) ?? '';
  if (value === (oldValue ?? '') || PASSING_STATE.test(attributeName as string)) return undefined;
  const near = target && (isInside(element, target) || parentOf(target) === element);
  if (attributeName !== 'class')
    return near && element !== document.body ? undefined : `${attributeName} of <${element.localName}>`;
  const [before, after] = [oldValue ?? '', value].map((list) => new Set(list.split(/\s+/))) as [
    Set<string>,
    Set<string>,
  ];
  const switched = [...before, ...after].filter((name) => name && before.has(name) !== after.has(name));
  const lasting = switched.find((name) => !PASSING_STATE.test(name));
  return lasting && `class "${clip(oneLine(lasting), 40)}" of <${element.localName}>`;
}

function noteOwn(record: MutationRecord): void {
  const { effects, touched, removed } = step;
  step.changes++;
  effects.own = true;
  if (record.type === 'attributes') effects.restyled ??= restyling(record);
  if (touched.size >= MAX_TOUCHED) return;
  if (record.type !== 'childList') touched.add(record.target);
  for (const node of [...record.addedNodes].slice(0, MAX_TOUCHED)) touched.add(node);
  for (const node of [...record.removedNodes].slice(0, MAX_TOUCHED - removed.length)) {
    removed.push({ from: record.target, text: clip(oneLine((node.textContent ?? '').slice(0, 400)), 200) });
  }
}

function originOf({ target: node }: MutationRecord, now: number): Origin {
  // Observers are told while the event that led to the change is still under way.
  if (acting && lastInput?.eventPhase) return 'input';
  return timer ?? (!acting || isRestless(node, now) ? 'page' : 'unknown');
}

function take(records: MutationRecord[]): void {
  const now = performance.now();
  const unprompted = new Set<Node>();
  for (const record of records) {
    listener?.(record);
    const origin = originOf(record, now);
    logChange(record, origin);
    if (timer === 'page') for (const node of nodesOf(record)) byPageTimer.set(node, now);
    if (origin === 'page') noteUnprompted(record.target, now);
    if (origin === 'page' || step.passive) unprompted.add(record.target);
    if (acting && origin === 'page') step.effects.background = true;
    else if (acting) noteOwn(record);
  }
  if (records.length === 0) return;
  noteTicks(records, unprompted);
  wake?.();
}

/** The nodes that a mutation has added, or the one that it has changed. */
export const nodesOf = ({ type, target, addedNodes }: MutationRecord): Iterable<Node> =>
  type === 'childList' ? addedNodes : [target];

export const isByPageTimer = (node: Node, since: number): boolean => (byPageTimer.get(node) ?? -1) >= since;

export function onMutation(notice: (record: MutationRecord) => void): void {
  listener = notice;
}

/** Takes in the mutations that the observer has not delivered yet. */
export function flushMutations(): void {
  take(observer.takeRecords());
}

export function watchRoot(root: Document | ShadowRoot): void {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterDataOldValue: true,
    attributeOldValue: true,
  });
}

export function watchDocument(): void {
  watchRoot(document);
  for (const signal of [SIGNAL.timerStarts, SIGNAL.timerEnds]) {
    hear<Origin | null>(signal, (origin) => {
      flushMutations();
      timer = origin ?? undefined;
    });
  }
  for (const type of INPUT_EVENTS) {
    const note = (event: Event): void => {
      if (!lastInput?.eventPhase && event.isTrusted) lastInput = event;
      if (acting && event.isTrusted && type.startsWith('key')) step.frameAfterClick = undefined;
      if (acting && event.isTrusted && type === 'pointerup') step.frameAfterClick = nextFrame();
      if (acting && type === 'input') logInput(event.composedPath()[0]);
    };
    addEventListener(type, note, { capture: true, passive: true });
  }
  for (const type of ['input', 'change', 'scroll']) {
    addEventListener(type, () => (step.effects.own ||= acting), { capture: true, passive: true });
  }
}

export function beginAction(passive = false): void {
  flushMutations();
  acting = true;
  step = { ...newStep(passive), earlierAnimations: new Set(document.getAnimations()) };
  tell(SIGNAL.begin, passive);
}

/** From now on, the timers that are already set count as the page's own. */
export function disownTimers(): void {
  tell(SIGNAL.begin);
}

export function setTarget(element: Element): void {
  step.target = element;
}

export function endAction(): Effects {
  flushMutations();
  acting = false;
  tell(SIGNAL.end);
  return step.effects;
}

/** The parts that the last action changed, and the text that it removed. */
export function lastChanges(): { parts: Element[]; removed: Removed[] } {
  const { target, touched, removed } = step;
  const elements = [target ?? [], ...touched].flat().map((node) => (isElement(node) ? node : parentOf(node)));
  const parts = [...new Set(elements)].filter((part): part is Element => part?.isConnected === true);
  const outermost = parts.filter((part) => !parts.some((other) => other !== part && isInside(part, other)));
  return { parts: outermost, removed: removed.filter(({ text }) => text) };
}

/** Resolves after the next frame is drawn. A hidden document draws none. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, 50);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      nextTask().then(() => resolve());
    });
  });
}

/** A timer would do too, but the browser delays those. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

function nextChange(ms: number): Promise<void> {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, ms);
  });
}

function isMoving(animation: Animation): boolean {
  const { target, earlierAnimations } = step;
  const effect = animation.effect as KeyframeEffect | null;
  if (!effect?.target || animation.playState !== 'running' || earlierAnimations.has(animation)) return false;
  // A ripple inside the clicked control reveals nothing.
  if (target && isInside(effect.target, target)) return false;
  const brief = Number(effect.getComputedTiming().endTime) <= 700;
  return brief && effect.getKeyframes().some((frame) => MOVING.test(Object.keys(frame).join()));
}

export interface Patience {
  /** The longest timer to wait for. */
  timerMs: number;
  boundMs: number;
  /** Waits for a frame, for what scrolling and layout set off. */
  frame?: boolean;
}

/** Waits for the action's timers, movements and DOM changes. False if the bound came first. */
export async function quiet({ timerMs, boundMs, frame }: Patience): Promise<boolean> {
  const end = performance.now() + boundMs;
  const drawn = step.frameAfterClick;
  step.frameAfterClick = undefined;
  if (frame) await (drawn ?? nextFrame());
  for (let calm = 0; performance.now() < end; ) {
    const before = step.changes;
    await nextTask();
    if (tell(SIGNAL.ask, timerMs) || (acting && document.getAnimations().some(isMoving))) {
      calm = 0;
      await nextChange(4);
    } else calm = step.changes === before ? calm + 1 : 0;
    if (calm >= 2) return true;
  }
  return false;
}

/** Whether a timer is due within `ms`: a one-off that an action's input started, or any but an old loop. */
export function hasTimerDue(whose: 'input' | 'any', ms: number): boolean {
  return tell(whose === 'input' ? SIGNAL.askInputDue : SIGNAL.askAnyDue, ms);
}

/** True while a page has next to nothing to show, or says that it is loading. */
export function looksUnfinished(): boolean {
  const { body } = document;
  if (!body) return document.readyState === 'loading';
  if (body.getElementsByTagName('*').length > 300) return false;
  const text = body.innerText ?? '';
  const bare = text.length < 200 && body.querySelector('input, select, textarea, button') === null;
  return (
    bare || LOADING_PAGE.test(text) || body.querySelector('[aria-busy=true], [role=progressbar]') !== null
  );
}
