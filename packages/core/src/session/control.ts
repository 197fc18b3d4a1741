import { newRequestId } from '../shared/oversight.ts';
import type { Approval, ApprovalDesk } from './approval.ts';
import type { RequestSupervisor } from './supervisor.ts';

/** Who drives a session. While it is `paused`, nobody does. */
export type Driver = 'agent' | 'paused' | 'operator';

const STATES = { agent: 'returned', paused: 'paused', operator: 'taken' } as const;
const TAKEOVER = {
  kind: 'takeover' as const,
  method: '',
  reason: 'The agent asks you to take over.',
  ...{ changed: [], query: [], body: '', cut: false },
};

/** Passes a session between its agent and the person at the console. */
export class Control {
  driver: Driver = 'agent';
  /** What the agent waits for while it does not drive. */
  turn: Approval | undefined;
  private asked: Approval | undefined;

  constructor(
    private readonly supervisor: RequestSupervisor,
    private readonly desk: ApprovalDesk,
    /** Hears that the person drives, and that they no longer do. */
    private readonly person: { onEnter(): void; onLeave(): void },
  ) {}

  get hasConsole(): boolean {
    return this.desk.consoles.size > 0;
  }

  /** The agent calls for help, with redacted words. While one call waits, another is the same. */
  ask(text: string, url: string, seconds: number): Approval {
    if (this.asked && !this.asked.fate) return this.asked;
    const id = newRequestId();
    const expiresAt = Date.now() + seconds * 1000;
    const asked = this.supervisor.open({ ...TAKEOVER, id, url, fields: { text }, expiresAt });
    this.asked = asked;
    // Whether they are done or decline, they give the browser back.
    asked.signal.addEventListener('abort', () => this.driver === 'operator' && this.pass('agent'));
    this.desk.post(asked);
    this.supervisor.log.record({ event: 'takeover', state: 'asked', id, text });
    return asked;
  }

  pass(driver: Driver): void {
    const before = this.driver;
    if (driver === before) return;
    this.driver = driver;
    if (before === 'operator') this.person.onLeave();
    this.supervisor.log.record({ event: 'takeover', state: STATES[driver] });
    if (driver === 'operator') {
      this.asked?.stopClock();
      this.person.onEnter();
    }
    if (driver !== 'agent') {
      const request = { ...TAKEOVER, id: newRequestId(), url: '', fields: {}, expiresAt: undefined };
      this.turn ??= this.supervisor.open(request, false);
      return;
    }
    if (this.asked?.request.expiresAt === undefined) this.asked?.decide('approved', 'console');
    this.turn?.decide('approved');
    this.turn = undefined;
  }

  /** Throws unless the agent drives. `approved`: what the call has waited for, and got. */
  check(approved?: Approval): void {
    const did = this.driver === 'paused' ? 'paused this session' : 'taken over this session';
    const rest = approved ? `though ${approved.id} was approved` : 'so nothing was done';
    if (this.turn) throw this.turn.pending(`The operator has ${did}, ${rest}. `);
  }

  /** The page that help was wanted with is gone. */
  drop(): void {
    this.person.onLeave();
    this.asked?.decide('dropped');
    this.turn?.decide('dropped');
    this.turn = undefined;
    this.driver = 'agent';
  }
}
