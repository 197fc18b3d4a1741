import type { Action, ActionContext } from '../actions/action.ts';
import { showPage } from '../actions/documents.ts';
import type { arrival, report, Some } from '../actions/output.ts';
import { DocumentGone } from '../browser/cdp/frame.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { clip } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
import { Changes } from '../snapshot/changes.ts';
import { roomIn } from '../snapshot/first-look.ts';
import { withObstacles } from '../snapshot/obstacles.ts';
import { type Content, pull } from '../snapshot/text.ts';

type Reported = Some<typeof report & typeof arrival>;

/** How things stood before the first step that could change them. */
interface Start {
  tab: Tab;
  documents: number;
  url: string;
  happenings: number;
  chooser: unknown;
}

/** A report that was put off, because a request of its step is held. */
export interface Suspended {
  start: Start | undefined;
  changes: Changes | undefined;
}

/** When this much of a page's text is new, its snapshot says it better than a list of changes. */
const NEW_PAGE_SHARE = 0.7;

/** What the steps of one call did to the page, all together. */
export class ChangeReport {
  private context: ActionContext | undefined;
  private start: Start | undefined;
  private changes: Changes | undefined;
  private interacted = false;
  private navigated = false;
  private scrolled: string | undefined;
  private readonly fields: Reported = {};

  constructor(private readonly signal: AbortSignal) {}

  async beforeStep(context: ActionContext, { effect, passive, opensTab }: Action): Promise<void> {
    this.context = context;
    if (effect === 'reads') return;
    const { tabs, tab } = context;
    const { documents } = tab.navigation;
    const { happenings } = tabs.notices;
    this.start ??= { tab, documents, url: tab.page.url(), happenings, chooser: tab.chooser };
    if (opensTab) return;
    if (effect === 'interacts') {
      this.interacted = true;
      if (tab === this.start.tab && documents === this.start.documents)
        this.changes ??= await Changes.from(tab);
      const begun = inEveryFrame(tab, (frame) => frame.call('begin', passive === true));
      // A document takes calls in order, and an action asks its document before it sends any input.
      if (tab.frames().length > 1) await begun;
      else begun.catch(() => {});
    } else if (tab.page.url() !== 'about:blank') {
      // A move within the document runs the page's code, as input does. A blank tab has none.
      tab.main.call('begin', true).catch(() => {});
    }
    tab.traffic.begin(effect === 'interacts');
  }

  /** Takes in a step that succeeded. `arrived`: it went to a page, which it has not shown. */
  note(settled: boolean, arrived: boolean, inView: string | undefined): void {
    this.fields.loading = settled ? undefined : true;
    this.navigated ||= arrived;
    this.scrolled = inView ?? this.scrolled;
  }

  /** `finishes`: the report follows at once. */
  async afterStep(tab: Tab, finishes: boolean): Promise<void> {
    tab.traffic.end();
    if (this.signal.aborted || tab.page.isClosed() || tab.navigation.pending || tab.stalled) return;
    const ended = await inEveryFrame(tab, (frame) => frame.call('end', finishes));
    const effects = ended.filter((found) => found !== undefined);
    if (this.changes?.document.gone === false) await this.changes.add(effects);
    const copied = effects.findLast((effect) => effect.copied !== undefined)?.copied;
    if (copied !== undefined && this.context) this.fields.copied = this.context.memory.clipboard = copied;
    this.fields.file_chooser = tab.chooser && tab.chooser !== this.start?.chooser ? true : undefined;
  }

  /** The browser is about to close, so there will be no page to report on. */
  forget(): void {
    this.start = undefined;
  }

  /** Leaves the report to the call that waits for the decision. */
  suspend(): Suspended {
    const { start, changes } = this;
    this.forget();
    return { start, changes };
  }

  /** Goes on with an earlier call's report. Without one, the page is shown whole. */
  async resume({ start, changes }: Partial<Suspended> = {}): Promise<void> {
    this.navigated ||= !changes;
    if (this.start) return;
    this.start = start;
    this.changes = changes;
    if (changes?.document.gone === false) await changes.claim();
  }

  /** After a failure, the report says only what did change, and its own failure does not hide the first. */
  async finish(failed: boolean): Promise<Reported> {
    if (!failed) return this.compose(false);
    const reported = await this.compose(true).catch((): Reported => ({}));
    return { ...reported, changed: reported.changed || undefined };
  }

  private async compose(failed: boolean): Promise<Reported> {
    const { start, context, fields } = this;
    if (!start || !context || context.tab.stalled) return {};
    const tab = await context.tabs.active();
    return againIfNavigated(tab, async () => {
      const moved = tab !== start.tab || tab.navigation.documents !== start.documents;
      const changed = this.interacted ? { changed: true } : {};
      if (failed && (tab.navigation.failure || !this.interacted)) return {};
      if (this.navigated || (moved && this.interacted))
        return { ...changed, ...(await showPage(context, tab)), ...fields };
      if (!this.changes) return fields;
      const last = tab.reported;
      const described = await this.describe(context, this.changes);
      // The page has gone elsewhere by itself since the last result.
      const arrived = last && last.document !== tab.main && (await showPage(context, tab));
      const movedOn = last && last.url !== tab.reported?.url && { url: tab.reported?.url };
      return { ...movedOn, ...described, ...arrived, ...fields };
    });
  }

  private async describe(context: ActionContext, changes: Changes): Promise<Reported> {
    const { tab, url: urlBefore, happenings } = this.start as Start;
    const described = await changes.describe(roomIn(context.settings.maxChars));
    const { changed, retitled, later, share, title, url } = described;
    const text = await withObstacles(tab, described.text);
    const withRest = (start: string): Content => (later ? { pieces: [start], later: [later] } : start);
    const happened =
      context.tabs.notices.happenings > happenings ||
      this.fields.file_chooser === true ||
      this.fields.copied !== undefined;
    if (url === urlBefore) {
      const inView = changed || !this.scrolled ? '' : `(in view:)\n${this.scrolled}`;
      const wrote = tab.traffic.written.find(({ fate }) => fate !== 'none')?.request;
      // Without this, a caller would take the button for dead and press it again.
      const sent =
        !changed && wrote?.status
          ? `(no text changed, but a ${wrote.method} to ${clip(wrote.url, 200)} was answered ${wrote.status})\n`
          : '';
      const any = changed || retitled || happened || this.scrolled !== undefined;
      return { changed: any, ...(retitled && { title }), content: withRest(text + inView + sent) };
    }
    if (share() > NEW_PAGE_SHARE) return { changed: true, ...(await showPage(context, tab)) };
    const { range } = await tab.main.call('inView', false);
    const content = changed
      ? withRest(text)
      : `(in view:)\n${(await pull([{ tab, frame: tab.main, range, options: { items: true } }], 2000)).text}`;
    return { changed: true, title, url, content };
  }
}

/** A page may redirect itself while it is being read. */
export async function againIfNavigated<T>(tab: Tab, read: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof DocumentGone) || tab.page.isClosed()) throw error;
      if (tries === 5)
        throw new TabwardenError(
          'navigation_failed',
          'The page keeps navigating by itself. Open another URL.',
        );
      await tab.committed();
    }
  }
}
