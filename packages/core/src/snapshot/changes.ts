/** What an action has changed in a page, and what the page changed by itself. */
import { type Frame, unlessGone } from '../browser/cdp/frame.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { StepEffects } from '../injected/views.ts';
import { ITEM_LINE } from '../shared/marks.ts';
import { attribute, type ChangedTexts } from './attribution.ts';
import { compare, describeChanges, goneLine } from './diff.ts';
import { enter, FRAME_LINE } from './text.ts';

/** A document and its frames as lines, at one moment. */
interface PageReading extends ChangedTexts {
  text: string;
  /** Of a large document only the start is read. Readings can be compared if they have the same extent. */
  extent: string;
  title: string;
  url: string;
}

const WHOLE = '';
const COVERED = '(a dialog covers the page)\n';

/** `first`: another reading will follow, and will tell which texts have changed in between. */
async function readPage(tab: Tab, frame: Frame, first = false): Promise<PageReading> {
  await frame.noteListeners();
  const { text, covered, extent, title, url, byPage, byAction } = await frame.call('state', first);
  const extents = extent ? [`${frame.number}.${extent}`] : [];
  const inner = async (nodeId: string): Promise<string> => {
    const child = await enter(tab, frame, Number(nodeId), (entered) => readPage(tab, entered, first));
    if (typeof child === 'string') return child;
    byPage.push(...child.byPage);
    byAction.push(...child.byAction);
    if (child.extent) extents.push(child.extent);
    return child.text;
  };
  const parts = await Promise.all(
    text.split(FRAME_LINE).map((part, index) => (index % 2 ? inner(part) : part)),
  );
  const lines = (covered ? COVERED : '') + parts.join('');
  return { text: lines, extent: extents.sort().join(), title, url, byPage, byAction };
}

const ONLY_TOUCHED = '(a large page; only the parts that were touched:)\n';
const ONLY_THE_START = '(a large page; only its start and the parts that were touched were compared)\n';

interface Comparison {
  /** The action changed what the page shows. */
  changed: boolean;
  /** It also tells what the page did by itself. */
  text: string;
  /** How much of the page is new, from 0 to about 1. */
  share(): number;
}

interface Description extends Comparison {
  retitled: boolean;
  title: string;
  url: string;
}

/** Notes the page that a result is about to show, so that what changes in it later can be reported. */
export async function noteShown(tab: Tab): Promise<void> {
  const document = tab.main;
  // A large page that waits for nothing stays as it is, and is spared the reading.
  const mayChange =
    tab.traffic.listens ||
    tab.page.workers().length > 0 ||
    (await inEveryFrame(tab, (frame) => frame.call('isWorthKeeping'))).includes(true);
  const reading = mayChange ? await readPage(tab, document) : undefined;
  tab.reported = { document, url: tab.page.url(), ...reading };
}

/** Compares a document before and after an action. */
export class Changes {
  private own = false;
  private background = false;
  private restyled: string | undefined;
  private touched = '';
  private after: Promise<PageReading> | undefined;

  private constructor(
    private readonly tab: Tab,
    readonly document: Frame,
    private readonly before: PageReading | undefined,
  ) {}

  static async from(tab: Tab): Promise<Changes> {
    const document = tab.main;
    return new Changes(tab, document, await unlessGone(readPage(tab, document, true)));
  }

  /** Takes in what one step of the action did. */
  async add(effects: StepEffects[]): Promise<void> {
    for (const { own, background, restyled } of effects) {
      this.own ||= own;
      this.background ||= background;
      this.restyled ??= restyled;
    }
    if (this.before?.extent !== WHOLE && this.own) this.touched += await this.touchedLines(true);
  }

  /** What an approved request has changed is the action's doing, though it came between two calls. */
  async claim(): Promise<void> {
    await inEveryFrame(this.tab, (frame) => frame.call('claimChanges'));
    await this.add([{ own: true, background: false, copied: undefined }]);
  }

  /** Starts the reading that `describe` needs, so that it shares a trip with the end of the last step. */
  readAhead(): void {
    this.after = readPage(this.tab, this.document);
    this.after.catch(() => {});
  }

  async describe(): Promise<Description> {
    const { tab, document, before } = this;
    const { reported } = tab;
    const reading = this.after ?? readPage(tab, document);
    this.after = undefined;
    const after = await reading;
    const { title, url } = after;
    const retitled = title !== before?.title && !after.byPage.includes(title);
    tab.reported = { document, url, text: after.text, extent: after.extent };
    const last =
      reported?.document === document && reported.extent === after.extent ? reported.text : undefined;
    const compared = before?.extent === after.extent ? this.compare(before.text, after, last) : undefined;
    if (compared && after.extent === WHOLE) return { ...compared, retitled, title, url };
    const changed = this.own || compared?.changed === true;
    const text = compared
      ? `${compared.text}${this.touched}${ONLY_THE_START}`
      : this.own
        ? `${ONLY_TOUCHED}${await this.touchedLines(false)}`
        : '';
    return { changed, text, share: () => 0, retitled, title, url };
  }

  /** `last`: the page when it was last reported. */
  private compare(before: string, reading: PageReading, last: string | undefined): Comparison {
    const after = reading.text;
    const whole = compare(before, after);
    const split = this.background && !this.own ? { byItself: whole } : attribute(whole, reading);
    const lines = 'own' in split ? describeChanges(split.own) : '';
    const restyled = this.restyled && reading.extent === WHOLE;
    const own = lines || (restyled ? `(no text changed, only the ${this.restyled})\n` : '');
    const meanwhile = describeChanges(split.byItself);
    const earlier = last === undefined ? '' : describeChanges(compare(last, lines ? before : after));
    const byItself = lines ? earlier + meanwhile : earlier || meanwhile;
    return {
      changed: own !== '',
      text: byItself ? `(changed by itself:)\n${byItself}${own && `(changed by this action:)\n${own}`}` : own,
      share: () => lines.length / Math.max(after.replace(ITEM_LINE, '').length, 1),
    };
  }

  private async touchedLines(unreadOnly: boolean): Promise<string> {
    // A frame's own document may be read, and yet lie beyond what is read of the page.
    const parts = await inEveryFrame(this.tab, (frame) =>
      frame.call('touchedParts', unreadOnly && !frame.parent),
    );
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
