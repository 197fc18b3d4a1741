/** The `browser` tool at work: each step of a call is run and settled, and one report follows. */
import * as z from 'zod';
import type { Action, ActionContext, Outcome, SessionContext } from '../actions/action.ts';
import { pictureRoomOf } from '../actions/capturing.ts';
import { arrival, report } from '../actions/output.ts';
import { lookUpAction, TOOL_KEYS } from '../actions/table.ts';
import { withRef } from '../actions/targeting.ts';
import { checkArrival } from '../browser/tab/arrival.ts';
import { retryUntilActionable } from '../browser/tab/pointer.ts';
import { settle } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Approval } from '../session/approval.ts';
import type { Whose } from '../session/own-writes.ts';
import type { SessionState } from '../session/state.ts';
import { DeadlinePassed } from '../shared/call-queue.ts';
import { type Blocked, type Failure, type Fields, TabwardenError, toFailure } from '../shared/result.ts';
import { type Content, joined, readAhead, readNow } from '../snapshot/text.ts';
import { againIfNavigated, ChangeReport } from './change-report.ts';
import { Deadline } from './deadline.ts';
import { byRows } from './each.ts';
import type { Call, Performed, Tool } from './execute.ts';
import { FAILURE } from './fitting.ts';
import { HoldWatch } from './hold-watch.ts';
import { noticesAfterCall, reportRequests } from './notices.ts';
import { askForHost, checkReceivers, takeDeferred } from './other-hosts.ts';
import { OverseenStep } from './overseen-step.ts';
import { replayOf } from './replay.ts';
import type { Step } from './request.ts';
import { StepInput } from './step-input.ts';

export const browser: Tool<Action, SessionState> = {
  name: 'browser',
  keys: TOOL_KEYS,
  lookUp: lookUpAction,
  run: (session, call) => byRows(call, (one) => new CallExecution(session, one, true).run()),
};

/** An action that is not in the table, for a goal's own code, which reads the page itself and needs no report. */
export function internalTool(action: Action): Tool<Action, SessionState> {
  const name = action.summary;
  return {
    name,
    internal: true,
    lookUp: (fields) => ({ name, definition: action, fields }),
    run: (session, call) => new CallExecution(session, call, false).run(),
  };
}

function contextOf(session: SessionState, signal: AbortSignal): SessionContext {
  const { settings, unattended, memory, refs, files, secrets, receivers, writes, supervisor, control } =
    session;
  return {
    ...{ signal, settings, unattended, memory, refs, files, secrets, receivers, writes, supervisor, control },
    logins: session.logins,
    mocks: session.mocks,
    policy: session.hosts.policy,
    activeUrl: session.browser.tabs?.activeUrl,
    closeBrowser: () => session.closeBrowser(),
  };
}

/** The fields in which an action repeats its input. */
const ECHOES = [
  'ref',
  'clicked',
  'hovered',
  'filled',
  'typed',
  'text',
  'selected',
  'pressed',
  'dragged',
  'to',
];

/** A step's fields without those that only say what it was asked to do. */
function withoutEchoes(fields: Fields, input: Fields): Fields {
  const asked = Object.values(input);
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => !ECHOES.includes(key) || !asked.includes(value)),
  );
}

/** What stands before and after a step. */
interface Turn {
  /** The approval that it has waited for. */
  resumed?: Approval | undefined;
  /** The failure of an earlier write, for `close` to give. */
  lost?: TabwardenError | undefined;
  isLast: boolean;
}

class CallExecution {
  private readonly report: ChangeReport;
  private readonly holds: HoldWatch;
  private readonly deadline: Deadline;
  /** Of the steps that have ended. */
  private readonly results: Fields[] = [];
  /** The texts and pictures of the steps before the last, which need no more of the page. */
  private gathered: Outcome = {};
  private failure: Failure | undefined;
  private step: OverseenStep | undefined;
  /** The running step's input, with a ref in the place of a name. */
  private input: Fields = {};
  /** The steps of earlier calls that this one has done, once their hosts were granted. */
  private readonly deferred: Step<Action>[] = [];

