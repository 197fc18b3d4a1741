import type { Tab } from '../browser/tab/tab.ts';
import { cached } from '../shared/objects.ts';
import { PERSON_INPUT_MS, READ_TYPED_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import type { Secrets } from './secrets.ts';
import type { Takeover } from './takeover.ts';

/** What a person who has taken over does. Points are CSS pixels of the window. */
export type OperatorInput =
  | { type: 'move'; x: number; y: number }
  | { type: 'down' | 'up'; x: number; y: number; button: 'left' | 'middle' | 'right'; clicks: number }
  | { type: 'wheel'; x: number; y: number; deltaX: number; deltaY: number }
  /** One character, or a key as `press_key` takes it: `Enter`, `Control+a`. */
  | { type: 'key'; key: string }
  | { type: 'text'; text: string };

/** Of the focused field in each frame. */
async function focusedValues({ page }: Tab): Promise<string[]> {
  const asked = page.frames().map((frame) => {
    const values = frame
      .locator('input:focus')
      .evaluateAll((all) => all.map((one) => (one as HTMLInputElement).value));
    return within(values, READ_TYPED_MS, []).catch(() => []);
  });
  return (await Promise.all(asked)).flat().map(String);
}

/** Passes a person's mouse and keys on to a page, and has what they type redacted. */
export class PersonInput {
  /** What was typed since the caret last moved in another way. */
  private run = '';
  /** The tab whose focused field has been edited since it was last read. */
  private edited: Tab | undefined;
  /** How many requests each tab had made before the person's first input. */
  private readonly before = new Map<Tab, number>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly secrets: Secrets) {}

  /** Inputs reach the page in the order of these calls. */
  async send(tab: Tab, input: OperatorInput, takeover: Takeover | undefined): Promise<void> {
    cached(this.before, tab, () => tab.traffic.total);
    if (input.type === 'key' || input.type === 'text')
      this.last = this.last.then(() => takeover?.noteTyping(tab)).catch(() => {});
    this.last = this.last.then(() => within(this.perform(tab, input), PERSON_INPUT_MS, null).catch(() => {}));
    await this.last;
  }

  /** Hides what has been typed so far. Wait for it before any text leaves. */
  async conceal(): Promise<void> {
    const { edited } = this;
    this.secrets.noteTyped(this.run);
    this.edited = undefined;
    // A correction, or a page that formats, makes the value differ from the keys.
    if (edited) for (const value of await focusedValues(edited)) this.secrets.noteTyped(value);
  }

  /** The person has handed back. */
  leave(): void {
    this.secrets.noteTyped(this.run);
    this.run = '';
    // A search box sends each start of a word, which no redactor should take for a secret.
    for (const [{ traffic }, total] of this.before) {
      for (const request of traffic.log.slice(Math.max(0, traffic.log.length - (traffic.total - total))))
        request.url = request.url.replace(/\?.*/s, '?…');
    }
    this.before.clear();
  }

  private async endRun(): Promise<void> {
    await this.conceal();
    this.run = '';
  }

  private async perform(tab: Tab, input: OperatorInput): Promise<void> {
    const { mouse, keyboard } = tab.page;
    if (input.type === 'text') {
      this.secrets.noteTyped(input.text);
      this.run += input.text;
      this.edited = tab;
      return keyboard.insertText(input.text);
    }
    if (input.type === 'key') {
      const isCharacter = [...input.key].length === 1;
      if (isCharacter) this.run += input.key;
      else if (input.key === 'Backspace') this.run = [...this.run].slice(0, -1).join('');
      else await this.endRun();
      if (isCharacter || input.key === 'Backspace' || input.key === 'Delete') this.edited = tab;
      return isCharacter ? keyboard.type(input.key) : keyboard.press(input.key);
    }
    await mouse.move(input.x, input.y);
    if (input.type === 'wheel') await mouse.wheel(input.deltaX, input.deltaY);
    if (input.type === 'down') await this.endRun();
    if (input.type === 'down' || input.type === 'up')
      await mouse[input.type]({ button: input.button, clickCount: input.clicks });
  }
}
