/** Does one row after another in a flow's session, each from the same start. */
import type { ActionContext } from '../actions/action.ts';
import { actions } from '../actions/table.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { complaintIn } from '../flows/complaint.ts';
import type { RowOutcome } from '../flows/report.ts';
import { RowWrites } from '../flows/row-writes.ts';
import type { FlowStep } from '../flows/steps.ts';
import { clip, oneLine } from '../shared/marks.ts';
import { type Failure, type Fields, type Result, TabwardenError, toFailure } from '../shared/result.ts';
import type { FlowSession } from './flow-session.ts';

export interface Row {
  /** Counted from 1. */
  number: number;
  cells: string[];
  steps: FlowStep[];
  /** Notes on the disk that its outcome is unknown. It is called before each write. */
  beforeWrite(): void;
}

const MAX_MESSAGE = 1500;
/** One try may only bring the news of a crash, and another meet the next. */
const TRIES = 3;
const CRASHED = new TabwardenError('browser_crashed', 'The browser crashed or was closed.');

const givesInput = ({ input }: FlowStep): boolean => {
  const { effect = 'interacts', passive } = actions[String(input.action)] ?? {};
  return effect === 'interacts' && !passive;
};

const pathsIn = (results: Result[]): string[] =>
  results
    .flatMap((result) => [result, ...((result.downloads ?? []) as Result[])])
    .flatMap(({ path }) => (path ? String(path) : []));

export class RowRunner {
  private readonly writes: RowWrites;
  /** The page on which the setup ended. Without `documents`, the tab has left it. */
  private readonly start: { url: string; documents: number | undefined };
  /** The tab in which a row begins, and all that stay open from one row to the next. */
  private home: Tab | undefined;
  private kept: Tab[];
  /** A failed row's page is still shown. */
  private isSpoilt = false;

  /** Make it once the setup has run. */
  constructor(private readonly session: FlowSession) {
    const { settings, writes, browser } = session.state;
    this.writes = new RowWrites(settings, (write) => writes.refusalOf(write));
    this.home = browser.tabs?.current;
    this.kept = browser.tabs?.all() ?? [];
    this.start = { url: this.home?.page.url() ?? '', documents: this.home?.navigation.documents };
  }

  /** Throws if no row can begin, since the browser does not start or the session has ended. */
  async prepare(): Promise<void> {
    const { tabs } = this.writes;
    const isTidy = tabs?.all().length === this.kept.length && tabs.current === this.home && !tabs.crash;
    const result = this.isGuarded && isTidy && !this.isSpoilt ? undefined : await this.tidy();
    if (result?.ok === false) throw new TabwardenError(result.error, result.message);
    this.writes.tabs?.reuseIds();
  }

  async run({ number, cells, steps, beforeWrite }: Row): Promise<RowOutcome> {
    const { session, writes } = this;
    const results: Result[] = [];
    writes.begin(cells, beforeWrite);
    const { failure, where, lastInput } = await this.runSteps(steps, results);
    if (!failure) {
      const saved = pathsIn(results);
      const hasWritten = writes.end();
      if (saved.length > 0) return { status: 'done', message: `Saved ${[...new Set(saved)].join(', ')}` };
      const said = complaintIn(results.slice(0, lastInput), results.slice(lastInput), '') ?? '';
      return { status: 'done', message: hasWritten ? '' : `It sent no write. ${said}`.trim() };
    }
    const doubtful = writes.seal();
    const cause = await this.causeOf(failure);
    const said = complaintIn(results.slice(0, lastInput), results.slice(lastInput), cause);
    const { path } = this.isGuarded ? await session.screenshot(`row-${number}`) : { path: undefined };
    // Leaving the page ends its timers, so only then is it sure what the row has sent.
    this.isSpoilt = true;
    await this.tidy();
    const write = doubtful();
    writes.end();
    const sentences = [
      write && `${write} may have taken effect, so look at the site.`,
      clip(`${where} failed: ${cause}`, MAX_MESSAGE),
      said,
      path && `Screenshot: ${path}`,
    ];
    const message = oneLine(session.state.redact(sentences.filter(Boolean).join(' ')));
    return { status: write ? 'unknown' : 'failed', message };
  }

  /** A context that has replaced a crashed one has no gate yet. */
  private get isGuarded(): boolean {
    const { tabs } = this.writes;
    return tabs?.closed === false && tabs === this.session.state.browser.tabs;
  }

