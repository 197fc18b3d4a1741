import type { Dialog } from 'playwright-core';
import type { Frame } from '../browser/cdp/frame.ts';
import { focusedFrame } from '../browser/tab/keys.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { DropdownOption } from '../injected/input/person.ts';
import { PERSON_INPUT_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';

/** What the browser would show outside the page, so that no picture of the page has it. */
export type PageQuestion = { id: number } & (
  | { type: 'dropdown'; options: DropdownOption[] }
  | { type: 'dialog'; kind: string; message: string; value: string }
);

/** `text` is for a prompt, and `option` is an index into a dropdown's options. */
export interface PageAnswer {
  accept: boolean;
  text?: string | undefined;
  option?: number | undefined;
}

interface Open {
  question: PageQuestion;
  answer(answer: PageAnswer): Promise<unknown>;
}

/** The dialogs and dropdowns that wait for a person who has taken over. */
export class PersonQuestions {
  private count = 0;
  private readonly open = new Map<Tab, Open>();

  of(tab: Tab | undefined): PageQuestion | undefined {
    return tab && this.open.get(tab)?.question;
  }

  /** `onAnswer` hears whether it was accepted. */
  addDialog(tab: Tab, dialog: Dialog, onAnswer: (accepted: boolean) => void): void {
    const [kind, message, value] = [dialog.type(), dialog.message(), dialog.defaultValue()];
    this.open.set(tab, {
      question: { id: ++this.count, type: 'dialog', kind, message, value },
      answer({ accept, text = value }) {
        onAnswer(accept);
        return accept ? dialog.accept(text) : dialog.dismiss();
      },
    });
  }

  /** Call it after an input that may have opened or closed one. */
  async lookForDropdown(tab: Tab): Promise<void> {
    const hasDialog = (): boolean => this.of(tab)?.type === 'dialog';
    if (hasDialog()) return;
    const look = async (): Promise<[Frame, DropdownOption[] | undefined]> => {
      const frame = await focusedFrame(tab);
      return [frame, await frame.call('openDropdown')];
    };
    const found = tab.navigation.pending ? undefined : within(look(), PERSON_INPUT_MS, undefined);
    const [frame, options] = (await found?.catch(() => undefined)) ?? [];
    if (hasDialog()) return;
    if (!frame || !options) return void this.open.delete(tab);
    this.open.set(tab, {
      question: { id: ++this.count, type: 'dropdown', options },
      answer: ({ accept, option = null }) => frame.call('closeDropdown', accept ? option : null),
    });
  }

  /** False if that question no longer waits. */
  async answer(id: number, answer: PageAnswer): Promise<boolean> {
    const [tab, open] = [...this.open].find(([, { question }]) => question.id === id) ?? [];
    if (!tab || !open) return false;
    this.open.delete(tab);
    await within(open.answer(answer), PERSON_INPUT_MS, null).catch(() => {});
    return true;
  }

  /** Those of one tab, or of all. */
  async dismiss(only?: Tab): Promise<void> {
    const open = [...this.open].filter(([tab]) => !only || tab === only);
    await Promise.all(open.map(([, { question }]) => this.answer(question.id, { accept: false })));
  }
}
