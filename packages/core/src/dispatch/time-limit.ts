/** The last bound on a call, for the waits that nothing else bounds. */
import type { Settings } from '../config/settings.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';

/** For starting a browser. */
const MARGIN_SECONDS = 20;

const secondsIn = (field: unknown): number => (typeof field === 'number' ? field : 0);

/** Room for an element, a page, what that page leads to, and the report; and for the wait that the step asks for. */
function limitOf({ elementTimeout, navigationTimeout }: Settings, input: Fields = {}): number {
  const asked = Math.max(secondsIn(input.time), secondsIn(input.timeout));
  return 2 * (elementTimeout + navigationTimeout) + MARGIN_SECONDS + asked;
}

/** Gives each step of a call its own time, so that a batch that is stuck ends as soon as a single action would. */
export class TimeLimit {
  private timer: NodeJS.Timeout | undefined;
  private step = 0;
  private stopped = false;

  constructor(
    private readonly settings: Settings,
    private readonly steps: { input: Fields }[],
    private readonly onOverrun: (error: TabwardenError) => void,
  ) {}

  /** Starts the time of the next step. The report after the last step counts as that step's. */
  next(): void {
    if (this.stopped || (this.step > 0 && this.step >= this.steps.length)) return;
    const seconds = limitOf(this.settings, this.steps[this.step++]?.input);
    const what = this.steps.length > 1 ? `Step ${this.step} of ${this.steps.length}` : 'The call';
    const message = `${what} did not end within ${seconds} s, so the tabs were closed. How much of it was done is unknown. Navigate again, and look before you repeat it.`;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.onOverrun(new TabwardenError('timeout', message)), seconds * 1000);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }
}
