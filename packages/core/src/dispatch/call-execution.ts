/** The `browser` tool at work: each step of a call is run and settled, and one report follows. */
import * as z from 'zod';
import type { Action, ActionContext, Outcome } from '../actions/action.ts';
import { pictureRoomOf } from '../actions/capturing.ts';
import { arrival, report } from '../actions/output.ts';
import { lookUpAction, TOOL_KEYS } from '../actions/table.ts';
import { withRef } from '../actions/targeting.ts';
import { checkArrival } from '../browser/tab/arrival.ts';
import { type Element, retryUntilActionable } from '../browser/tab/pointer.ts';
import { settle } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { Approval } from '../session/approval.ts';
import type { SessionState } from '../session/state.ts';
import type { Cause } from '../session/supervisor.ts';
import { callName } from '../shared/oversight.ts';
import { type Blocked, type Failure, type Fields, toFailure } from '../shared/result.ts';
import { type Content, joined, readAhead, readNow } from '../snapshot/text.ts';
import { againIfNavigated, ChangeReport, type Suspended } from './change-report.ts';
import type { Call, Performed, Tool } from './execute.ts';
import { FAILURE } from './fitting.ts';
import { HoldWatch } from './hold-watch.ts';
import { replayOf } from './replay.ts';
import type { Step } from './request.ts';
import { reportRequests } from './request-report.ts';
import { type Acted, failureOf, stopOf } from './stopped-requests.ts';

export const browser: Tool<Action, SessionState> = {
  name: 'browser',
  keys: TOOL_KEYS,
  lookUp: lookUpAction,
  run: (session, call) => new CallExecution(session, call).run(true),
};

/** An action that is not in the table, for a goal's own code, which reads the page itself and needs no report. */
export function internalTool(action: Action): Tool<Action, SessionState> {
  const name = action.summary;
  return {
    name,
    internal: true,
    lookUp: (fields) => ({ name, definition: action, fields }),
    run: (session, call) => new CallExecution(session, call).run(false),
  };
}

/** The reports of the steps whose requests were held. */
const suspended = new WeakMap<Approval, Suspended>();

class CallExecution {
  private readonly report: ChangeReport;
  private readonly holds: HoldWatch;
  /** The page that the running step began on, if it acts on that page. */
  private actedAt: string | undefined;
  /** Of the running step, if it is recorded. */
  private replay: Fields | undefined;

  constructor(
    private readonly session: SessionState,
    private readonly call: Call<Action>,
  ) {
    this.holds = new HoldWatch(session, call.signal);
    this.report = new ChangeReport(this.holds.signal);
  }

  async run(reports: boolean): Promise<Performed> {
    const { session, call } = this;
    session.supervisor.caller = call.options.onApproval;
    try {
      return await this.perform(reports);
    } finally {
      this.holds.stop();
      if (session.supervisor.cause?.call === callName(call.info.id)) session.supervisor.cause = undefined;
      if (this.holds.blocker && !call.signal.aborted) session.serve(call.signal);
    }
  }

  private async perform(reports: boolean): Promise<Performed> {
    const { session } = this;
    const { steps, isBatch } = this.call;
    const tabsBefore = session.openTabs;
    const { results, attached, failure } = await this.runSteps();
    const changes: Outcome = reports ? await this.report.finish(failure !== undefined) : {};
    const stopped = failure && {
      ...failure,
      message: `Step ${results.length} of ${steps.length} failed: ${failure.message}`,
    };
    const own: Fields | undefined = isBatch ? { ok: true, ...stopped, results } : results[0];
    const [{ notices, url }, content] = await Promise.all([
      session.afterCall(),
      // The page renders its first part while the browser is asked for cookies.
      readAhead(joined(attached.content as Content, changes.content as Content), session.settings.maxChars),
    ]);
    const writes = reports ? (session.openTabs ?? tabsBefore)?.writes : undefined;
    const requests =
      writes && reportRequests(writes, (notices.blocked ?? own?.blocked) as Blocked[] | undefined);
    const fields = Object.assign({}, ...steps.map(({ definition }) => definition.output), failure && FAILURE);
    return {
      outcome: { ...own, ...changes, ...own, ...attached, content, ...requests, ...notices },
      output: { ...arrival, ...report, ...fields, ...(isBatch && { results: z.array(z.object(fields)) }) },
      url,
    };
  }

  /** Stops at the first failure. The steps' texts and pictures are gathered in `attached`. */
  private async runSteps(): Promise<{ results: Fields[]; attached: Outcome; failure?: Failure }> {
    const { steps, signal, stepEnded } = this.call;
    const results: Fields[] = [];
    let attached: Outcome = {};
    for (const step of steps) {
      const cause = this.beginStep(step);
      try {
        const { content, images, more, ...fields } = await this.runStep(step, cause);
        const last = step === steps.at(-1);
        // A step's text is read before the next step changes the page.
        const text = last ? content : await readNow(content as Content, this.session.settings.maxChars);
        results.push({ ok: true, ...fields });
        attached = {
          content: joined(attached.content as Content, text as Content),
          images: images ? [attached.images ?? [], images].flat() : attached.images,
          more,
        };
        stepEnded(step.name, undefined, this.placeOf(cause));
      } catch (thrown) {
        const { blocker } = this.holds;
        if (blocker) this.suspend(blocker);
        const error = blocker ? this.holds.signal.reason : thrown;
        stepEnded(step.name, signal.reason ?? error, this.placeOf(cause));
        signal.throwIfAborted();
        const failure = toFailure(error);
        return { results: [...results, failure], attached, failure };
      }
    }
    return { results, attached };
  }

