/** What an action has changed in a page, and what the page changed by itself. */

import { type Frame, unlessGone } from '../browser/cdp/frame.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { State } from '../injected/render/comparing.ts';
import type { StepEffects } from '../injected/views.ts';
import { ITEM_LINE, MARK } from '../shared/marks.ts';
import { compare, type Difference } from './diff.ts';
import type { Line } from './lines.ts';
import { COVERED, describeChanges, goneLine, withoutClosedLayers } from './report.ts';
import { FRAME_LINE, withFrames } from './text.ts';

/** A document and its frames as lines, at one moment. */
interface PageReading extends ChangedTexts {
  text: string;
  /** Of a large document only the start is read. Readings can be compared if they have the same extent. */
  extent: string;
  title: string;
  url: string;
}

const WHOLE = '';

/** Each document's last text, which it does not send again. */
const known = new WeakMap<Frame, { version: number; text: string }>();

async function stateOf(frame: Frame, first: boolean): Promise<State & { text: string }> {
  const { version, text: old } = known.get(frame) ?? { version: 0, text: '' };
  let state = await frame.call('state', first, version, false);
  if (!state) {
    // Listeners that an earlier look put off are not new, and would pass for a change.
    await frame.noteListeners({ onlyNew: true });
    state = (await frame.call('state', first, version, true)) as State;
  }
  const { head, middle, tail } = state.edit;
  const text = old.slice(0, head) + middle + old.slice(old.length - tail);
  known.set(frame, { version: state.version, text });
  return { ...state, text };
}

/** `first`: another reading will follow, and will tell which texts have changed in between. */
async function readPage(tab: Tab, frame: Frame, first = false): Promise<PageReading> {
  const { text, covered, extent, title, url, byPage, byAction } = await stateOf(frame, first);
  const extents = extent ? [`${frame.number}.${extent}`] : [];
  const lines = await withFrames(tab, frame, text, async (entered) => {
    const child = await readPage(tab, entered, first);
    byPage.push(...child.byPage);
    byAction.push(...child.byAction);
    if (child.extent) extents.push(child.extent);
    return child.text;
  });
  return {
    text: (covered ? `${COVERED}\n` : '') + lines,
    extent: extents.sort().join(),
    title,
    url,
    byPage,
    byAction,
  };
}

const ONLY_TOUCHED = '(a large page; only the parts that were touched:)\n';
const ONLY_THE_START = '(a large page; only its start and the parts that were touched were compared)\n';

interface Comparison {
  /** The action changed what the page shows. */
  changed: boolean;
  /** It also tells what the page did by itself. */
  text: string;
  /** The rest of the long runs of records that the text has shortened. */
  later?: string;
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
    (await inEveryFrame(tab, (frame) => frame.call('isWorthKeeping'))).includes(true) ||
    // The page's last timer may have sent a request just now.
    tab.traffic.listens;
  const reading = mayChange ? await readPage(tab, document) : undefined;
  tab.reported = { document, url: tab.page.url(), ...reading };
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

  /** `room`: how long the text may be before its runs of records are shortened. */
  async describe(room: number): Promise<Description> {
    const { tab, document, before } = this;
    const { reported } = tab;
    const after = await readPage(tab, document);
    const { title, url } = after;
    const retitled = title !== before?.title && !after.byPage.includes(title);
    tab.reported = { document, url, text: after.text, extent: after.extent };
    const last =
      reported?.document === document && reported.extent === after.extent ? reported.text : undefined;
    const compared =
      before?.extent === after.extent ? this.compare(before.text, after, last, room) : undefined;
    if (compared && after.extent === WHOLE) return { ...compared, retitled, title, url };
    const changed = this.own || compared?.changed === true;
    const text = compared
      ? `${compared.text}${this.touched}${ONLY_THE_START}`
      : this.own
        ? `${ONLY_TOUCHED}${await this.touchedLines(false)}`
        : '';
    return { ...compared, changed, text, share: () => 0, retitled, title, url };
  }

  /** `last`: the page when it was last reported. */
  private compare(before: string, reading: PageReading, last: string | undefined, room: number): Comparison {
    const after = reading.text;
    const whole = compare(before, after);
    const split = this.background && !this.own ? { byItself: whole } : attribute(whole, reading);
    const { text: lines = '', later = '' } = 'own' in split ? describeChanges(split.own, room) : {};
    const restyled = this.restyled && reading.extent === WHOLE;
    const own = lines || (restyled ? `(no text changed, only the ${this.restyled})\n` : '');
    // Beside what the action did, it is no news that a message has faded.
    const aside = (difference: Difference): string =>
      describeChanges(lines ? withoutClosedLayers(difference) : difference).text;
    const meanwhile = aside(split.byItself);
    const earlier = last === undefined ? '' : aside(compare(last, lines ? before : after));
    const byItself = lines ? earlier + meanwhile : earlier || meanwhile;
    const parts = [`(changed by itself:)\n${byItself}`, own && `(changed by this action:)\n${own}`];
    if (byItself.length > room / 10) parts.reverse();
    const news = 'own' in split ? split.own.come.reduce((sum, { text }) => sum + text.length + 1, 0) : 0;
    return {
      changed: own !== '',
      text: byItself ? parts.join('') : own,
      later,
      share: () => news / Math.max(after.replace(ITEM_LINE, '').length, 1),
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
      ...(part?.removed.map((line) => goneLine(line)) ?? []),
    ]);
    return lines.map((line) => `${line}\n`).join('');
  }
}

/** The texts that the page changed by itself during an action, and those that the action may have changed. */
interface ChangedTexts {
  byPage: string[];
  byAction: string[];
}

const MARKS = new RegExp(`(${MARK.open}[\\d.]+${MARK.close})`);
/** A ref with its role, and other signs that are ours and not the page's. */
const NOTATION = new RegExp(
  `\\[${MARK.open}[\\d.]+${MARK.close}\\] \\w+:|${MARK.open}[\\d.]+${MARK.close}|^\\d+\\. `,
  'g',
);

/** Splits a difference in two. A line is the page's only if the page's own texts explain all that is new in it. */
function attribute(
  whole: Difference,
  { byPage, byAction }: ChangedTexts,
): { own: Difference; byItself: Difference } {
  const texts = [...new Set(byPage)]
    .filter((text) => !byAction.includes(text))
    .sort((a, b) => b.length - a.length);
  const strip = (words: string): string => texts.reduce((rest, text) => rest.replaceAll(text, ''), words);
  const restOf = ({ text }: Line): string =>
    text
      .split(MARKS)
      .map((part, index) => (index % 2 ? part : strip(part)))
      .join('');

  function unprompted(lines: Line[], others: Line[]): Set<Line> {
    const counterparts = new Set(texts.length > 0 ? others.map(restOf) : []);
    return new Set(
      lines.filter((line) => {
        const rest = restOf(line);
        const isTheActions = byAction.some((text) => text.length > 2 && line.text.includes(text));
        if (rest === line.text || isTheActions) return false;
        return counterparts.has(rest) || !/[\p{L}\p{N}]/u.test(rest.replace(NOTATION, ''));
      }),
    );
  }

  const [gone, come] = [unprompted(whole.gone, whole.come), unprompted(whole.come, whole.gone)];
  return {
    own: {
      ...whole,
      gone: whole.gone.filter((line) => !gone.has(line)),
      come: whole.come.filter((line) => !come.has(line)),
    },
    byItself: { ...whole, gone: [...gone], come: [...come] },
  };
}
