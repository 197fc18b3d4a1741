/** Keeps what a page was going to send anyway apart from what searching input makes it send. */
import { SIGNAL } from '../activity/signals.ts';
import { focusedElement } from '../dom/tree.ts';
import { takesText } from './key-guard.ts';

/** From now on, the timers that are already set count as the page's own. */
export function disownTimers(): void {
  dispatchEvent(new Event(SIGNAL.begin));
}

/** A field may save its text when a press takes the focus from it. False if no field had the focus. */
export function leaveField(): boolean {
  const focused = focusedElement();
  if (!focused || !takesText(focused)) return false;
  (focused as HTMLElement).blur();
  return true;
}
