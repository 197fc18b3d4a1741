import { focusedElement } from '../dom/tree.ts';
import { takesText } from './key-guard.ts';

/** A field may save its text when a press takes the focus from it. False if no field had the focus. */
export function leaveField(): boolean {
  const focused = focusedElement();
  if (!focused || !takesText(focused)) return false;
  (focused as HTMLElement).blur();
  return true;
}