  constructor(
    private readonly session: SessionState,
    private readonly call: Call<Action>,
    private readonly reports: boolean,
  ) {
    session.supervisor.caller = call.options.onApproval;
    this.holds = new HoldWatch(session, call.signal);
    this.report = new ChangeReport(this.holds.signal);
    this.deadline = new Deadline(session, call);
    if (reports) call.atDeadline(() => this.account());
  }

  async run(): Promise<Performed> {
    const { session, call } = this;
    try {
      return await this.perform();
    } finally {
      this.holds.stop();
      this.step?.end();
      // Nobody has been told of these, so nobody would learn that they were sent.
      if (call.signal.reason?.code === 'aborted')
        for (const approval of this.deadline.approvals) approval.decide('dropped');
      if (this.holds.blocker && !call.signal.aborted) session.browser.tabs?.serve(call.signal);
    }
  }

  private async perform(): Promise<Performed> {
    const { session, reports } = this;
    const { isBatch } = this.call;
    const tabsBefore = session.browser.tabs;
    const attached = await this.runSteps();
    const { results, failure } = this;
    // A write of an earlier step may have failed during the last one.
    const late =
      isBatch && !failure
        ? await session.writes.failureOf(({ call }) => call === this.call.info.id, false)
        : undefined;
    const changes: Outcome = reports ? await this.report.finish(failure !== undefined) : {};
    const own: Fields | undefined = isBatch
      ? { ok: true, ...failure, ...(late && toFailure(late)), results }
      : results[0];
    const [{ notices, url }, content] = await Promise.all([
      noticesAfterCall(session, reports),
      // The page renders its first part while the browser is asked for cookies.
      readAhead(joined(attached.content as Content, changes.content as Content), session.settings.maxChars),
    ]);
    const writes = reports ? (session.browser.tabs ?? tabsBefore)?.writes : undefined;
    const requests =
      writes && reportRequests(writes, (notices.blocked ?? own?.blocked) as Blocked[] | undefined);
    return {
      outcome: { ...own, ...changes, ...own, ...attached, content, ...requests, ...notices },
      output: this.outputOf(failure !== undefined),
      url,
    };
  }

  private outputOf(failed: boolean): z.ZodRawShape {
    const { steps, isBatch } = this.call;
    const fields = Object.assign(
      {},
      ...[...steps, ...this.deferred].map(({ definition }) => definition.output),
      failed && { ...FAILURE, invalid: report.invalid, http_status: report.http_status },
    );
    return { ...arrival, ...report, ...fields, ...(isBatch && { results: z.array(z.object(fields)) }) };
  }

  /** What is known at the deadline, without a question to the page. */
  private account(): Performed {
    const { steps, isBatch } = this.call;
    const { tabs } = this.session.browser;
    const results = [...this.results];
    const failure = this.failure ?? this.deadline.failure(results.length);
    if (!this.failure && results.length < steps.length) results.push({ ok: false, error: failure.error });
    const own = isBatch ? { ...failure, results } : { ...results[0], ...failure };
    return {
      outcome: { ...own, ...this.gathered, ...(tabs && reportRequests(tabs.writes)) },
      output: this.outputOf(true),
      url: tabs?.activeUrl ?? '',
    };
  }

  /** Stops at the first failure. Gives the steps' texts and pictures. */
  private async runSteps(): Promise<Outcome> {
    const { steps, isBatch, rows, signal, options, stepEnded } = this.call;
    const { results } = this;
    const perRow = steps.length / (rows ?? 1);
    let attached: Outcome = {};
    for (const step of steps) {
      const overseen = new OverseenStep(this.session, this.report, this.call.info.id, step);
      this.step = overseen;
      const row = rows ? ` in row ${Math.floor(results.length / perRow) + 1} of ${rows}` : '';
      options.onProgress?.(`Step ${(results.length % perRow) + 1} of ${perRow}${row}: ${step.name}`);
      try {
        const last = step === steps.at(-1);
        const { content, images, more, ...fields } = await this.runOrResume(step, overseen, last);
        // A step's text is read before the next step changes the page.
        const text = last ? content : await readNow(content as Content, this.session.settings.maxChars);
        results.push({ ok: true, ...(isBatch ? withoutEchoes(fields, this.input) : fields) });
        attached = {
          content: joined(attached.content as Content, text as Content),
          images: images ? [attached.images ?? [], images].flat() : attached.images,
          more,
        };
        if (!last) this.gathered = { content: attached.content, images: attached.images };
        this.deadline.endStep();
        stepEnded(step.name, undefined, overseen.details);
      } catch (thrown) {
        const { blocker } = this.holds;
        if (blocker) this.step.suspend(blocker);
        const error = blocker ? this.holds.signal.reason : thrown;
        stepEnded(step.name, signal.reason ?? error, overseen.details);
        signal.throwIfAborted();
        const failure = toFailure(error);
        // A batch's own result has the message.
        const { message, ...rest } = failure;
        results.push(isBatch ? rest : failure);
        const place = isBatch ? `Step ${results.length} of ${steps.length} failed: ` : '';
        this.failure = { ...failure, message: place + message };
        break;
      }
    }
    return attached;
  }

