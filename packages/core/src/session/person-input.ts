import type { Tab } from '../browser/tab/tab.ts';
import { within } from '../shared/waiting.ts';
import type { Secrets } from './secrets.ts';

/** What a person who has taken over does. Points are CSS pixels of the window. */
export type OperatorInput =
  | { type: 'move'; x: number; y: number }
  | { type: 'down' | 'up'; x: number; y: number; button: 'left' | 'middle' | 'right'; clicks: number }
  | { type: 'wheel'; x: number; y: number; deltaX: number; deltaY: number }
  /** One character, or a key as `press_key` takes it: `Enter`, `Control+a`. */
  | { type: 'key'; key: string }
  | { type: 'text'; text: string };

/** A page that is busy, or waits for a held request, must not keep the next input waiting for good. */
const INPUT_MS = 2000;

/** Passes a person's mouse and keys on to a page, and has what they type redacted. */
export class PersonInput {
  /** What was typed since the caret last moved in another way. */
  private run = '';
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly secrets: Secrets) {}

  /** Inputs reach the page in the order of these calls. */
  async send(tab: Tab, input: OperatorInput): Promise<void> {
    this.last = this.last.then(() => within(this.perform(tab, input), INPUT_MS, null).catch(() => {}));
    await this.last;
  }

  /** Hides what has been typed so far. Call it before any text leaves. */
  conceal(): void {
    this.secrets.noteTyped(this.run);
  }

  endRun(): void {
    this.conceal();
    this.run = '';
  }

  private async perform(tab: Tab, input: OperatorInput): Promise<void> {
    const { mouse, keyboard } = tab.page;
    if (input.type === 'text') {
      this.secrets.noteTyped(input.text);
      this.run += input.text;
      return keyboard.insertText(input.text);
    }
    if (input.type === 'key') {
      const isCharacter = [...input.key].length === 1;
      if (isCharacter) this.run += input.key;
      else if (input.key === 'Backspace') this.run = [...this.run].slice(0, -1).join('');
      else this.endRun();
      return isCharacter ? keyboard.type(input.key) : keyboard.press(input.key);
    }
    await mouse.move(input.x, input.y);
    if (input.type === 'wheel') await mouse.wheel(input.deltaX, input.deltaY);
    if (input.type === 'down') this.endRun();
    if (input.type === 'down' || input.type === 'up')
      await mouse[input.type]({ button: input.button, clickCount: input.clicks });
  }
}
