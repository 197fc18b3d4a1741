import { type Frame, unlessGone } from '../browser/cdp/frame.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { StepEffects } from '../injected/views.ts';
import { attribute, type ChangedTexts } from './attribution.ts';
import { compare, describeChanges, goneLine } from './diff.ts';
import { ITEM_LINE } from './items.ts';
import { enter, FRAME_LINE } from './text.ts';

const COVERED = '(a dialog covers the page)\n';

/** A document and its frames at one moment. It has no text if it is too large to compare. */
interface Reading extends ChangedTexts {
  text: string | undefined;
  title: string;
}

async function read(tab: Tab, frame: Frame, first: boolean): Promise<Reading> {
  const { text, covered, ...reading } = await frame.call('state', first);
  if (text === undefined) return { ...reading, text };
  const inner = async (nodeId: string): Promise<string | undefined> => {
    const child = await enter(tab, frame, Number(nodeId), (entered) => read(tab, entered, first));
    if (typeof child === 'string') return child;
    reading.byPage.push(...child.byPage);
    reading.byAction.push(...child.byAction);
    return child.text;
  };
  const parts = await Promise.all(
    text.split(FRAME_LINE).map((part, index) => (index % 2 ? inner(part) : part)),
  );
  return { ...reading, text: (covered ? COVERED : '') + parts.join('') };
}

/** `first`: another reading will follow, and will tell which texts have changed in between. */
async function capture(tab: Tab, document: Frame, first = false): Promise<Reading> {
  await document.noteListeners();
  return read(tab, document, first);
}

export interface Description {
  /** The action changed what the page shows. */
  changed: boolean;
  retitled: boolean;
  /** It also tells what the page did by itself. */
  text: string;
  /** How much of the page is new, from 0 to about 1. */
  share: number;
}

/** Compares a document before and after an action. */
export class Changes {
  private own = false;
  private background = false;
  private restyled: string | undefined;
  private touched = '';

  private constructor(
    private readonly tab: Tab,
    readonly document: Frame,
    private readonly before: Reading | undefined,
  ) {}

  static async from(tab: Tab): Promise<Changes> {
    const document = tab.main;
    return new Changes(tab, document, await unlessGone(capture(tab, document, true)));
  }

  /** Takes in what one step of the action did. */
  async add(effects: StepEffects[]): Promise<void> {
    for (const { own, background, restyled } of effects) {
      this.own ||= own;
      this.background ||= background;
      this.restyled ??= restyled;
    }
    if (this.before?.text === undefined) this.touched += await this.touchedParts();
  }

  async describe(): Promise<Description> {
    const { tab, document } = this;
    const last = tab.reported?.document === document ? tab.reported.text : undefined;
    const reading = await capture(tab, document);
    const [before, after] = [this.before?.text, reading.text];
    const retitled = reading.title !== this.before?.title && !reading.byPage.includes(reading.title);
    tab.reported = after === undefined ? undefined : { document, text: after };
    if (before === undefined || after === undefined) {
      const parts = this.own ? this.touched || (await this.touchedParts()) : '';
      const text = parts && `(a large page; only the parts that were touched:)\n${parts}`;
      return { changed: this.own, retitled, text, share: 0 };
    }
    const whole = compare(before, after);
    const split = this.background && !this.own ? { byItself: whole } : attribute(whole, reading);
    const lines = 'own' in split ? describeChanges(split.own) : '';
    const own = lines || (this.restyled ? `(no text changed, only the ${this.restyled})\n` : '');
    const meanwhile = describeChanges(split.byItself);
    const earlier = last === undefined ? '' : describeChanges(compare(last, lines ? before : after));
    const byItself = lines ? earlier + meanwhile : earlier || meanwhile;
    return {
      changed: own !== '',
      retitled,
      text: byItself ? `(changed by itself:)\n${byItself}${own && `(changed by this action:)\n${own}`}` : own,
      share: lines.length / Math.max(after.replace(ITEM_LINE, '').length, 1),
    };
  }

  private async touchedParts(): Promise<string> {
    const parts = await inEveryFrame(this.tab, (frame) => frame.call('touchedParts'));
    const lines = parts.flatMap((part) => [
      ...(part?.now
        .split(FRAME_LINE)[0]
        ?.split('\n')
        .filter(Boolean)
        .map((line) => `~ ${line}`) ?? []),
      ...(part?.removed.map(goneLine) ?? []),
    ]);
    return lines.map((line) => `${line}\n`).join('');
  }
}
