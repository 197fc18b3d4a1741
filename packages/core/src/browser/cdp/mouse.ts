import type { CDPSession } from 'playwright-core';
import type { Point } from '../../injected/input/pointer.ts';

export type Button = 'left' | 'right' | 'middle';

const OUTSIDE: Point = { x: -1, y: -1 };
const BUTTON_BITS: Record<Button, number> = { left: 1, right: 2, middle: 4 };
const MODIFIER_BITS: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const SHORTCUT_KEY = process.platform === 'darwin' ? 'Meta' : 'Control';
/** What a mouse reports as its pressure while a button is down. */
const PRESSED_FORCE = 0.5;

const bitOf = (key: string): number => MODIFIER_BITS[key === 'ControlOrMeta' ? SHORTCUT_KEY : key] ?? 0;

/** Moves and clicks. A drag goes through Playwright, which also carries what is dragged. */
export class Mouse {
  private at: Point = OUTSIDE;

  constructor(private readonly cdp: CDPSession) {}

  moveTo({ x, y }: Point, modifiers = 0): Promise<unknown> {
    this.at = { x, y };
    return this.cdp.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y, modifiers });
  }

  /** Takes it out of the window. What loads under a resting pointer is not entered when it is pointed at later. */
  withdraw(): void {
    if (this.at === OUTSIDE) return;
    this.moveTo(OUTSIDE).catch(() => {});
    this.at = OUTSIDE;
  }

  /** Some menus open only once the pointer has moved twice. */
  async glideTo({ x, y }: Point): Promise<void> {
    await this.moveTo({ x: (this.at.x + x) / 2, y: (this.at.y + y) / 2 });
    await this.moveTo({ x, y });
  }

  /** `held`: the modifier keys that are down. The events go together, since a move alone waits for a frame. */
  click({ x, y }: Point, button: Button, times: number, held: string[]): Promise<unknown> {
    const modifiers = held.reduce((bits, key) => bits | bitOf(key), 0);
    const sent = [this.moveTo({ x, y }, modifiers)];
    for (let clickCount = 1; clickCount <= times; clickCount++) {
      const event = { x, y, button, modifiers, clickCount };
      const down = { buttons: BUTTON_BITS[button], force: PRESSED_FORCE };
      sent.push(
        this.cdp.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...event, ...down }),
        this.cdp.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...event, buttons: 0 }),
      );
    }
    return Promise.all(sent);
  }
}
