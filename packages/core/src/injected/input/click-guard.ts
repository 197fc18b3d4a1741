/** Swallows a click if, since it was aimed, its target has changed or something else has moved under the pointer. */

import { checkedState } from '../aria/values.ts';
import { swallow } from '../dom/events.ts';
import { SIGNAL } from '../dom/signals.ts';
import { closest, elementAt } from '../dom/tree.ts';
import { isDrawnFor, locate, type Point, reaches } from './pointer.ts';
import {
  called,
  changeTestFor,
  hold,
  release,
  requireEnabled,
  resolve,
  survives,
  type Target,
} from './targets.ts';

export interface ClickOutcome {
  verdict: 'unseen' | 'hit' | 'missed';
  /** The button went down on the target, whatever came after. */
  wentDown: boolean;
  /** The browser is about to open a link in another tab. */
  opensTab: boolean;
}

interface Guard {
  target: Target;
  verdict: ClickOutcome['verdict'];
  pressed?: true;
  wentDown?: true;
  onLink?: MouseEvent;
  stop: AbortController;
}

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'contextmenu'];
const MOVE_EVENTS = ['pointerout', 'pointerover', 'pointermove'];
let guard: Guard | undefined;

/** Guards the coming click, and returns the target's state before it. */
export function guardClick(target: Target): Toggle {
  endClick();
  requireEnabled(resolve(target), called(target));
  const element = hold(target);
  const watch: Guard = { target, verdict: 'unseen', stop: new AbortController() };
  const { signal } = watch.stop;
  const hasChanged = changeTestFor(target);
  let [arrived, clicked] = [false, false];
  const checkRecord = ({ isTrusted }: Event): void => {
    if (!isTrusted || watch.verdict === 'missed' || clicked) return;
    if (hasChanged(arrived)) watch.verdict = 'missed';
    arrived = true;
  };
  const check = (event: MouseEvent): void => {
    if (!event.isTrusted) return;
    checkRecord(event);
    clicked ||= event.type.endsWith('click');
    if (watch.verdict === 'unseen') {
      const hit = elementAt(event.clientX, event.clientY);
      watch.verdict = hit && (reaches(hit, element, false) || isDrawnFor(hit, element)) ? 'hit' : 'missed';
    }
    if (watch.verdict === 'hit') watch.wentDown = true;
    if (watch.verdict !== 'hit') swallow(event);
    else if (
      event.type.endsWith('click') &&
      closest(event.composedPath()[0] as Node, (at) => at.matches(':any-link'))
    )
      watch.onLink = event;
  };
  for (const type of MOVE_EVENTS) addEventListener(type, checkRecord, { capture: true, signal });
  for (const type of PRESS_EVENTS) addEventListener(type as 'click', check, { capture: true, signal });
  addEventListener(SIGNAL.pressed, () => (watch.pressed = true), { signal });
  // The browser's own menu would take the tab's input, and a middle click pastes what other programs selected.
  addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  addEventListener('paste', (event) => event.isTrusted && swallow(event), { capture: true, signal });
  guard = watch;
  return toggleOf(element, target);
}

export function prepareClick(target: Target): Point & { scrolled: boolean; before: Toggle } {
  return { ...locate(target, { enabled: true }), before: guardClick(target) };
}

export function endClick(): ClickOutcome {
  // A page can keep the events from our check, but not from the watch.
  const verdict = guard?.verdict === 'unseen' && guard.pressed ? 'hit' : (guard?.verdict ?? 'unseen');
  const [click, wentDown] = [guard?.onLink, guard?.wentDown === true];
  const elsewhere =
    click?.button === 1 || (click?.button === 0 && (click.ctrlKey || click.metaKey || click.shiftKey));
  guard?.stop.abort();
  if (guard && verdict !== 'hit') release(guard.target);
  guard = undefined;
  return { verdict, wentDown, opensTab: elsewhere && !click.defaultPrevented };
}

export interface Toggle {
  toggle: 'checkbox' | 'radio' | undefined;
  checked: boolean | 'mixed';
  called: string;
}

function toggleOf(element: Element, target: Target): Toggle {
  const native = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
  return {
    toggle: native ? (element.type as 'radio') : undefined,
    checked: checkedState(element),
    called: called(target),
  };
}

/** Nothing if the click took the toggle off the page, as ticking a task off a list may. */
export function inspectHeldToggle(target: Target): Toggle | undefined {
  return survives(target) ? toggleOf(resolve(target), target) : undefined;
}
