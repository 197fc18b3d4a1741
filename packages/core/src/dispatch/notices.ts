/** What every result says of what happened beside its call. */

import type { report, Some } from '../actions/output.ts';
import type { Request, Writes } from '../browser/cdp/writes.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { SessionState } from '../session/state.ts';
import type { Blocked, Fields } from '../shared/result.ts';

const MAX_PENDING = 20;

async function errorsOf(tab: Tab | undefined): Promise<Some<typeof report>> {
  const { errors = [], more = 0 } = (await tab?.console.takeErrors()) ?? {};
  return {
    ...(errors.length > 0 && { page_errors: errors }),
    ...(more > 0 && { page_errors_not_listed: more }),
  };
}

/** Also gives the page that the result's text came from. Without `reports`, the result is for our own code. */
export async function noticesAfterCall(
  session: SessionState,
  reports: boolean,
): Promise<{ notices: Fields; url: string }> {
  const { refs, logins, supervisor, secrets } = session;
  const { tabs } = session.browser;
  refs.keepOnly(tabs?.all() ?? []);
  if (!tabs || tabs.closed) return { notices: logins.takeNotices(), url: '' };
  for (const held of supervisor.takeUnlisted()) tabs.notices.add('blocked', held);
  // Fetching a source map may be refused, or set a cookie.
  const errors = reports && (await errorsOf(tabs.current));
  const mocked = session.mocks.takeAnswered();
  const [notices] = await Promise.all([
    tabs.takeNotices(),
    secrets.learn(),
    logins.afterCall(),
    supervisor.log.caughtUp(),
  ]);
  const debugging = { ...errors, ...(mocked.length > 0 && { mocked_requests: mocked }) };
  return { notices: { ...debugging, ...logins.takeNotices(), ...notices }, url: tabs.activeUrl };
}

/** What has failed since the last result, and the writes that are still without an answer. */
export function reportRequests(writes: Writes, blocked: Blocked[] = []): Some<typeof report> {
  const { failures, unlisted } = writes.takeFailures();
  const isBlocked = ({ url }: Request): boolean =>
    blocked.some((one) => url.startsWith(one.url.slice(0, -1)));
  // Of what the policy refused, only an action's own request for data is listed twice.
  const failed = failures
    .filter(
      ({ request, prompted }) =>
        (prompted && /^(xhr|fetch)$/.test(request.resource_type)) || !isBlocked(request),
    )
    .map(({ request: { resource_type: _, ...request } }) => request);
  const pending = writes.pending
    .slice(0, MAX_PENDING)
    .map(({ request: { method, url } }) => ({ method, url }));
  return {
    ...(failed.length > 0 && { failed_requests: failed }),
    ...(unlisted > 0 && { failed_requests_not_listed: unlisted }),
    ...(pending.length > 0 && { pending_requests: pending }),
  };
}
