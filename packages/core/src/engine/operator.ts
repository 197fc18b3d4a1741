import type { Policy } from '@tabwarden/policy';
import type { LiveFrame } from '../browser/cdp/devtools.ts';
import type { ApprovalDesk } from '../session/approval.ts';
import type { AuditTrail } from '../session/audit-trail.ts';
import type { Driver } from '../session/control.ts';
import type { OperatorInput } from '../session/person-input.ts';
import type { PageAnswer, PageQuestion } from '../session/person-questions.ts';
import { shown } from '../session/shown-fields.ts';
import type { SessionState } from '../session/state.ts';
import { VisitRefused } from '../session/visits.ts';
import { mapStrings } from '../shared/objects.ts';
import type { ApprovalRequest, AuditRecord } from '../shared/oversight.ts';
import { invalid } from '../shared/result.ts';
import { withScheme } from '../shared/url.ts';

/** A session that has a browser. Its texts are redacted. */
export interface SessionView {
  name: string;
  driver: Driver;
  tabs: { id: string; title: string; url: string; active: boolean }[];
  /** What the active tab asks of the person who drives. */
  question?: PageQuestion | undefined;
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
  /** The window of that tab, or else of the active one, as a JPEG in base64. */
  picture(session: string, tab?: string): Promise<string | undefined>;
  /** Gives a picture whenever the active tab changes. Returns the function that stops that. */
  watch(session: string, onFrame: (frame: LiveFrame) => void): (() => void) | undefined;
  /** Takes over, pauses, or hands back. */
  pass(session: string, driver: Driver): boolean;
  /** These four also give false unless the operator drives. */
  input(session: string, input: OperatorInput): Promise<boolean>;
  /** Answers a session's `question`. */
  answer(session: string, id: number, answer: PageAnswer): Promise<boolean>;
  /** Starts a navigation of the active tab. Throws a TabwardenError if it may not. */
  go(session: string, to: 'back' | 'reload' | { url: string }): Promise<boolean>;
  switchTab(session: string, tab: string): Promise<boolean>;
  end(session: string): Promise<boolean>;
}

const MAX_LABEL = 300;
const MAX_TEXT = 8000;

async function viewOf(session: SessionState): Promise<SessionView> {
  const { name, control, browser, person, redact } = session;
  const tabs = (browser.tabs?.all() ?? []).map(async (tab) => {
    const { title, url } = await tab.describe();
    const active = tab === browser.tabs?.current;
    return { id: tab.id, title: shown(title, redact, MAX_LABEL), url: shown(url, redact, MAX_TEXT), active };
  });
  const question = mapStrings(person.questions.of(browser.tabs?.current), (text) =>
    shown(text, redact, MAX_TEXT),
  );
  return { name, driver: control.driver, tabs: await Promise.all(tabs), question };
}

/** The guard judges the request as it does one from a link. This only tells at once what it would surely refuse. */
async function go(session: SessionState, policy: Policy, to: Parameters<Operator['go']>[1]): Promise<void> {
  const { browser, settings, person, supervisor } = session;
  const { tabs } = browser;
  if (!tabs) return;
  const tab = await tabs.active();
  const { devtools } = tab;
  await person.questions.dismiss(tab);
  await person.typing.beforeMove();
  supervisor.holds.forgive();
  const { entries, currentIndex } = await devtools.history();
  const entry = entries[to === 'back' ? currentIndex - 1 : currentIndex];
  let going: Promise<unknown>;
  if (typeof to === 'object') {
    const { allowed, url, code, reason } = policy.checkUrl(withScheme(to.url));
    if (!allowed && !(settings.otherHosts === 'ask' && policy.mayBeGranted(url)))
      throw new VisitRefused(url, code, reason);
    going = devtools.navigate(url);
  } else if (!entry || entry.url === 'about:blank') throw invalid('This tab has no such page.');
  else if (to === 'back') going = devtools.goToHistoryEntry(entry.id);
  else if (tabs.guarded.posted.at(tab.main.id, entry.url))
    throw invalid(
      'Reloading would send the form of this page again. Open its address in the address field instead.',
    );
  else going = devtools.reload();
  going.catch(() => {});
}

export function operatorOf(
  sessions: ReadonlySet<SessionState>,
  desk: ApprovalDesk,
  trail: AuditTrail,
  policy: Policy,
): Operator {
  const open = (): SessionState[] => [...sessions].filter(({ browser }) => browser.tabs?.closed === false);
  const named = (name: string): SessionState | undefined => open().find((session) => session.name === name);
  function driven(name: string): SessionState | undefined {
    const session = named(name);
    if (session?.control.driver !== 'operator') return undefined;
    session.browser.tabs?.servePerson();
    return session;
  }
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
    async picture(name, id) {
      const { view, browser } = named(name) ?? {};
      return view?.picture(id ? browser?.tabs?.all().find((tab) => tab.id === id) : browser?.tabs?.current);
    },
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
    async answer(name, id, answer) {
      driven(name)?.supervisor.holds.forgive();
      return driven(name)?.person.answer(id, answer) ?? false;
    },
    async go(name, to) {
      await driven(name)?.hosts.catchUp();
      const session = driven(name);
      if (session) await go(session, policy, to);
      return session !== undefined;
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
