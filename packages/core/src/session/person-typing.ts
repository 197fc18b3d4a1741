import type { Frame } from '../browser/cdp/frame.ts';
import { focusedFrame } from '../browser/tab/keys.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Entry } from '../injected/dom/entries.ts';
import type { TypedField } from '../injected/input/person.ts';
import { lettersOf } from '../shared/fold.ts';
import { PERSON_INPUT_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import type { Secrets } from './secrets.ts';

const MAX_ENTRIES = 200;

const ask = <T>(question: Promise<T>): Promise<T | undefined> =>
  within(question, PERSON_INPUT_MS, undefined).catch(() => undefined);

/** Follows which fields a person's text goes into, so that it is hidden there and in what carries those fields. */
export class PersonTyping {
  /** What was typed since the caret last moved in another way. */
  private run = '';
  /** Each document's fields, as they were last read or as the last key should have left them. */
  private readonly typed = new Map<Frame, { tab: Tab; fields: TypedField[] }>();
  /** Of the take-overs that have ended. */
  private entries: Entry[] = [];

  constructor(private readonly secrets: Secrets) {}

  /** Wait for it before `text` is sent, since a page may post a code at its last digit. A deletion has no text. */
  async beforeEdit(tab: Tab, text: string): Promise<void> {
    this.run = text ? this.run + text : [...this.run].slice(0, -1).join('');
    const frame = tab.navigation.pending ? undefined : await ask(focusedFrame(tab));
    if (frame) await this.read(tab, frame, true);
    const focused = frame && this.typed.get(frame)?.fields.find(({ focused }) => focused);
    if (focused) focused.value += text;
    this.noteValues();
  }

  /** Wait for it before a click, or a key that is no edit. */
  async beforeMove(): Promise<void> {
    if (this.run || this.typed.size > 0) await this.readAll();
    this.conceal();
    this.run = '';
  }

  /** Has codes and passwords redacted wherever they show. Call it before any text leaves. */
  conceal(): void {
    for (const text of this.texts) this.secrets.noteTyped(text);
    for (const { value, password } of this.fields) if (password) this.secrets.notePassword(value);
  }

  /** The person has handed back. */
  async leave(tabs: Tab[]): Promise<void> {
    await this.beforeMove();
    const entries = this.fields.map(({ origin, naming, value }) => ({
      origin,
      naming,
      letters: lettersOf(value),
    }));
    this.entries = [...this.entries, ...entries.filter(({ letters }) => letters)].slice(-MAX_ENTRIES);
    const shown = tabs.filter(({ navigation }) => !navigation.pending).flatMap((tab) => tab.frames());
    if (this.typed.size > 0)
      await Promise.all(shown.map((frame) => ask(frame.call('withhold', this.entries))));
    this.typed.clear();
  }

  /** A server may send a form back filled in, and the browser fills it in again on the way back. */
  noteDocument(frame: Frame): void {
    if (this.entries.length > 0 && !this.typed.has(frame)) void ask(frame.call('withhold', this.entries));
  }

  private get fields(): TypedField[] {
    return [...this.typed.values()].flatMap(({ fields }) => fields);
  }

  /** Also what the boxes of a code make up together. */
  private get texts(): string[] {
    const values = this.fields.map(({ value }) => value);
    return [this.run, ...values, values.filter(({ length }) => length === 1).join('')];
  }

  private noteValues(): void {
    for (const text of this.texts) this.secrets.entries.note(text);
    for (const { value, names } of this.fields) this.secrets.entries.note(value, names);
  }

  private async readAll(): Promise<void> {
    await Promise.all([...this.typed].map(([frame, { tab }]) => this.read(tab, frame, false)));
    this.noteValues();
  }

  /** A page that has gone, or does not answer, keeps what is known of it. */
  private async read(tab: Tab, frame: Frame, edits: boolean): Promise<void> {
    if (frame.gone || tab.navigation.pending) return;
    const fields = await ask(frame.call('typedFields', this.run, edits));
    const known = this.typed.get(frame)?.fields ?? [];
    // A field that the page has emptied may have handed its text on.
    const emptied = known.filter(({ id }) => !fields?.some((field) => field.id === id && field.value));
    for (const { value, password } of emptied)
      if (password) this.secrets.notePassword(value);
      else this.secrets.noteTyped(value);
    if (fields) this.typed.set(frame, { tab, fields });
  }
}