  /** `lastInput` is the place among `results` of the last step that gave the page input. */
  private async runSteps(
    steps: FlowStep[],
    results: Result[],
  ): Promise<{ failure?: Failure; where?: string; lastInput: number }> {
    const { session, writes } = this;
    const labelled = steps.map((step, at) => ({ step, where: `Step ${at + 1} (${step.label})` }));
    let lastInput = Number.POSITIVE_INFINITY;
    for (const { step, where } of [...this.wayBack(steps), ...labelled]) {
      try {
        if (!this.isGuarded) throw CRASHED;
        if (givesInput(step)) writes.beforeInput();
      } catch (error) {
        return { failure: toFailure(error), where, lastInput };
      }
      const result = await session.step(step);
      // A control that is missing got no input, so the page's answer is to the step before.
      if (givesInput(step) && result.error !== 'no_such_target') lastInput = results.length;
      results.push(result);
      if (!result.ok) return { failure: result, where, lastInput };
    }
    const end = await this.finish();
    results.push(end);
    return end.ok ? { lastInput } : { failure: end, where: 'The end of the row', lastInput };
  }

  /** The step that returns to where the setup ended, unless the tab is there or the row opens a page itself. */
  private wayBack([first]: FlowStep[]): { step: FlowStep; where: string }[] {
    const { url, documents } = this.start;
    const isThere = this.home?.navigation.documents === documents && this.home?.page.url() === url;
    if (isThere || !url.startsWith('http') || first?.input.action === 'navigate') return [];
    this.start.documents = undefined;
    const step = { input: { action: 'navigate', url }, literal: false, label: 'navigate' };
    return [{ step, where: 'Returning to the page of the setup' }];
  }

  /** Waits for the row's writes and downloads. */
  private async finish(): Promise<Result> {
    const { session } = this;
    const end = await session.finishWrites();
    if (end.ok && !this.isGuarded) return toFailure(CRASHED);
    if (!end.ok || !this.writes.tabs?.downloads.running) return end;
    return session.perform({
      summary: "Wait for a row's downloads",
      effect: 'reads',
      async run({ tabs, settings, signal }) {
        const ms = settings.navigationTimeout * 1000;
        if (await tabs.watcher.until(() => tabs.downloads.running === 0, ms, signal)) return {};
        throw new TabwardenError('timeout', `A download did not end within ${settings.navigationTimeout} s.`);
      },
    });
  }

  /** The failure's message, with each invalid field by its name, since a ref means nothing in a report. */
  private async causeOf({ message, invalid }: Failure): Promise<string> {
    if (!invalid) return message;
    const faults = invalid as { ref: string; message: string }[];
    const nameOf = async ({ element }: ActionContext, ref: string): Promise<string> => {
      const { frame, target } = element(ref);
      return (await frame.call('roleAndName', target)).name;
    };
    const { names = [] } = await this.session.perform({
      summary: 'Name the invalid fields',
      effect: 'reads',
      run: async (context) => ({ names: await Promise.all(faults.map(({ ref }) => nameOf(context, ref))) }),
    });
    const lines = faults.map((fault, at) =>
      [(names as string[])[at]?.replace(/[\s*:]+$/, ''), fault.message && `"${fault.message}"`]
        .filter(Boolean)
        .join(': '),
    );
    return `${message.replace(/ Correct what `invalid` lists.*/, '')} ${lines.join(' ')}`;
  }

  /** Guards the context, closes the tabs that rows have opened, and leaves a failed row's page. */
  private async tidy(): Promise<Result> {
    const run = async ({ tabs, supervisor }: ActionContext): Promise<Fields> => {
      await this.writes.guard(tabs);
      const open = tabs.all();
      const home = open.find((tab) => tab === this.home) ?? (open[0] as Tab);
      for (const tab of open) if (tab !== home && !this.kept.includes(tab)) await tabs.closeTab(tab);
      await tabs.activate(home);
      if (this.isSpoilt) {
        for (const { approval } of supervisor.holds.all) approval.decide('dropped');
        tabs.notices.armed = undefined;
        const tab = await tabs.responsive();
        await tab.navigate('about:blank');
        await tab.committed();
      }
      [this.home, this.kept, this.isSpoilt] = [tabs.current, tabs.all(), false];
      return {};
    };
    for (let tries = 1; ; tries++) {
      const result = await this.session.perform({
        summary: 'Tidy up for the next row',
        effect: 'navigates',
        run,
      });
      if (result.ok || tries === TRIES) return result;
    }
  }
}
