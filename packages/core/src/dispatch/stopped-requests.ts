/** What it means for a step that one of its requests was held or denied. */
import type { Tab } from '../browser/tab/tab.ts';
import { Approval } from '../session/approval.ts';
import { endpointOf } from '../session/holds.ts';
import type { Cause } from '../session/request-log.ts';
import type { Stop } from '../session/supervisor.ts';
import { clip } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';

interface Acted {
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
  // A form that is sent from the page at which the step has arrived is that page's.
  if (type === 'visit') return !(step.moved && outgoing.write);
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

/** What did go out, so that the failure is not taken for "nothing happened". */
function sentBy({ resumed, tab }: Acted): string {
  if (resumed?.answer)
    return `The approved request was sent (status ${resumed.answer.status}), and led to another. `;
  const sent = tab.traffic.written.find(
    ({ request }) => request.status !== null && request.resource_type !== 'ping',
  )?.request;
  return sent
    ? `A ${sent.method} to ${clip(sent.url, 200)} was sent (status ${sent.status}), but not all else. `
    : '';
}

export function failureOf({ outcome }: Stop, step: Acted): TabwardenError {
  const lead = sentBy(step);
  if (outcome instanceof Approval) return outcome.pending(lead);
  const advice =
    outcome.error === 'rule_denied' ? ' It was not sent. Tell the user, and do not try another way.' : '';
  return new TabwardenError(outcome.error, lead + outcome.message + advice);
}
