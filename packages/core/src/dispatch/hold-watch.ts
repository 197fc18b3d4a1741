import { setMaxListeners } from 'node:events';
import type { Tab } from '../browser/tab/tab.ts';
import type { Approval } from '../session/approval.ts';
import type { Hold } from '../session/holds.ts';
import type { SessionState } from '../session/state.ts';
import type { TabwardenError } from '../shared/result.ts';
import { HELD_GRACE_MS, HELD_SILENCE_MS, HOLD_TICK_MS } from '../shared/time-limits.ts';
import { within } from '../shared/waiting.ts';

const LATE = Symbol('late');

/** These work while the active tab's page cannot answer. */
const WITHOUT_PAGE = new Set(['tabs', 'new_tab', 'close_tab', 'network', 'console', 'mock', 'handle_dialog']);

/**
 * A page answers nothing while its tab's next document, or a synchronous request of its own, is held.
 * This ends a call that would wait for such a page, since any timeout would drop the request.
 */
export class HoldWatch {
  /** For the call's waits. */
  readonly signal: AbortSignal;
  /** What ended the call, if something did. */
  blocker: Approval | undefined;
  private readonly blocked = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private excused: { hold?: Hold | undefined; until: number } = { until: 0 };
  private probing = false;

  constructor(
    private readonly session: SessionState,
    signal: AbortSignal,
  ) {
    this.signal = session.supervisor.mayHold ? AbortSignal.any([signal, this.blocked.signal]) : signal;
    setMaxListeners(0, this.signal);
  }

  /** Whether the active tab waits for a held navigation. Throws if it does and the step needs its page. */
  beginStep(action: string, navigates: boolean): boolean {
    if (!this.session.supervisor.mayHold) return false;
    const hold = this.heldNavigation();
    if (hold && !navigates && !WITHOUT_PAGE.has(action))
      throw this.block(hold, 'Nothing was done, since this tab is waiting for its next page. ');
    this.excused = { hold, until: Date.now() + HELD_GRACE_MS };
    this.timer ??= setInterval(() => this.look(), HOLD_TICK_MS);
    return hold !== undefined;
  }

  get isWaiting(): boolean {
    return this.heldNavigation() !== undefined;
  }

  /** Until the next step. */
  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private get tab(): Tab | undefined {
    return this.session.browser.tabs?.current;
  }

  private heldNavigation(): Hold | undefined {
    const { all } = this.session.supervisor.holds;
    return all.find(({ outgoing }) => outgoing.type === 'visit' && outgoing.frameId === this.tab?.main.id);
  }

  private look(): void {
    const hold = this.heldNavigation();
    if (!hold) void this.probe();
    else if (hold !== this.excused.hold || Date.now() > this.excused.until) this.block(hold);
  }

  private async probe(): Promise<void> {
    const { tab } = this;
    const { holds } = this.session.supervisor;
    const hold = holds.all.findLast(({ outgoing }) => outgoing.type === 'data');
    if (!hold || !tab || this.probing || tab.navigation.pending) return;
    this.probing = true;
    const silent = (await within(tab.devtools.ping(), HELD_SILENCE_MS, LATE)) === LATE;
    this.probing = false;
    if (silent && this.timer && tab === this.tab && !tab.navigation.pending && !hold.approval.fate)
      this.block(hold, 'The page stands still. ');
  }

  private block({ approval }: Hold, lead?: string): TabwardenError {
    this.blocker ??= approval;
    this.blocked.abort(approval.pending(lead));
    return this.blocked.signal.reason;
  }
}