  private beginStep({ name, definition: { effect, passive } }: Step<Action>): Cause {
    const { supervisor, openTabs } = this.session;
    const acts = !passive && (effect === 'interacts' || effect === 'navigates');
    this.replay = undefined;
    if (acts) supervisor.holds.forgive();
    this.actedAt = effect === 'interacts' && !passive ? openTabs?.activeUrl : undefined;
    supervisor.cause = { call: callName(this.call.info.id), action: name, acts };
    return supervisor.cause;
  }

  private placeOf({ target }: Cause): Parameters<Call<Action>['stepEnded']>[2] {
    const {
      replay,
      session: { isRecorded, openTabs },
    } = this;
    return {
      ...(isRecorded && { target, url: this.actedAt ?? openTabs?.activeUrl }),
      ...(replay && { replay }),
    };
  }

  private suspend(approval: Approval): void {
    const report = this.report.suspend();
    if (report.start && !suspended.has(approval)) suspended.set(approval, report);
  }

  private async runStep(step: Step<Action>, cause: Cause): Promise<Outcome> {
    const { name, definition: action, input: given } = step;
    const { options } = this.call;
    const { session, report, holds } = this;
    const { settings } = session;
    const { signal } = holds;
    const { effect } = action;
    const recording = settings.record && !options.parent;
    signal.throwIfAborted();
    holds.stop();
    const resumed = await action.approval?.({ session, signal }, given);
    session.control.check();
    if (effect !== 'interacts') await session.openTabs?.writes.answered(signal);
    if (effect === 'manages') {
      report.forget();
      if (recording) this.replay = { action: name };
      return action.run({ session, signal, settings } as ActionContext, given);
    }
    const tabs = await session.tabs(signal);
    // Making a tab responsive stops its loading, which would drop a held request for the sake of another tab.
    const waits = holds.beginStep(name, effect === 'navigates');
    const frees = effect === 'navigates' && !(waits && name === 'new_tab');
    const tab = frees ? await tabs.responsive() : await tabs.active();
    if (effect !== 'navigates' && !waits) await tab.committed();
    const input = await withRef(session, tab, action, given, signal);
    const earlier = resumed && suspended.get(resumed);
    if (resumed) {
      suspended.delete(resumed);
      cause.acts = resumed.request.kind === 'request';
      await report.resume(earlier);
    }
    const since = earlier?.start?.tab === tab ? earlier.start.documents : tab.navigation.documents;
    let settled: boolean | undefined;
    const context: ActionContext = {
      ...{ session, signal, tabs, tab, settings, deadlineAt: options.deadlineAt },
      pictureRoom: pictureRoomOf(this.call.steps, settings),
      element: (ref) =>
        this.noteTarget(session.refs.resolve(ref, tab, tabs.all(), options.withoutRefs), cause),
      retryUntilActionable: (attempt) => retryUntilActionable(tab, settings.elementTimeout * 1000, attempt),
      async settle(waits) {
        settled = await settle(tabs, tab, since, waits?.frame);
      },
    };
    if (recording) this.replay = await replayOf(context, step, input);
    tabs.refusedVisit = undefined;
    await report.beforeStep(context, effect);
    if (effect === 'reads') return againIfNavigated(tab, () => action.run(context, input));
    if (resumed) tab.traffic.adoptSince(resumed.decidedAt);

    // A navigating action may have moved to a new tab.
    const actedOn = async (): Promise<Tab> => (effect === 'navigates' ? tabs.active() : tab);
    const checkStops = (): Promise<void> =>
      this.checkStops({
        cause,
        tab,
        resumed,
        interacts: effect === 'interacts',
        moved: tab.navigation.documents !== since,
      });
    try {
      const { inView, ...outcome } = await action.run(context, input).catch(async (error) => {
        if (!signal.aborted) await checkStops();
        if (tabs.refusedVisit) checkArrival(tabs, tab, since);
        throw error;
      });
      const last = await actedOn();
      const documents = last === tab ? since : 0;
      settled ??= await settle(tabs, last, documents, effect === 'interacts');
      await checkStops();
      checkArrival(tabs, last, documents);
      report.note(settled, effect === 'navigates' && outcome.content === undefined, inView);
      return outcome;
    } catch (error) {
      if (this.call.signal.aborted && !tabs.closed && !holds.isWaiting) await tab.stopLoading();
      throw error;
    } finally {
      await report.afterStep(await actedOn());
    }
  }

  /** The page is asked before it gets any input, so it answers before a request that the input sends. */
  private noteTarget(element: Element, cause: Cause): Element {
    const { isRecorded, mayHold } = this.session;
    if (isRecorded || mayHold)
      element.frame.call('roleAndName', element.target).then(
        (target) => (cause.target ??= target),
        () => {},
      );
    return element;
  }

  /** Throws if a request that the step sent was denied or held. */
  private async checkStops(step: Acted): Promise<void> {
    const { supervisor } = this.session;
    if (this.session.mayHold) await supervisor.caughtUp();
    const stop = stopOf(supervisor.stops, step);
    if (stop?.outcome instanceof Approval) this.suspend(stop.outcome);
    if (stop) throw failureOf(stop);
  }
}
