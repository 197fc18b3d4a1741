import type { LiveFrame } from '../browser/cdp/devtools.ts';
import type { ApprovalDesk } from '../session/approval.ts';
import type { AuditTrail } from '../session/audit-trail.ts';
import type { Driver } from '../session/control.ts';
import type { OperatorInput } from '../session/person-input.ts';
import { shown } from '../session/shown-fields.ts';
import type { SessionState } from '../session/state.ts';
import type { ApprovalRequest, AuditRecord } from '../shared/oversight.ts';

/** A session that has a browser. Its texts are redacted. */
export interface SessionView {
  name: string;
  driver: Driver;
  tabs: { id: string; title: string; url: string; active: boolean }[];
}

/**
 * What a console can see and do. Never hand it to an agent.
 * A method that names a session gives false, or nothing, if that session has no browser.
 */
export interface Operator {
  /** From now on there is someone to ask, and the browser cannot reach `port`. Returns the function that ends that. */
  attach(port: number, onRecord: (record: AuditRecord) => void): () => void;
  approvals(): ApprovalRequest[];
  /** False if nothing with this id waits. */
  decide(id: string, approve: boolean): boolean;
  sessions(): Promise<SessionView[]>;
  /** The active tab's window, as a JPEG in base64. */
  picture(session: string): Promise<string | undefined>;
  /** Gives a picture whenever the active tab changes. Returns the function that stops that. */
  watch(session: string, onFrame: (frame: LiveFrame) => void): (() => void) | undefined;
  /** Takes over, pauses, or hands back. */
  pass(session: string, driver: Driver): boolean;
  /** These two also give false unless the operator drives. */
  input(session: string, input: OperatorInput): Promise<boolean>;
  switchTab(session: string, tab: string): Promise<boolean>;
  end(session: string): Promise<boolean>;
}

const MAX_LABEL = 300;

async function viewOf(session: SessionState): Promise<SessionView> {
  const { name, control, browser, redact } = session;
  const tabs = (browser.tabs?.all() ?? []).map(async (tab) => {
    const { title, url } = await tab.describe();
    const active = tab === browser.tabs?.current;
    return { id: tab.id, title: shown(title, redact, MAX_LABEL), url: shown(url, redact, MAX_LABEL), active };
  });
  return { name, driver: control.driver, tabs: await Promise.all(tabs) };
}

export function operatorOf(
  sessions: ReadonlySet<SessionState>,
  desk: ApprovalDesk,
  trail: AuditTrail,
): Operator {
  const open = (): SessionState[] => [...sessions].filter(({ browser }) => browser.tabs?.closed === false);
  const named = (name: string): SessionState | undefined => open().find((session) => session.name === name);
  const driven = (name: string): SessionState | undefined =>
    open().find((session) => session.name === name && session.control.driver === 'operator');
  return {
    attach(port, onRecord) {
      desk.consoles.add(port);
      const stopFollowing = trail.follow(onRecord);
      return () => {
        desk.consoles.delete(port);
        stopFollowing();
      };
    },
    approvals: () => desk.pending.map(({ request }) => structuredClone(request)),
    decide: (id, approve) => desk.decide(id, approve),
    sessions: () => Promise.all(open().map(viewOf)),
    picture: async (name) => named(name)?.view.picture(),
    watch: (name, onFrame) => named(name)?.view.watch(onFrame),
    pass(name, driver) {
      const session = named(name);
      session?.control.pass(driver);
      return session !== undefined;
    },
    async input(name, input) {
      await driven(name)?.hosts.catchUp();
      const session = driven(name);
      const tab = session?.browser.tabs?.current ?? session?.browser.tabs?.all().at(-1);
      if (!session || !tab) return false;
      if (input.type === 'down' || input.type === 'key') session.supervisor.holds.forgive();
      await session.person.send(tab, input, session.hosts.takeover);
      return true;
    },
    async switchTab(name, id) {
      const tabs = driven(name)?.browser.tabs;
      const tab = tabs?.all().find((one) => one.id === id);
      if (tab) await tabs?.activate(tab);
      return tab !== undefined;
    },
    async end(name) {
      const session = named(name);
      session?.supervisor.log.record({ event: 'takeover', state: 'ended' });
      await session?.close('The operator ended this session. Stop, and tell the user.');
      return session !== undefined;
    },
  };
}