  /**
   * A flow or a batch does not go on past an earlier step's write that was not accepted, so this throws its failure.
   * `close` goes ahead all the same, and gets the failure to give afterwards.
   */
  private async checkEarlier(
    { name, definition, input }: Step<Action>,
    signal: AbortSignal,
  ): Promise<TabwardenError | undefined> {
    const { session, call } = this;
    if (!this.reports) return undefined;
    if (name === 'close')
      return session.writes.earlierFailure((_, { listed }) => session.unattended || !listed, true, signal);
    const isBatched = call.steps[0]?.input !== input;
    if ((!session.unattended && !isBatched) || input.approval) return undefined;
    const whose: Whose = (earlier) => session.unattended || earlier.call === call.info.id;
    const leaves = name === 'close_tab' || (definition.effect === 'navigates' && !definition.opensTab);
    const failure = await session.writes.earlierFailure(whose, leaves, signal);
    if (failure)
      throw new TabwardenError(failure.code, `This step was not run. ${failure.message}`, failure.fields);
    return undefined;
  }

  /** A `wait_for` whose host has been granted does the step that asked for it. */
  private async runOrResume(step: Step<Action>, overseen: OverseenStep, isLast: boolean): Promise<Outcome> {
    const { session, holds, report, call } = this;
    const { signal } = holds;
    signal.throwIfAborted();
    holds.stop();
    const resumed = await step.definition.approval?.(contextOf(session, signal), step.input);
    session.control.check(resumed);
    const lost = await this.checkEarlier(step, signal);
    const deferred = resumed && (await takeDeferred(session, resumed));
    const run = (one: Step<Action>, by: OverseenStep, turn: Turn): Promise<Outcome> =>
      this.runStep(one, by, turn).catch((error) =>
        askForHost(session, error, this.reports ? one : undefined),
      );
    if (!deferred) return run(step, overseen, { resumed, lost, isLast });
    this.deferred.push(deferred);
    const { approval, text, text_gone } = step.input;
    const waits = Boolean(text || text_gone);
    if (session.settings.record) overseen.replay = { action: step.name, ...step.input };
    this.step = new OverseenStep(session, report, call.info.id, deferred);
    const done = await run(deferred, this.step, { isLast: isLast && !waits });
    return { ...done, approved: approval, ...(waits && (await run(step, overseen, { isLast }))) };
  }

