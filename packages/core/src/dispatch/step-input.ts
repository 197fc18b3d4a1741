/** What came of one step's input: a write that failed, or a form that was turned down, fails the step. */
import type { Frame } from '../browser/cdp/frame.ts';
import type { Input } from '../browser/cdp/owners.ts';
import type { Write } from '../browser/cdp/writes.ts';
import { lookAtTimers } from '../browser/tab/input-timers.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Fault, Faults } from '../injected/input/validation.ts';
import type { Approval } from '../session/approval.ts';
import type { Whose } from '../session/own-writes.ts';
import type { SessionState } from '../session/state.ts';
import { subjectOf } from '../session/write-failure.ts';
import { type ErrorCode, TabwardenError } from '../shared/result.ts';
import { BODY_MS, FRAME_ANSWER_MS, FRAME_LOAD_MS, SECOND_CHANCE_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';
import { faultsInPlace, faultsOnReturn, formInvalid, type Submission } from './invalid-forms.ts';

/** With these the caller chooses what is pressed. The presses of other actions are the tool's own, and submit nothing. */
const PRESSING = ['click', 'press_key', 'type', 'download'];
/** What these entered stays in the field when the write that it set off fails. */
export const ENTERING = ['fill', 'type', 'select', 'upload_file'];
/** A page may send a write again after these, or after no answer. */
const PASSING = [401, 403, 408, 419, 429, 502, 503, 504];
/** These say themselves what became of the step's requests. */
const FINAL: ErrorCode[] = [
  'approval_pending',
  'approval_denied',
  'rule_denied',
  'browser_crashed',
  'aborted',
];

const staleIn = (all: Faults[]): Fault[] =>
  all.flatMap(({ faults }) => faults).filter(({ sign }) => sign === 'stale');

export class StepInput {
  private readonly input: Input;
  private readonly isOwn: Whose;
  private readonly frames: Frame[];
  private readonly requests: number;
  private resumed = false;

  constructor(
    private readonly session: SessionState,
    private readonly tabs: Tabs,
    private readonly tab: Tab,
    private readonly action: string,
    call: number,
  ) {
    this.input = { call, pageUrl: tab.page.url(), frames: new Set(), searches: [] };
    // A reload gives no input, but it sends again the form that the page came from.
    this.isOwn = (input, { request }) =>
      input === this.input && (action !== 'reload' || request.resource_type === 'document');
    this.frames = tab.frames();
    this.requests = tab.traffic.prompted;
  }

  begin(): void {
    const { log, cause } = this.session.supervisor;
    if (cause) log.causes.set(this.input, cause);
    this.tab.traffic.owners.begin(this.input);
  }

  /** Goes on in the step that has waited for `approval`. */
  resume(approval: Approval): void {
    const { supervisor, writes } = this.session;
    const id = supervisor.stops.find(({ outcome }) => outcome === approval)?.outgoing.networkId;
    for (const write of this.tabs.writes.recent)
      if (write.id === id) writes.adopt(write, this.input, approval.decidedAt);
    this.resumed = true;
    this.tab.traffic.owners.resume(this.input);
  }

  noteTarget(frame: Frame): void {
    this.input.frames.add(frame.id);
  }

  end(): void {
    this.tab.traffic.owners.end();
  }

  /** Waits for what may yet change the verdict, and says whether it did wait. `final`: for every answer too. */
  async awaited(final: boolean, signal: AbortSignal): Promise<boolean> {
    const { writes } = this.session;
    const isBeingRead = ({ fate, request }: Write): boolean => fate === 'open' && request.status !== null;
    await this.tabs.watcher.until(() => !this.writes.some(isBeingRead), BODY_MS, signal);
    const isCutOff = ({ fate, request }: Write): boolean =>
      fate === 'unknown' && request.resource_type !== 'document';
    await this.tabs.watcher.until(
      () => !writes.failedAmong(this.writes).some(isCutOff),
      SECOND_CHANCE_MS,
      signal,
    );
    // Whoever waited for an approval wants to know what came of it.
    const waited = (final || this.resumed) && (await writes.settled(this.isOwn, { timersMs: 0 }, signal));
    const mayPass = (write: Write): boolean =>
      write.request.resource_type !== 'document' &&
      !writes.refusalOf(write) &&
      PASSING.includes(write.request.status ?? 503);
    const mayBeMended = (): boolean => writes.failedAmong(this.writes).some(mayPass);
    if (!mayBeMended()) return waited;
    const started = Date.now();
    const isOver = (): boolean => !final && Date.now() - started > SECOND_CHANCE_MS + BODY_MS;
    const isMended = (): boolean => !mayBeMended() && writes.unansweredAmong(this.writes).length === 0;
    const patience = { timersMs: SECOND_CHANCE_MS, isOver: () => isOver() || isMended() };
    return (await writes.settled(this.isOwn, patience, signal)) || waited;
  }

  /** Throws the step's failure, if it has one. Its first questions go to the page with those of the report. */
  async check(final: boolean, signal: AbortSignal): Promise<void> {
    const [inPlace] = await Promise.all([this.askInPlace(), lookAtTimers(this.tab)]).finally(() =>
      this.end(),
    );
    const invalid = await this.invalidForm(inPlace, signal);
    const failure = await this.session.writes.failureOf(this.isOwn, final || this.resumed, this.input);
    const isHeld = inPlace.some(({ faults }) => faults.some(({ sign }) => sign === 'held'));
    const status = Number(failure?.fields.http_status);
    if (invalid && (!failure || isHeld || status < 500)) throw invalid;
    if (!failure) return;
    const done = ENTERING.includes(this.action) ? 'The field took the input. ' : '';
    throw new TabwardenError(failure.code, done + failure.message, failure.fields);
  }

  /** The failure to give in the place of `error`, which may be only its consequence. */
  async causeOf(error: unknown, signal: AbortSignal): Promise<unknown> {
    if (signal.aborted || !(error instanceof TabwardenError) || FINAL.includes(error.code)) return error;
    const isPage = ({ request, frame }: Write): boolean =>
      request.resource_type === 'document' && frame.isMain;
    const page = this.writes.find(isPage);
    const failure = await this.session.writes.failureOf(this.isOwn, page?.fate === 'open', this.input);
    if (failure) return failure.code === error.code ? error : failure;
    if (page?.fate !== 'accepted') return error;
    const sent = `Before that, the ${subjectOf(page)} was sent (status ${page.request.status}) and may have taken effect, so do not repeat the action.`;
    return new TabwardenError(error.code, `${error.message} ${sent}`, error.fields);
  }

  private get writes(): Write[] {
    return this.session.writes.of(this.isOwn);
  }

  private async askInPlace(): Promise<Faults[]> {
    const { tab, action, resumed } = this;
    if (tab.page.isClosed() || tab.stalled || tab.navigation.pending) return [];
    const ask = async (frame: Frame): Promise<Faults | undefined> =>
      this.frames.includes(frame)
        ? frame.call('faultsOfAttempt', PRESSING.includes(action), resumed)
        : undefined;
    return (await inEveryFrame(tab, ask)).filter((found) => found !== undefined);
  }

  private async invalidForm(inPlace: Faults[], signal: AbortSignal): Promise<TabwardenError | undefined> {
    const { writes, tab } = this;
    const marked = inPlace.flatMap((found) => faultsInPlace(found, writes));
    const wasHeld = marked.some(({ sign }) => sign === 'held');
    if (marked.length > 0) return formInvalid(marked, wasHeld ? undefined : writes.at(-1));
    for (const write of writes.toReversed().slice(0, 3)) {
      const { sent, request, ledTo, frame } = write;
      const byForm = request.resource_type === 'document';
      const submission = { sent, byForm, direct: byForm && !ledTo, refused: Number(request.status) >= 400 };
      const faults = request.status === null ? [] : await this.faultsAfter(frame.id, submission, signal);
      if (faults.length > 0) return formInvalid(faults, write);
    }
    for (const { frameId, url } of this.input.searches) {
      const submission = { sent: { method: 'GET', url }, byForm: true, direct: false, refused: false };
      const faults = await this.faultsAfter(frameId, submission, signal);
      if (faults.length > 0) return formInvalid(faults);
    }
    // A mark from before is the cause only if the page then sends nothing at all.
    const sentAnything = (): boolean => this.writes.length > 0 || tab.traffic.prompted > this.requests;
    if (sentAnything() || staleIn(inPlace).length === 0) return undefined;
    await this.session.writes.settled(
      this.isOwn,
      { timersMs: SECOND_CHANCE_MS, isOver: sentAnything },
      signal,
    );
    const stale = sentAnything() ? [] : staleIn(await this.askInPlace());
    return stale.length > 0 ? formInvalid(stale) : undefined;
  }

  /** The faults in the document that has taken the place of the one that the step met in this frame. */
  private async faultsAfter(
    frameId: string | undefined,
    submission: Submission,
    signal: AbortSignal,
  ): Promise<Fault[]> {
    const { tab, tabs } = this;
    const before = this.frames.find(({ id }) => id === frameId);
    if (!before || tab.page.isClosed() || tab.stalled || tab.navigation.pending) return [];
    const { parent } = before;
    if (parent && submission.byForm)
      await tabs.watcher.until(() => !tab.isLoading(before), FRAME_LOAD_MS, signal);
    if (!before.gone) return [];
    const ask = async (): Promise<Fault[]> => {
      const frame = parent ? await parent.frame.child(parent.nodeId) : tab.main;
      return faultsOnReturn((await frame?.call('markedForms')) ?? [], submission);
    };
    const asked = ask().catch(() => []);
    return parent ? within(asked, FRAME_ANSWER_MS, []) : asked;
  }
}
