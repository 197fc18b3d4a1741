import { clip } from '../../shared/marks.ts';
import { isObject } from '../../shared/objects.ts';
import { STREAM_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import type { NetworkSession } from './workers.ts';

/** Bodies up to this size are kept, of requests and of answers. */
export const KEPT_BODIES = {
  maxTotalBufferSize: 500_000,
  maxResourceBufferSize: 64_000,
  maxPostDataSize: 64_000,
};

const decoded = (base64: string): string => Buffer.from(base64, 'base64').toString();

/** As much of an answer's body as has come when it has `ended`, or has turned out to be a stream. */
export async function bodyOf(
  session: NetworkSession,
  requestId: string,
  ended: Promise<true>,
): Promise<string> {
  // The browser tells of no end as long as the page leaves a body unread.
  const asked = (await within(ended, STREAM_MS, false))
    ? session
        .send('Network.getResponseBody', { requestId })
        .then(({ body, base64Encoded }) => (base64Encoded ? decoded(body) : body))
    : session
        .send('Network.streamResourceContent', { requestId })
        .then(({ bufferedData }) => decoded(bufferedData));
  return within(
    asked.catch(() => ''),
    STREAM_MS,
    '',
  );
}

/** What a script sends as text. Another type may be a large file. */
const TEXT_BODY = /json|x-www-form-urlencoded|^text\/plain/i;

/** A request's body that was not announced with it, because it is a blob. */
export async function textBodyOf(
  session: NetworkSession,
  requestId: string,
  type: string,
): Promise<{ body: string; partial: boolean } | undefined> {
  if (!TEXT_BODY.test(type)) return undefined;
  const asked = session.send('Network.getRequestPostData', { requestId }).catch(() => undefined);
  const text = (await within(asked, STREAM_MS, undefined))?.postData;
  return text === undefined
    ? undefined
    : {
        body: text.slice(0, KEPT_BODIES.maxPostDataSize),
        partial: text.length > KEPT_BODIES.maxPostDataSize,
      };
}

/** The refusal in a JSON answer whose status is a success, as GraphQL, JSON-RPC and many other APIs give them. */
export function refusalIn(body: string): string | undefined {
  let answer: unknown;
  try {
    answer = JSON.parse(body);
  } catch {
    return undefined;
  }
  const isFilled = (value: unknown): boolean =>
    typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value);
  for (const part of [answer].flat().filter(isObject)) {
    const { ok, success, status, error, errors, message } = part;
    if (ok === true || success === true) continue;
    const cause = [errors, error].find(isFilled);
    if (cause === undefined && ok !== false && success !== false && status !== 'error') continue;
    return `The answer says that it failed: ${clip(JSON.stringify(cause ?? message ?? part), 300)}`;
  }
  return undefined;
}
