/** The session in which a flow runs. A step of it ends only when the operator has decided what it holds. */
import type { Action } from '../actions/action.ts';
import { lookUpAction } from '../actions/table.ts';
import { browser, internalTool } from '../dispatch/call-execution.ts';
import { execute } from '../dispatch/execute.ts';
import { type Filled, typingLiterally } from '../dispatch/variables.ts';
import type { SessionState } from '../session/state.ts';
import type { CallOptions, Result } from '../shared/result.ts';
import type { Engine } from './engine.ts';
import { type Session, stateOf } from './session.ts';

const literalBrowser: typeof browser = {
  ...browser,
  lookUp(given) {
    const found = lookUpAction(given);
    return { ...found, definition: typingLiterally(found.definition) };
  },
};

export class FlowSession {
  readonly state: SessionState;
  private readonly session: Session;

  constructor(
    engine: Engine,
    private readonly options: CallOptions,
  ) {
    this.session = engine.openSession({ keepLogins: true, unattended: true });
    this.state = stateOf(this.session);
  }

  step({ input, literal }: Filled): Promise<Result> {
    return this.decided(() => execute(literal ? literalBrowser : browser, this.state, input, this.options));
  }

  /** Something of the run's own, which is no step of the flow. */
  perform(action: Pick<Action, 'summary' | 'effect' | 'run'>): Promise<Result> {
    const tool = internalTool({ input: {}, output: {}, ...action });
    return this.decided(() => execute(tool, this.state, {}, this.options));
  }

  /** Waits for the writes that are pending, or that the last input's timers have yet to send. */
  async finishWrites(): Promise<Result> {
    for (;;) {
      const result = await this.session.perform('finishWrites', {}, this.options);
      const last = await this.waitedFor(result);
      if (result.ok || !last.ok) return last;
    }
  }

  screenshot(filename: string): Promise<Result> {
    return this.session.call({ action: 'screenshot', filename }, this.options);
  }

  /** Its result has what the tabs reported as they closed. */
  closeBrowser(): Promise<Result> {
    return this.session.call({ action: 'close' }, this.options);
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private async decided(call: () => Promise<Result>): Promise<Result> {
    const first = await call();
    // A step that met a take-over was not done, so waiting does not finish it.
    const isUndone = first.approval !== undefined && first.approval === this.state.control.turn?.id;
    const last = await this.waitedFor(first);
    return isUndone && last.ok ? this.decided(call) : last;
  }

  private async waitedFor(first: Result): Promise<Result> {
    let result = first;
    while (result.error === 'approval_pending')
      result = await this.session.call({ action: 'wait_for', approval: result.approval }, this.options);
    const { images: _, ...fields } = result;
    return fields as Result;
  }
}
