import type { ActionContext, Outcome } from '../actions/action.ts';
import { showPage } from '../actions/documents.ts';
import type { Step } from '../actions/table.ts';
import { DocumentGone } from '../browser/cdp/frame.ts';
import { retryUntilActionable } from '../browser/tab/pointer.ts';
import { checkArrival, inEveryFrame, settle } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Session } from '../session/state.ts';
import { clip } from '../shared/marks.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import { Changes } from '../snapshot/changes.ts';
import { pull } from '../snapshot/text.ts';

/** When this much of a page's text is new, its snapshot says it better than a list of changes. */
const NEW_PAGE_SHARE = 0.7;

/** One call's steps, each run and settled, and the one report of what they did together. */
export class CallExecution {
  private context: ActionContext | undefined;
  private start:
    | { tab: Tab; documents: number; url: string; happenings: number; chooser: unknown }
    | undefined;
  private changes: Changes | undefined;
  private interacted = false;
  private navigated = false;
  private scrolled: string | undefined;
  private readonly fields: Fields = {};

  constructor(
    private readonly session: Session,
    private readonly signal: AbortSignal,
  ) {}

  async step({ action, input }: Step): Promise<Outcome> {
    const { session, signal } = this;
    signal.throwIfAborted();
    if (action.effect === 'manages') {
      this.start = undefined;
      return action.run({ session, signal, settings: session.settings } as ActionContext, input);
    }
    const tabs = await session.tabs(signal);
    const tab = action.effect === 'navigates' ? await tabs.responsive() : await tabs.active();
    if (action.effect !== 'navigates') await tab.committed();
    const since = tab.navigation.documents;
    let settled: boolean | undefined;
    const context: ActionContext = {
      ...{ session, signal, tabs, tab, settings: session.settings },
      element: (ref) => session.refs.resolve(ref, tab, tabs.all()),
      retryUntilActionable: (attempt) =>
        retryUntilActionable(tab, session.settings.elementTimeout * 1000, attempt),
      async settle(options) {
        settled = await settle(tabs, tab, since, options?.frame);
      },
    };
    this.context = context;
    tabs.refusedVisit = undefined;
    if (action.effect === 'reads') return againIfNavigated(tab, () => action.run(context, input));

    await this.begin(tabs, tab, action.effect === 'interacts');
    // A navigating action may have moved to a new tab.
    const acted = async (): Promise<[Tab, number]> => {
      const now = action.effect === 'navigates' ? await tabs.active() : tab;
      return [now, now === tab ? since : 0];
    };
    try {
      const { inView, ...outcome } = await action.run(context, input).catch((error) => {
        if (tabs.refusedVisit) checkArrival(tabs, tab, since);
        throw error;
      });
      const [last, documents] = await acted();
      settled ??= await settle(tabs, last, documents, action.effect === 'interacts');
      checkArrival(tabs, last, documents);
      this.fields.loading = settled ? undefined : true;
      this.navigated ||= action.effect === 'navigates' && outcome.content === undefined;
      if (inView !== undefined) this.scrolled = inView as string;
      return outcome;
    } catch (error) {
      if (signal.aborted && !tabs.closed) await tab.stopLoading();
      throw error;
    } finally {
      await this.end((await acted())[0]);
    }
  }

  /** What the steps did to the page. `failed`: a page that did not load is not shown. */
  async report(failed: boolean): Promise<Outcome> {
    const { start, context, fields } = this;
    if (!start || !context || context.tab.stalled) return {};
    const tab = await context.tabs.active();
    return againIfNavigated(tab, async () => {
      const moved = tab !== start.tab || tab.navigation.documents !== start.documents;
      const changed = this.interacted ? { changed: true } : {};
      if (failed && (tab.navigation.failure || !this.interacted)) return {};
      if (this.navigated || (moved && this.interacted))
        return { ...changed, ...(await showPage(context, tab)), ...fields };
      return this.changes ? { ...(await this.describe(context, this.changes)), ...fields } : fields;
    });
  }

  private async describe(context: ActionContext, changes: Changes): Promise<Outcome> {
    const { tab, url: urlBefore, happenings } = this.start as NonNullable<CallExecution['start']>;
    const [{ changed, text, share }, { title, url }] = await Promise.all([
      changes.describe(),
      tab.main.call('about'),
    ]);
    const happened = context.tabs.notices.happenings > happenings || this.fields.file_chooser === true;
    if (url === urlBefore) {
      const inView = changed || !this.scrolled ? '' : `(in view:)\n${this.scrolled}`;
      const { wrote } = tab.traffic;
      // Without this, a caller would take the button for dead and press it again.
      const sent =
        !changed && wrote?.status
          ? `(no text changed, but a ${wrote.method} to ${clip(wrote.url, 200)} was answered ${wrote.status})\n`
          : '';
      return { changed: changed || happened || this.scrolled !== undefined, content: text + inView + sent };
    }
    if (share > NEW_PAGE_SHARE) return { changed: true, ...(await showPage(context, tab)) };
    const { range } = await tab.main.call('inView', false);
    const content = changed
      ? text
      : `(in view:)\n${(await pull([{ tab, frame: tab.main, range }], 2000)).text}`;
    return { changed: true, title, url, content };
  }

  private async begin(tabs: Tabs, tab: Tab, interacts: boolean): Promise<void> {
    const { documents } = tab.navigation;
    this.start ??= {
      tab,
      documents,
      url: tab.page.url(),
      happenings: tabs.notices.happenings,
      chooser: tab.chooser,
    };
    if (interacts) {
      this.interacted = true;
      if (tab === this.start.tab && documents === this.start.documents)
        this.changes ??= await Changes.from(tab);
      await inEveryFrame(tab, (frame) => frame.call('begin'));
    }
    tab.traffic.begin();
  }

  private async end(tab: Tab): Promise<void> {
    tab.traffic.end();
    if (this.signal.aborted || tab.page.isClosed() || tab.navigation.pending || tab.stalled) return;
    const effects = (await inEveryFrame(tab, (frame) => frame.call('end'))).filter(
      (found) => found !== undefined,
    );
    if (this.changes?.document.gone === false) await this.changes.add(effects);
    const invalid = effects.flatMap((effect) => effect.invalid);
    const failed = tab.traffic.failed.map(({ resource_type: _, ...request }) => request);
    if (invalid.length > 0) this.fields.invalid = invalid;
    if (failed.length > 0) this.fields.failed_requests = failed;
    this.fields.file_chooser = tab.chooser && tab.chooser !== this.start?.chooser ? true : undefined;
  }
}

/** A page may redirect itself while it is being read. */
async function againIfNavigated<T>(tab: Tab, read: () => Promise<T>): Promise<T> {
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
