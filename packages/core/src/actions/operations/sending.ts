/** Finds out whether a form that was submitted did leave, whatever its page says. The pipeline judges its writes. */
import { unescape as percentDecoded } from 'node:querystring';
import type { Write } from '../../browser/cdp/writes.ts';
import { anyTimerDue } from '../../browser/tab/input-timers.ts';
import type { Whose } from '../../session/own-writes.ts';
import { TabwardenError, toFailure } from '../../shared/result.ts';
import {
  FORM_FOLLOW_UP_MS,
  FORM_SILENCE_MS,
  TIMER_HORIZON_MS,
  TIMER_LOOK_MS,
} from '../../shared/time-limits.ts';
import type { ActionContext } from '../action.ts';
import type { Operation, OperationInput } from './operation.ts';

type Submitted = OperationInput<'followSending'>;

const CHECK = 'Check on the site before you submit it again.';

/** Only the letters and digits, so that a value is found however it was escaped. */
const lettersOf = (text: string): string =>
  percentDecoded(text)
    .replace(/\\u([\da-f]{4})|\\[nrt]/gi, (_, code) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : '',
    )
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

/** A page may reformat a number or a date, and a secret is not known here, so only words are looked for. */
function finderOf(typed: string[]): ((text: string) => boolean) | undefined {
  const words = typed
    .filter((text) => !text.includes('{{') && /(\p{L}.*){3}/su.test(text.slice(0, 100)))
    .map(lettersOf);
  return words.length > 0 ? (text) => words.some((word) => lettersOf(text).includes(word)) : undefined;
}

/** How the form has left so far, or why that is not known, and how long a silent page may still change that. */
function judge(
  { tab, tabs }: ActionContext,
  submitted: Submitted,
): { doubt?: TabwardenError; writes?: Write[]; patienceMs: number } {
  const { typed, openedAt, submittedAt, openedTab } = submitted;
  const holdsWords = finderOf(typed);
  const isForm = ({ request, sent }: Write): boolean =>
    request.resource_type === 'document' ||
    (holdsWords && !sent.partial ? holdsWords(sent.url + sent.body) : request.resource_type !== 'ping');
  const since = tabs.writes.recent.filter(
    ({ startedAt, polls, fate }) => startedAt >= openedAt && !polls && fate !== 'none',
  );
  const after = since.filter(({ startedAt }) => startedAt >= submittedAt);
  const others = after.filter(({ request }) => request.resource_type !== 'ping');
  // Some pages save each field as it is filled, and then send only the order to finish.
  const wasSaved = since.some(
    (write) => !after.includes(write) && write.fate === 'accepted' && isForm(write),
  );
  const writes = after.some(isForm) ? after.filter(isForm) : wasSaved ? others : [];
  const loading = tab.traffic.isLoadingSince(submittedAt);
  if (writes.length > 0) {
    const isPage = writes.some(({ request }) => request.resource_type === 'document');
    return {
      writes,
      patienceMs: writes.some(({ fate }) => fate === 'open') || (loading && !isPage) ? FORM_SILENCE_MS : 0,
    };
  }
  // A search sends its fields in the address, and some applications send them over a socket.
  const carrier = tab.traffic.carriers.findLast(
    ({ at, text, request }) =>
      at >= submittedAt &&
      request?.status !== null &&
      (holdsWords?.(text) ?? (!request || text.includes('?'))),
  );
  if (carrier) {
    const { status, resource_type: type } = carrier.request ?? {};
    // A script that looks a value up may go on to write it.
    const patienceMs = type === 'document' ? 0 : loading ? FORM_SILENCE_MS : FORM_FOLLOW_UP_MS;
    return status && status >= 400 ? { doubt: answeredWith(status), patienceMs } : { patienceMs };
  }
  if (openedTab && others.length === 0 && !loading) return { patienceMs: FORM_FOLLOW_UP_MS };
  if (loading) {
    const message = `No answer came, so whether the form was sent is unknown. ${CHECK}`;
    return { doubt: new TabwardenError('timeout', message), patienceMs: FORM_SILENCE_MS };
  }
  const message =
    others.length > 0
      ? `Whether the form was sent is unknown: the page wrote, but no request was seen to hold its values. ${CHECK}`
      : 'The form was not sent: the page made no request with it, whatever it says in the findings. If they name a fault, correct that field.';
  return { doubt: new TabwardenError('value_rejected', message), patienceMs: FORM_SILENCE_MS };
}

/** For an error page that no write was answered with. */
export function answeredWith(status: number): TabwardenError {
  const message = `The form was sent, and the server answered ${status}. The findings hold what the page says.`;
  return new TabwardenError('navigation_failed', message, { http_status: status });
}

export const followSending: Operation<'followSending'> = {
  summary: 'Wait until a submitted form has been sent and answered',
  effect: 'interacts',
  passive: true,
  async run(context, submitted) {
    const { writes: own, tabs, tab, signal } = context;
    const { openedAt, submittedAt, until } = submitted;
    const whose: Whose = (_, { startedAt }) => startedAt >= openedAt;
    let activeAt = Date.now();
    const isOver = (): boolean => {
      const { doubt, writes = [], patienceMs } = judge(context, submitted);
      const isOpen = doubt || writes.some(({ fate }) => fate === 'open');
      // What an accepted form's page goes on loading may never end.
      if (isOpen && tab.traffic.isLoadingSince(submittedAt)) activeAt = Date.now();
      return Date.now() - activeAt >= patienceMs || Date.now() >= until;
    };
    while (!(await tabs.watcher.until(isOver, TIMER_LOOK_MS, signal)))
      await anyTimerDue([tab], TIMER_HORIZON_MS);
    const { doubt, writes = [] } = judge(context, submitted);
    // A form that went by a beacon, or at a time of the page's own choosing, is the caller's all the same.
    const input = tab.traffic.owners.last ?? {
      call: 0,
      pageUrl: tab.page.url(),
      frames: new Set(),
      searches: [],
    };
    if (!own.all(whose).some((write) => writes.includes(write)))
      for (const write of writes) own.adopt(write, input);
    const error = (await own.failureOf(whose, true, input)) ?? doubt;
    const failed = tabs.writes.recent
      .filter(({ fate, startedAt, polls }) => fate === 'failed' && startedAt >= submittedAt && !polls)
      .map(({ request: { resource_type: _, ...request } }) => request);
    const elsewhere = !doubt && writes.every(({ frame }) => frame.isMain && frame.id !== tab.main.id);
    return { failed, elsewhere, failure: error && toFailure(error) };
  },
};

export const finishWrites: Operation<'finishWrites'> = {
  summary: 'Wait until every write has been sent and answered',
  effect: 'manages',
  async run({ writes, supervisor, signal }) {
    const failure = await writes.earlierFailure(() => true, true, signal);
    if (failure) throw failure;
    const held = writes.of(() => true).map(({ id }) => id);
    const hold = supervisor.holds.all.find(({ outgoing }) => held.includes(outgoing.networkId ?? ''));
    if (hold) throw hold.approval.pending();
    return {};
  },
};
