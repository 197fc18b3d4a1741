/** A closed shadow root is invisible to script, so the walk lists its likely hosts for the debugger. */
import { watchRoot } from '../activity/activity.ts';
import { styleStateOf } from '../changes/tree-styles.ts';
import { isRecording, tracked } from '../dom/dependencies.ts';
import { shadowOf } from '../dom/tree.ts';

const MAX_SUSPECTS = 100;
const checked = new WeakSet<Element>();
const suspects: Element[] = [];

export function noteHost(element: Element): void {
  const shadow = shadowOf(element);
  if (shadow) {
    watchRoot(shadow);
    if (isRecording()) tracked(() => styleStateOf(shadow));
    return;
  }
  const custom = element.localName.includes('-') && element.matches(':defined');
  if (!custom && (element.firstChild || element.localName !== 'div')) return;
  if (checked.has(element) || suspects.length >= MAX_SUSPECTS) return;
  // An empty div whose content has a size must get it from somewhere.
  if (!custom && (element.clientHeight === 0 || String(element.computedStyleMap().get('height')) !== 'auto'))
    return;
  checked.add(element);
  suspects.push(element);
}

export const hasSuspects = (): boolean => suspects.length > 0;
export const takeSuspects = (): Element[] => suspects.splice(0);
