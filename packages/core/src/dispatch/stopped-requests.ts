/** What it means for a step that one of its requests was held or denied. */
import type { Tab } from '../browser/tab/tab.ts';
import { Approval } from '../session/approval.ts';
import { endpointOf } from '../session/holds.ts';
import type { Cause, Stop } from '../session/supervisor.ts';
import { TabwardenError } from '../shared/result.ts';

export interface Acted {
  cause: Cause;
  tab: Tab;
  /** The step gave the page input, and did not only send the tab somewhere. */
  interacts: boolean;
  /** The tab has another document than before the step. */
  moved: boolean;
  /** The approval that the step waited for. */
  resumed: Approval | undefined;
}

/** Whether the step sent it, and not the page by itself. In doubt it is the step's, which then reports no success. */
function isOwn({ outgoing, cause }: Stop, all: Stop[], step: Acted): boolean {
  const { type, networkId, request } = outgoing;
  const { traffic } = step.tab;
  if (cause !== step.cause || !cause.acts) return false;
  if (type === 'visit') return true;
  if (!step.interacts || (type === 'other' && request.method === 'GET')) return false;
  // Beside a write that went through, or a link that was followed, a beacon only reports on that.
  if (
    type === 'beacon' &&
    (step.moved || traffic.written.some(({ request }) => request.resource_type !== 'ping'))
  )
    return false;
  const isHabit = (): boolean =>
    all.some((other) => !other.cause?.acts && endpointOf(other.outgoing.request) === endpointOf(request));
  return traffic.senders.isByInput(networkId) ?? (!step.moved && !isHabit());
}

/** The step's request that was denied, or else the first that was held. */
export function stopOf(all: Stop[], step: Acted): Stop | undefined {
  const at = all.findIndex(({ outcome }) => outcome === step.resumed);
  const networkId = all[at]?.outgoing.networkId;
  // The redirect of an approved request may have come before anyone waited for it.
  const hops = networkId ? all.slice(at + 1).filter(({ outgoing }) => outgoing.networkId === networkId) : [];
  const own = [...hops, ...all.filter((stop) => stop.outcome !== step.resumed && isOwn(stop, all, step))];
  return own.find(({ outcome }) => !(outcome instanceof Approval)) ?? own[0];
}

export function failureOf({ outcome }: Stop): TabwardenError {
  if (outcome instanceof Approval) return outcome.pending();
  const advice =
    outcome.error === 'rule_denied' ? ' It was not sent. Tell the user, and do not try another way.' : '';
  return new TabwardenError(outcome.error, outcome.message + advice);
}
