/** Finds out whether a form was really sent, and accepted, whatever its page says. */
import { unescape as percentDecoded } from 'node:querystring';
import * as z from 'zod';
import { type ActionContext, defineAction } from '../../actions/action.ts';
import { firstUnaccepted, type Request, type Write } from '../../browser/cdp/writes.ts';

export interface Sending {
  /**
   * - `other`: writes were accepted, but none was seen to hold what was typed.
   * - `unknown`: its write, or a request that may lead to it, has no answer.
   * - `elsewhere`: it opened a tab, whose first request cannot be seen. That tab's page tells.
   */
  fate: 'accepted' | 'elsewhere' | 'failed' | 'unknown' | 'other' | 'never';
  /** The form's write, if that failed or has no answer. */
  request?: Omit<Request, 'resource_type'>;
  /** Every write that failed after the form was submitted. */
  failed: Omit<Request, 'resource_type'>[];
}

const submittedForm = z.object({
  /** The texts that were filled in. */
  typed: z.array(z.string()),
  /** When the first field was filled, when the form was submitted, and when to stop waiting. */
  openedAt: z.number(),
  submittedAt: z.number(),
  until: z.number(),
  openedTab: z.boolean(),
});
type Submitted = z.output<typeof submittedForm>;

/** A page that has asked for nothing for this long is not going to send the form. */
const SILENCE_MS = 6000;
const FOLLOW_UP_MS = 1500;

/** Only the letters and digits, so that a value is found however it was escaped. */
const lettersOf = (text: string): string =>
  percentDecoded(text)
    .replace(/\\u([\da-f]{4})|\\[nrt]/gi, (_, code) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : '',
    )
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

const withoutType = ({ resource_type: _, ...request }: Request): Omit<Request, 'resource_type'> => request;

/** A page may reformat a number or a date, and a secret is not known here, so only words are looked for. */
function finderOf(typed: string[]): ((text: string) => boolean) | undefined {
  const words = typed
    .filter((text) => !text.includes('{{') && /(\p{L}.*){3}/su.test(text.slice(0, 100)))
    .map(lettersOf);
  return words.length > 0 ? (text) => words.some((word) => lettersOf(text).includes(word)) : undefined;
}

function fateOf(writes: Write[]): Pick<Sending, 'fate' | 'request'> {
  const bad = firstUnaccepted(writes);
  return bad
    ? { fate: bad.fate === 'failed' ? 'failed' : 'unknown', request: withoutType(bad.request) }
    : { fate: 'accepted' };
}

/** The writes since the form was submitted: those that send it, and all the others but beacons. */
function writesOf(
  { tabs, session }: ActionContext,
  submitted: Submitted,
): Record<'own' | 'others' | 'all', Write[]> {
  const { typed, openedAt, submittedAt } = submitted;
  const holdsWords = finderOf(typed);
  const isForm = ({ request: { url, resource_type }, body }: Write): boolean =>
    resource_type === 'document' ||
    (body !== undefined && holdsWords ? holdsWords(url + body) : resource_type !== 'ping');
  const since = tabs.writes.recent.filter(
    ({ startedAt, polls, fate }) => startedAt >= openedAt && !polls && fate !== 'none',
  );
  const all = since.filter(({ startedAt }) => startedAt >= submittedAt);
  const others = all.filter(({ request }) => request.resource_type !== 'ping');
  // Some pages save each field as it is filled, and then send only the order to finish.
  const wasSaved = since.some((write) => !all.includes(write) && write.fate === 'accepted' && isForm(write));
  const own = all.some(isForm) ? all.filter(isForm) : wasSaved ? others : [];
  // A tracker that the policy refuses may get a copy of the form.
  const allowed = own.filter(({ request }) => session.policy.checkUrl(request.url, 'resource').allowed);
  return { own: allowed.length > 0 ? allowed : own, others, all };
}

/** What is known so far, and how long a page that asks for nothing more may still change that. */
function judge(
  context: ActionContext,
  submitted: Submitted,
): Omit<Sending, 'failed'> & { patienceMs: number } {
  const { traffic } = context.tab;
  const { own, others } = writesOf(context, submitted);
  const loading = traffic.isLoadingSince(submitted.submittedAt);
  if (own.length > 0) {
    const isPage = own.some(({ request }) => request.resource_type === 'document');
    const goesOn = own.some(({ fate }) => fate === 'open') || (loading && !isPage);
    return { ...fateOf(own), patienceMs: goesOn ? SILENCE_MS : 0 };
  }
  // A search sends its fields in the address, and some applications send them over a socket.
  const holdsWords = finderOf(submitted.typed);
  const carrier = traffic.carriers.findLast(
    ({ at, text, request }) =>
      at >= submitted.submittedAt &&
      request?.status !== null &&
      (holdsWords?.(text) ?? (!request || text.includes('?'))),
  );
  if (carrier) {
    const { request } = carrier;
    // A script that looks a value up may go on to write it.
    const patienceMs = request?.resource_type === 'document' ? 0 : loading ? SILENCE_MS : FOLLOW_UP_MS;
    const refused = request && (request.status as number) >= 400;
    return refused
      ? { fate: 'failed', request: withoutType(request), patienceMs }
      : { fate: 'accepted', patienceMs };
  }
  if (submitted.openedTab && others.length === 0 && !loading)
    return { fate: 'elsewhere', patienceMs: FOLLOW_UP_MS };
  const rest = loading
    ? ({ fate: 'unknown' } as const)
    : others.length > 0
      ? fateOf(others)
      : ({ fate: 'never' } as const);
  return { ...rest, fate: rest.fate === 'accepted' ? 'other' : rest.fate, patienceMs: SILENCE_MS };
}

export const followSending = defineAction({
  summary: 'Wait until a submitted form has been sent and answered',
  input: submittedForm.shape,
  output: { sending: z.custom<Sending>() },
  effect: 'interacts',
  async run(context, submitted) {
    const { tabs, tab, signal } = context;
    let activeAt = Date.now();
    const isOver = (): boolean => {
      const { fate, patienceMs } = judge(context, submitted);
      // What an accepted form's page goes on loading may never end.
      if (fate !== 'accepted' && tab.traffic.isLoadingSince(submitted.submittedAt)) activeAt = Date.now();
      return Date.now() - activeAt >= patienceMs;
    };
    await tabs.watcher.until(isOver, submitted.until - Date.now(), signal);
    const { fate, request } = judge(context, submitted);
    const failed = writesOf(context, submitted).all.filter((write) => write.fate === 'failed');
    return { sending: { fate, request, failed: failed.map((write) => withoutType(write.request)) } };
  },
});
