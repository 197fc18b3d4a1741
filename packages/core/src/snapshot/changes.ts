import { type Frame, unlessGone } from '../browser/cdp/frame.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { StepEffects } from '../injected/views.ts';
import { describeChanges, goneLine } from './diff.ts';
import { enter, FRAME_LINE } from './text.ts';

const COVERED = '(a dialog covers the page)\n';

/** The whole of a document and its frames as lines; nothing if it is too large to compare. */
async function linesOf(tab: Tab, frame: Frame): Promise<string | undefined> {
  const { text, covered } = await frame.call('state');
  if (text === undefined) return undefined;
  const inner = (nodeId: string): Promise<string | undefined> =>
    enter(tab, frame, Number(nodeId), (child) => linesOf(tab, child));
  const parts = await Promise.all(
    text.split(FRAME_LINE).map((part, index) => (index % 2 ? inner(part) : part)),
  );
  return (covered ? COVERED : '') + parts.join('');
}

async function capture(tab: Tab, document: Frame): Promise<string | undefined> {
  await document.noteListeners();
  return linesOf(tab, document);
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
    private readonly before: string | undefined,
  ) {}

  static async from(tab: Tab): Promise<Changes> {
    const document = tab.main;
    return new Changes(tab, document, await unlessGone(capture(tab, document)));
  }

  /** Takes in what one step of the action did. */
  async add(effects: StepEffects[]): Promise<void> {
    for (const { own, background, restyled } of effects) {
      this.own ||= own;
      this.background ||= background;
      this.restyled ??= restyled;
    }
    if (this.before === undefined) this.touched += await this.touchedParts();
  }

  /** `changed` counts only what the action did; the text also tells what the page did by itself. */
  async describe(): Promise<{ changed: boolean; text: string; share: number }> {
    const { tab, document, before } = this;
    const last = tab.reported?.document === document ? tab.reported.text : undefined;
    const after = before === undefined ? undefined : await capture(tab, document);
    tab.reported = after === undefined ? undefined : { document, text: after };
    if (before === undefined || after === undefined) {
      const text = this.own ? this.touched || (await this.touchedParts()) : '';
      return {
        changed: this.own,
        text: text && `(a large page; only the parts that were touched:)\n${text}`,
        share: 0,
      };
    }
    const lines = describeChanges(before, after);
    const unprompted = this.background && !this.own;
    const earlier = last === undefined ? '' : describeChanges(last, unprompted ? after : before);
    const byItself = earlier || (unprompted ? lines : '');
    const own =
      (unprompted ? '' : lines) || (this.restyled ? `(no text changed, only the ${this.restyled})\n` : '');
    const text = byItself
      ? `(changed by itself:)\n${byItself}${own && `(changed by this action:)\n${own}`}`
      : own;
    return { changed: own !== '', text, share: lines.length / Math.max(after.length, 1) };
  }

  private async touchedParts(): Promise<string> {
    const parts = await inEveryFrame(this.tab, (frame) => frame.call('touchedParts'));
    const lines = parts.flatMap((part) => [
      ...(part?.removed.map(goneLine) ?? []),
      ...(part?.now
        .split(FRAME_LINE)[0]
        ?.split('\n')
        .filter(Boolean)
        .map((line) => `~ ${line}`) ?? []),
    ]);
    return lines.map((line) => `${line}\n`).join('');
  }
}
