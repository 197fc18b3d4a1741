import type { ClickOutcome, Toggle } from '../../injected/input/click-guard.ts';
import type { Aim, Point } from '../../injected/input/pointer.ts';
import type { Target } from '../../injected/input/targets.ts';
import { TabwardenError } from '../../shared/result.ts';
import { OBSTACLE_MS, POLL_MS } from '../../shared/time-limits.ts';
import { sleep } from '../../shared/waiting.ts';
import { modifierOn } from '../../system/keyboard.ts';
import { type Frame, NotYet, unlessGone } from '../cdp/frame.ts';
import type { Tab } from './tab.ts';

/** An element that the caller named: the document that it is in, and how that document knows it. */
export interface Element {
  frame: Frame;
  target: Target;
}

/** Tries again while the obstacle may be a passing one: briefly, or up to `timeoutMs` if the page is loading. */
export async function retryUntilActionable<T>(
  tab: Tab,
  timeoutMs: number,
  attempt: () => Promise<T>,
): Promise<T> {
  const started = Date.now();
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      const waited = Date.now() - started;
      const hopeful = waited < OBSTACLE_MS || tab.traffic.busy;
      if (!(error instanceof NotYet) || !hopeful || waited > timeoutMs) throw error;
      await sleep(POLL_MS);
      tab.checkWanted();
    }
  }
}

/** Takes a point in a frame out to the tab's window, checking at each step that nothing covers it. */
async function inWindow(start: Frame, found: Point & { scrolled: boolean }, name: string): Promise<Point> {
  let point = found;
  let { scrolled } = found;
  let frame = start;
  for (; frame.parent; frame = frame.parent.frame) {
    point = await frame.parent.frame.call('throughFrame', frame.parent.nodeId, point, name);
    scrolled ||= point.scrolled;
  }
  // The browser routes input to frames by what it last drew, and scrolling sets off layout of its own.
  if (scrolled || frame !== start) await frame.call('nextFrame');
  if (scrolled && frame !== start) await Promise.all([frame.call('nextFrame'), start.call('nextFrame')]);
  return { x: point.x, y: point.y };
}

export async function pointAt({ frame, target }: Element, aim: Aim = {}): Promise<Point> {
  const first = await frame.call('locate', target, aim);
  const point = await inWindow(frame, first, target.ref);
  return first.scrolled ? inWindow(frame, await frame.call('locate', target, aim), target.ref) : point;
}

export interface Press {
  button?: 'left' | 'right' | 'middle';
  modifiers?: string[] | undefined;
  clickCount?: number;
  /** A point of the window that is known to lie on the element. */
  at?: Point | undefined;
  /** How long the button stays down. The signal releases it early. */
  hold?: { ms: number; signal: AbortSignal } | undefined;
}

async function press(
  tab: Tab,
  frame: Frame,
  { x, y }: Point,
  { button = 'left', clickCount = 1, modifiers: named = [], hold }: Press,
): Promise<void> {
  const { page, mouse } = tab;
  const modifiers = named.map((name) => modifierOn(tab.platform, name));
  const release = async (): Promise<void> => {
    if (hold) await mouse.up({ button });
    for (const key of modifiers.toReversed()) await page.keyboard.up(key);
  };
  const push = async (): Promise<void> => {
    for (const key of modifiers) await page.keyboard.down(key);
    if (!hold) return mouse.click(x, y, { button, clickCount });
    await mouse.move(x, y);
    await mouse.down({ button });
  };
  if (!hold) return frame.talk(push().finally(release));
  // The time that the button is down is no wait for the page, so it has no part in that bound.
  try {
    await frame.talk(push());
    await sleep(hold.ms, hold.signal);
  } finally {
    await frame.talk(release());
  }
}

/** Clicks the element and nothing else: a click that would land elsewhere is swallowed. Returns its state before. */
export async function clickOn(
  tab: Tab,
  { frame, target }: Element,
  how: Press = {},
): Promise<Toggle & { opensTab: boolean }> {
  tab.chooser = undefined;
  let outcome: ClickOutcome | undefined;
  let before: Toggle;
  try {
    const prepared = how.at ? undefined : await frame.call('prepareClick', target);
    before = prepared?.before ?? (await frame.call('guardClick', target));
    const point = prepared ? await inWindow(frame, prepared, target.ref) : (how.at as Point);
    await tab.checkPoint?.(point);
    await tab.unlessClosedBy(press(tab, frame, point, how));
  } finally {
    outcome = await unlessGone(frame.call('endClick'));
  }
  const { verdict, opensTab = false } = outcome ?? {};
  if (how.hold && verdict === 'missed' && outcome?.wentDown) {
    throw new TabwardenError(
      'not_actionable',
      `${target.ref} changed by itself while it was held, so the page did not get the release. It may have acted on the press. Take a snapshot.`,
    );
  }
  if (verdict === 'missed' || (verdict === 'unseen' && frame.parent)) {
    throw new NotYet(
      'not_actionable',
      `${target.ref} keeps moving from under the pointer, so nothing was clicked. Wait, then try again.`,
    );
  }
  if (verdict === 'unseen') {
    throw new TabwardenError(
      'not_actionable',
      `The browser did not pass the click on to ${target.ref}. Open the page in a new tab.`,
    );
  }
  return { ...before, opensTab };
}
