import { pressKeys } from '../browser/tab/keys.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { cached } from '../shared/objects.ts';
import { PERSON_INPUT_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import { type PageAnswer, PersonQuestions } from './person-questions.ts';
import { PersonTyping } from './person-typing.ts';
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

const isCharacter = (key: string): boolean => [...key].length === 1;

/** What the input adds to a field, which is nothing for a deletion. Undefined if it is no edit. */
function textOf(input: OperatorInput): string | undefined {
  if (input.type !== 'key') return input.type === 'text' ? input.text : undefined;
  return isCharacter(input.key) ? input.key : /Backspace$|Delete$/.test(input.key) ? '' : undefined;
}

async function perform(tab: Tab, input: OperatorInput): Promise<void> {
  const { mouse, keyboard } = tab.page;
  if (input.type === 'text') return keyboard.insertText(input.text);
  if (input.type === 'key')
    return isCharacter(input.key) ? keyboard.type(input.key) : pressKeys(tab, input.key);
  await mouse.move(input.x, input.y);
  if (input.type === 'wheel') await mouse.wheel(input.deltaX, input.deltaY);
  if (input.type === 'down' || input.type === 'up')
    await mouse[input.type]({ button: input.button, clickCount: input.clicks });
}

/** Passes a person's mouse and keys on to a page. */
export class PersonInput {
  readonly typing: PersonTyping;
  readonly questions: PersonQuestions = new PersonQuestions();
  /** Resolves when all that the person has done so far has reached the page, and is hidden. */
  done: Promise<unknown> = Promise.resolve();
  /** How many requests each tab had made before the person's first input. */
  private readonly before = new Map<Tab, number>();

  constructor(private readonly secrets: Secrets) {
    this.typing = new PersonTyping(secrets);
  }

  enter(): void {
    void this.inTurn(async () => {
      this.secrets.entries.active = true;
    });
  }

  /** Inputs reach the page in the order of these calls. While it shows a dialog, none does. */
  send(tab: Tab, input: OperatorInput, takeover: Takeover | undefined): Promise<unknown> {
    cached(this.before, tab, () => tab.requests.total);
    const hasDialog = (): boolean => this.questions.of(tab)?.type === 'dialog';
    const isLate = hasDialog();
    return this.inTurn(async () => {
      if (isLate || hasDialog()) return;
      const text = textOf(input);
      if (input.type === 'key' || input.type === 'text') await takeover?.noteTyping(tab).catch(() => {});
      if (text !== undefined) await this.typing.beforeEdit(tab, text);
      else if (input.type === 'key' || input.type === 'down') await this.typing.beforeMove();
      await within(perform(tab, input), PERSON_INPUT_MS, null);
      if (input.type === 'up' || input.type === 'key') await this.questions.lookForDropdown(tab);
    });
  }

  /** It does not wait for its turn, since the input that opened a dialog ends only with it. */
  answer(id: number, answer: PageAnswer): Promise<boolean> {
    this.secrets.entries.note(answer.text ?? '');
    this.secrets.noteTyped(answer.text ?? '');
    return this.questions.answer(id, answer);
  }

  /** The person has handed back. */
  leave(tabs: Tab[]): void {
    const dismissed = this.questions.dismiss();
    void this.inTurn(async () => {
      const { entries } = this.secrets;
      await dismissed;
      await this.typing.leave(tabs);
      for (const { page } of tabs) entries.noteCarriers(page.url());
      // A script may send what was typed in any encoding.
      for (const [{ requests }, total] of this.before)
        for (const url of requests.concealSince(total)) entries.noteCarriers(url);
      this.before.clear();
      entries.active = false;
    });
  }

  private inTurn(work: () => Promise<void>): Promise<unknown> {
    this.done = this.done.then(work).catch(() => {});
    return this.done;
  }
}