  private async runStep(
    step: Step<Action>,
    overseen: OverseenStep,
    { resumed, lost, isLast }: Turn,
  ): Promise<Outcome> {
    const { name, definition: action, input: given } = step;
    const { options } = this.call;
    const { session, report, holds } = this;
    const { settings } = session;
    const { signal } = holds;
    const { effect } = action;
    const recording = settings.record && !options.parent && this.reports;
    if (effect !== 'interacts' && !lost) await session.browser.tabs?.writes.answered(signal);
    if (effect === 'manages') {
      report.forget();
      if (recording) overseen.replay = { action: name };
      this.deadline.begin(step);
      const outcome = await action.run(contextOf(session, signal) as ActionContext, given);
      const { message: _, ...notices } = outcome;
      if (lost)
        throw new TabwardenError(lost.code, `The browser was closed. ${lost.message}`, {
          ...notices,
          ...lost.fields,
        });
      return outcome;
    }
    const tabs = await session.tabs(signal);
    const waits = holds.beginStep(name, effect === 'navigates');
    // Making a tab responsive stops its loading and its script, so it is only for a tab whose page is about to go.
    const tab = effect === 'navigates' && !action.opensTab ? await tabs.responsive() : await tabs.active();
    if (effect !== 'navigates' && !waits) {
      await tab.committed().catch(async (error) => {
        // Every later call would spend its time on the same wait.
        if (error instanceof DeadlinePassed && !holds.isWaiting) await tab.stopLoading();
        throw error;
      });
    }
    let settled: boolean | undefined;
    const context: ActionContext = {
      ...contextOf(session, signal),
      ...{ tabs, tab, deadlineAt: options.deadlineAt },
      pictureRoom: pictureRoomOf(this.call.steps, settings),
      element: (ref) => overseen.noteTarget(session.refs.resolve(ref, tab, tabs.all(), options.withoutRefs)),
      retryUntilActionable: (attempt) => retryUntilActionable(tab, settings.elementTimeout * 1000, attempt),
      async settle(waits) {
        settled = await settle(tabs, tab, since, waits?.frame);
      },
    };
    const input = await withRef(context, action, given);
    this.input = input;
    const since = resumed ? await overseen.resume(resumed, tab) : tab.navigation.documents;
    if (recording) overseen.replay = await replayOf(context, step, input);
    await checkReceivers(context, session.hosts.boundTo !== undefined, step, input);
    tabs.refusedVisit = undefined;
    if (this.reports) this.deadline.checkTime(step);
    await report.beforeStep(context, action);
    this.deadline.begin(step);
    if (action.presses?.(input) === 'chosen')
      return action.run(context, input).finally(() => signal.aborted || overseen.check(tabs, tab, since));
    if (effect === 'reads') return againIfNavigated(tab, () => action.run(context, input));
    if (resumed) tab.traffic.adoptSince(resumed.decidedAt);
    const gives = resumed
      ? resumed.request.kind !== 'takeover'
      : effect === 'interacts'
        ? !action.passive
        : name === 'reload';
    overseen.input =
      gives && this.reports
        ? (overseen.input ?? new StepInput(session, tabs, tab, name, this.call.info.id))
        : undefined;
    const sent = overseen.input;
    if (resumed) sent?.resume(resumed);
    else sent?.begin();
    const final = session.unattended || options.awaitsWrites === true || !isLast;

    // A navigating action may have moved to a new tab.
    const actedOn = async (): Promise<Tab> => (effect === 'navigates' ? tabs.active() : tab);
    const lacksItsTab = (): boolean => action.opensTab === true && tabs.current === tab;
    let finishes = false;
    try {
      const { inView, ...outcome } = await action.run(context, input).catch(async (error) => {
        if (!signal.aborted) await overseen.check(tabs, tab, since);
        if (tabs.refusedVisit) checkArrival(tabs, tab, since);
        throw error;
      });
      const last = await actedOn();
      const documents = last === tab ? since : 0;
      settled ??= await settle(tabs, last, documents, effect === 'interacts');
      await overseen.check(tabs, tab, since);
      if (await sent?.awaited(final, signal)) {
        settled = await settle(tabs, last, documents);
        await overseen.check(tabs, tab, since);
      }
      checkArrival(tabs, last, documents);
      report.note(settled, effect === 'navigates' && outcome.content === undefined, inView);
      finishes = this.reports && isLast;
      const checked = sent?.check(final, signal).then(() => outcome);
      // It is awaited once the report has asked its own questions, so that neither waits for the other.
      checked?.catch(() => {});
      return checked ?? outcome;
    } catch (error) {
      sent?.end();
      // Stopping would also cut off what the page has sent, whose answer a later call can still tell of.
      const loads = effect === 'navigates' ? !lacksItsTab() : tab.navigation.pending;
      if (this.call.signal.aborted && loads && !tabs.closed && !holds.isWaiting)
        await (effect === 'navigates' ? (tabs.current ?? tab) : tab).stopLoading();
      throw sent ? await sent.causeOf(error, signal) : error;
    } finally {
      if (!lacksItsTab()) await report.afterStep(await actedOn(), finishes);
    }
  }
}
