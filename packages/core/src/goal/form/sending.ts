/** Finds out whether a form was really sent, and accepted, whatever its page says. */
import { unescape as percentDecoded } from 'node:querystring';
import * as z from 'zod';
import { type ActionContext, defineAction } from '../../actions/action.ts';
import { firstUnaccepted, type Request, type Write } from '../../browser/cdp/writes.ts';

export interface Sending {
  /**
   * - `other`: writes were accepted, but none was seen to hold what was typed.
   * - `unknown`: its write, or a request that may lead to it, has no answer.
   */
  fate: 'accepted' | 'failed' | 'unknown' | 'other' | 'never';
  /** The form's write, if that failed or has no answer. */
  request?: Omit<Request, 'resource_type'>;
  /** Every write that failed after the form was submitted. */
  failed: Omit<Request, 'resource_type'>[];
}

interface Submitted {
  /** The texts that were filled in. */
  typed: string[];
  /** When the first field was filled, when the form was submitted, and when to stop waiting. */
  openedAt: number;
  submittedAt: number;
  until: number;
}

/** A page that has asked for nothing for this long is not going to send the form. */
const SILENCE_MS = 6000;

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

/** What is known so far. `final`: waiting longer would tell no more. */
function judge({ tabs, tab }: ActionContext, submitted: Submitted): Sending & { final: boolean } {
  const { typed, openedAt, submittedAt } = submitted;
  const holdsWords = finderOf(typed);
  const isForm = ({ request, body }: Write): boolean =>
    request.resource_type === 'document' ||
    (body === undefined
      ? request.resource_type !== 'ping'
      : (holdsWords?.(request.url + body) ?? request.resource_type !== 'ping'));
  const all = tabs.writes.recent.filter(
    ({ startedAt, polls, fate }) => startedAt >= openedAt && !polls && fate !== 'none',
  );
  const sent = all.filter(({ startedAt }) => startedAt >= submittedAt);
  const failed = sent.filter(({ fate }) => fate === 'failed').map(({ request }) => withoutType(request));
  // Some pages save each field as it is filled, and then send only the order to finish.
  const wasSaved = all.some((write) => !sent.includes(write) && write.fate === 'accepted' && isForm(write));
  const others = sent.filter(({ request }) => request.resource_type !== 'ping');
  const own = sent.some(isForm) ? sent.filter(isForm) : wasSaved ? others : [];
  const loading = tab.traffic.isLoadingSince(submittedAt);
  if (own.length > 0) {
    const open = own.some(({ fate }) => fate === 'open');
    return { ...fateOf(own), failed, final: !open && !loading };
  }
  // A search sends its fields in the address, and some applications send them over a socket.
  const carrier = tab.traffic.carriers.findLast(({ at, text, request }) => {
    if (at < submittedAt || request?.status === null) return false;
    return request?.resource_type === 'document' || (holdsWords?.(text) ?? (!request || text.includes('?')));
  });
  if (carrier?.request && (carrier.request.status as number) >= 400)
    return { fate: 'failed', request: withoutType(carrier.request), failed, final: true };
  if (carrier) return { fate: 'accepted', failed, final: true };
  if (loading) return { fate: 'unknown', failed, final: false };
  const rest = others.length > 0 ? fateOf(others) : ({ fate: 'never' } as const);
  return { ...rest, fate: rest.fate === 'accepted' ? 'other' : rest.fate, failed, final: false };
}

export const followSending = defineAction({
  summary: 'Wait until a submitted form has been sent and answered',
  input: { typed: z.array(z.string()), openedAt: z.number(), submittedAt: z.number(), until: z.number() },
  output: { sending: z.custom<Sending>() },
  effect: 'interacts',
  async run(context, submitted) {
    const { tabs, tab, signal } = context;
    let activeAt = Date.now();
    const isOver = (): boolean => {
      if (tab.traffic.isLoadingSince(submitted.submittedAt)) activeAt = Date.now();
      return judge(context, submitted).final || Date.now() - activeAt > SILENCE_MS;
    };
    await tabs.watcher.until(isOver, submitted.until - Date.now(), signal);
    const { final: _, ...sending } = judge(context, submitted);
    return { sending };
  },
});
