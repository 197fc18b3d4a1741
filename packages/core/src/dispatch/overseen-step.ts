import type { Action } from '../actions/action.ts';
import type { Element } from '../browser/tab/pointer.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import { Approval } from '../session/approval.ts';
import type { Cause } from '../session/request-log.ts';
import type { SessionState } from '../session/state.ts';
import { callName } from '../shared/oversight.ts';
import type { Fields } from '../shared/result.ts';
import { NEWS_MS } from '../shared/time-limits.ts';
import { until } from '../shared/waiting.ts';
import type { ChangeReport, Suspended } from './change-report.ts';
import type { StepDetails } from './execute.ts';
import type { Step } from './request.ts';
import { ENTERING, type StepInput } from './step-input.ts';
import { failureOf, stopOf } from './stopped-requests.ts';

/** The reports of the steps whose requests were held. */
const suspended = new WeakMap<Approval, Suspended>();
const inputs = new WeakMap<Approval, StepInput>();

/** One step, as the cause of requests: what the operator is told of it, and what the rules make of it. */
export class OverseenStep {
  /** As a flow would repeat it, if the session is recorded. */
  replay: Fields | undefined;
  /** What it gives the page, or what the step gave whose approval it has waited for. */
  input: StepInput | undefined;
  private readonly cause: Cause;
  private readonly interacts: boolean;
  /** The page that it began on, if it acts on that page. */
  private readonly actedAt: string | undefined;
  /** The text that it has for a field. */
  private readonly given: string | undefined;
  private resumed: Approval | undefined;

  constructor(
    private readonly session: SessionState,
    private readonly report: ChangeReport,
    callId: number,
    { name, input, definition: { effect, passive, presses } }: Step<Action>,
  ) {
    this.interacts = effect === 'interacts' || presses?.(input) === 'chosen';
    const acts = !passive && (this.interacts || effect === 'navigates');
    const [call, before] = [callName(callId), session.supervisor.cause];
    this.cause = { call, step: before?.call === call ? before.step + 1 : 1, action: name, acts };
    this.given = (input.text as string | undefined) ?? (input.values as string[] | undefined)?.join(', ');
    this.actedAt = acts && this.interacts ? session.browser.tabs?.activeUrl : undefined;
    session.supervisor.cause = this.cause;
    if (acts) session.supervisor.holds.forgive();
  }

  /** For the audit log, the console and the recorder. */
  get details(): StepDetails {
    const { supervisor, browser } = this.session;
    const place = supervisor.log.wanted && {
      step: this.cause.step,
      target: this.cause.target,
      url: this.actedAt ?? browser.tabs?.activeUrl,
    };
    return { ...place, replay: this.replay };
  }

  /** The page is asked before it gets any input, so it answers before a request that the input sends. */
  noteTarget(element: Element): Element {
    this.input?.noteTarget(element.frame);
    const { log, mayHold } = this.session.supervisor;
    const { frame, target } = element;
    const { cause, given } = this;
    if (!log.wanted && !mayHold) return element;
    frame.call('roleAndName', target).then(
      (named) => (cause.target ??= named),
      () => {},
    );
    if (cause.acts) {
      frame.call('editsAround', target, ENTERING.includes(cause.action)).then(
        (edits) => log.changes.note(frame, edits, given),
        () => {},
      );
    }
    return element;
  }

  /** Leaves the report of changes to the step that will wait for this approval. */
  suspend(approval: Approval): void {
    const report = this.report.suspend();
    if (report.start && !suspended.has(approval)) suspended.set(approval, report);
    if (this.input && !inputs.has(approval)) inputs.set(approval, this.input);
  }

  /** Goes on from the step whose request was approved. Gives the tab's count of documents before that step. */
  async resume(approval: Approval, tab: Tab): Promise<number> {
    const earlier = suspended.get(approval);
    suspended.delete(approval);
    this.resumed = approval;
    this.input = inputs.get(approval);
    this.cause.acts = approval.request.kind !== 'takeover';
    await this.report.resume(earlier);
    return earlier?.start?.tab === tab ? earlier.start.documents : tab.navigation.documents;
  }

  /** Throws if a request that the step sent was denied or held. `since`: the tab's count of documents before it. */
  async check(tabs: Tabs, tab: Tab, since: number): Promise<void> {
    const { cause, interacts, resumed } = this;
    const { supervisor } = this.session;
    if (supervisor.mayHold) await supervisor.log.caughtUp();
    const moved = tab.navigation.documents !== since;
    const acted = { cause, tab, resumed, interacts, moved };
    const stops = [...supervisor.stops];
    // The browser may stop a request before the page has said which of its code sent it.
    const isSure = (): boolean => {
      const { type, networkId } = stopOf(stops, acted)?.outgoing ?? {};
      return !networkId || type === 'visit' || tab.traffic.senders.isByInput(networkId) !== undefined;
    };
    if (interacts) await until(isSure, NEWS_MS, tabs.signal);
    const stop = stopOf(stops, acted);
    if (stop?.outcome instanceof Approval) this.suspend(stop.outcome);
    if (stop) throw failureOf(stop, acted);
    // So it was the page's own, and is only listed.
    if (tabs.refusedVisit?.error === 'rule_denied') tabs.refusedVisit = undefined;
  }

  /** What is sent from now on belongs to no call. */
  end(): void {
    if (this.session.supervisor.cause === this.cause) this.session.supervisor.cause = undefined;
  }
}
