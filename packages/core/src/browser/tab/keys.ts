/** Keys that reach one element, or nothing at all. */
import { randomUUID } from 'node:crypto';
import { KEY_SIGNAL } from '../../injected/dom/signals.ts';
import type { Stroke } from '../../injected/input/key-guard.ts';
import { FRAME_ANSWER_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { keysOn } from '../../system/keyboard.ts';
import { runInEveryDocument } from '../cdp/every-document.ts';
import { type Frame, NotYet, unlessGone } from '../cdp/frame.ts';
import type { Element } from './pointer.ts';
import type { Tab } from './tab.ts';

/** A character that has a key on some keyboard, but not on a US one. An emoji has none. */
export const isForeignKey = (key: string): boolean => key.length === 1 && /[^\p{ASCII}\p{C}]/u.test(key);

/** Presses a key such as `Enter`, `Control+a` or `ñ`, wherever the focus is. */
export async function pressKeys(
  { page: { keyboard }, devtools, platform }: Tab,
  combination: string,
): Promise<void> {
  const modifiers = keysOn(platform, combination);
  const key = modifiers.pop() as string;
  if (!isForeignKey(key)) return keyboard.press([...modifiers, key].join('+'));
  try {
    for (const name of modifiers) await keyboard.down(name);
    await devtools.pressCharacter(key, modifiers);
  } finally {
    for (const name of modifiers.toReversed()) await keyboard.up(name);
  }
}

/** Sends keys to where the element's document last aimed them, and tells what became of each. */
export class Keys {
  constructor(
    private readonly tab: Tab,
    readonly element: Element,
    private readonly gatesShut: Promise<unknown>,
  ) {}

  press(combination: string): Promise<Stroke> {
    return this.send(() => pressKeys(this.tab, combination));
  }

  type(character: string): Promise<Stroke> {
    if (isForeignKey(character)) return this.press(character);
    return this.send(() => this.tab.page.keyboard.type(character));
  }

  insert(text: string): Promise<Stroke> {
    return this.send(() => this.tab.page.keyboard.insertText(text));
  }

  private async send(input: () => Promise<unknown>): Promise<Stroke> {
    await this.gatesShut;
    this.tab.checkWanted();
    await this.tab.unlessClosedBy(this.tab.bounded(input()));
    const stroke = await unlessGone(this.element.frame.call('takeStroke'));
    return stroke ?? { fate: 'arrived', typed: true, focused: false };
  }
}

/**
 * Runs `work` with the key gate of every document shut, also of those that load meanwhile. The browser gives a
 * key to whatever has the focus when it arrives, so no check beforehand could keep it from another field.
 */
export async function withKeys<T>(tab: Tab, element: Element, work: (keys: Keys) => Promise<T>): Promise<T> {
  const hold = randomUUID();
  const signal = (name: string): string => `dispatchEvent(new CustomEvent('${name}', { detail: '${hold}' }))`;
  const shut = runInEveryDocument(tab.page, tab.main.cdp, signal(KEY_SIGNAL.shut));
  try {
    return await work(new Keys(tab, element, within(shut.started, FRAME_ANSWER_MS, null)));
  } finally {
    await within(shut.end(signal(KEY_SIGNAL.open)), FRAME_ANSWER_MS, null);
  }
}

/** The document that a key would go to. */
export async function focusedFrame({ main }: Tab): Promise<Frame> {
  for (let frame = main; ; ) {
    const nodeId = await frame.call('focusedFrame');
    const child = nodeId === undefined ? undefined : await frame.child(nodeId);
    if (!child) return frame;
    frame = child;
  }
}

/** Keys go to the focused frame, so every frame around the element must have passed the focus inwards. */
export async function requireFrameFocus({ frame, target }: Element): Promise<void> {
  for (let at = frame; at.parent; at = at.parent.frame) {
    if (!(await at.parent.frame.call('frameHasFocus', at.parent.nodeId))) {
      throw new NotYet(
        'not_actionable',
        `The frame of ${target.ref} does not take the focus, so no key was sent. Click it first.`,
      );
    }
  }
}
