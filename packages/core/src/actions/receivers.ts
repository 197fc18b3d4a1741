/** Who gets an action's input. A bound caller gives it only to frames of the hosts that it may visit. */
import { siteOf } from '@tabwarden/policy';
import type { Frame } from '../browser/cdp/frame.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Point } from '../injected/input/pointer.ts';
import type { SessionState } from '../session/state.ts';
import { VisitRefused } from '../session/visits.ts';
import { TabwardenError } from '../shared/result.ts';
import { pointedAt } from '../snapshot/pictures.ts';

interface Acting {
  session: SessionState;
  tabs: Tabs;
  tab: Tab;
}

/** A document with no origin of its own belongs to the one around it, or to the page that opened its tab. */
async function addressOf({ tabs }: Acting, frame: Frame): Promise<string> {
  for (let at = frame; ; at = at.parent.frame) {
    const own = await at.call('ownAddress');
    if (own || !at.parent) return own || tabs.guarded.pageAt(at.id);
  }
}

async function endScriptsAt({ session, tabs }: Acting, url: string): Promise<void> {
  if (!session.scripts.ranAt(url)) return;
  await session.scripts.end(tabs);
  throw new TabwardenError(
    'action_not_allowed',
    `A script from evaluate has run at ${siteOf(url)}, and could read a login. To end it, the tabs were closed and this page was opened again. No input was sent. Take a snapshot, and go on.`,
  );
}

/** Throws unless this frame may get input. */
export async function checkReceiver(acting: Acting, frame: Frame): Promise<void> {
  const { hosts } = acting.session;
  const url = hosts.boundTo && (await addressOf(acting, frame));
  if (!url) return;
  const decision = hosts.checkBound(url);
  if (!decision.allowed) throw new VisitRefused(url, decision.code, `No input was sent. ${decision.reason}`);
  await endScriptsAt(acting, url);
}

/** The same for whichever frame lies at a point of the window. */
export async function checkPoint(acting: Acting, point: Point): Promise<void> {
  if (acting.session.hosts.boundTo && acting.tab.page.frames().length > 1)
    await checkReceiver(acting, (await pointedAt(acting.tab, point, false)).element.frame);
}

/** Call it before a password or a secret is typed into the frame. Its site is signed in from then on. */
export async function beforePassword(acting: Acting, frame: Frame): Promise<void> {
  const url = await addressOf(acting, frame);
  await endScriptsAt(acting, url);
  await acting.session.hosts.notePassword(url, frame.id);
}

/** The origin to which the caller's script is held, if any. It throws where a script could read a login, or send what that showed. */
export async function beforeScript(acting: Acting): Promise<string | undefined> {
  const { settings, hosts, logins, scripts } = acting.session;
  if (settings.allowEvaluate) return undefined;
  const url = await addressOf(acting, acting.tab.main);
  const site = logins.isSignedIn(url) ? siteOf(url) : hosts.boundTo;
  if (!site) {
    // With an allowlist, a script that outlasts a sign-in reaches only the operator's own choice of hosts.
    if (!settings.hasAllowlist) scripts.note(url);
    return URL.parse(url)?.origin ?? 'null';
  }
  throw new TabwardenError(
    'action_not_allowed',
    `evaluate is not run, since the browser is signed in at ${site} and a script could send that login, or what it shows, anywhere. Use snapshot, read, find or extract. The operator can allow it with --allow-evaluate (allowEvaluate).`,
  );
}
