/** What a caller is told of a write that was not accepted. */

import type { Refusal, Write } from '../browser/cdp/writes.ts';
import { statusText } from '../browser/tab/arrival.ts';
import { clip, oneLine } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';

const MAX_QUOTED = 300;
const CHECK = 'Check on the site before you repeat it.';

export const subjectOf = ({ request }: Write): string => `${request.method} to ${clip(request.url, 200)}`;

/** The words at the start of an answer. A secret is hidden before markup is taken out of it, or it is cut. */
export function startOf(answer: string, redact: (text: string) => string): string {
  const safe = redact(answer.slice(0, 100_000));
  if (safe.slice(0, MAX_QUOTED).includes('\uFFFD')) return '';
  const words = /^\s*</.test(safe)
    ? safe.replace(/<(script|style)\b.*?(<\/\1\s*>|$)|<!--.*?(-->|$)|<[^<>]*>/gis, ' ')
    : safe;
  return clip(redact(oneLine(words)), MAX_QUOTED);
}

function outcomeOf({ request: { status, error, mocked }, fate, ledTo, startedAt, calledOff }: Write): string {
  if (mocked) return `was mocked, so nothing was sent. The mock answered ${statusText(status as number)}.`;
  if (fate === 'open') {
    const seconds = Math.round((Date.now() - startedAt) / 1000);
    return `has had no answer for ${seconds} s, so its outcome is unknown: it may have taken effect. ${CHECK}`;
  }
  if (ledTo)
    return `was sent on to ${clip(ledTo.url, 200)}, which answered ${statusText(ledTo.status as number)}. It may have taken effect. ${CHECK}`;
  if (status === null) {
    const why =
      fate !== 'unknown' ? error : calledOff ? 'the page called it off' : 'its page was left or stopped';
    return `got no answer${why ? ` (${why.replace(/\.$/, '')})` : ''}, so its outcome is unknown: it may have taken effect. ${CHECK}`;
  }
  const answered = `was answered ${statusText(status)}`;
  if (status >= 500) return `${answered}. It may have taken effect all the same. ${CHECK}`;
  if (status < 400) return `${answered}, with an error. A part of it may have taken effect. ${CHECK}`;
  return `${answered}. The server refused it, so it should not have taken effect. Correct the cause first.`;
}

export interface Circumstances {
  refusal: Refusal | undefined;
  /** The start of its answer. */
  quoted: string;
  /** A write of the same input that was accepted. */
  accepted: Write | undefined;
  /** How many more were not. */
  others: number;
  /** It is not the running step's own. */
  earlier: boolean;
}

export function writeFailure(
  write: Write,
  { refusal, quoted, accepted, others, earlier }: Circumstances,
): TabwardenError {
  const subject = `${earlier ? "An earlier step's" : 'The'} ${subjectOf(write)}`;
  const status = (write.ledTo ?? write.request).status;
  // The reason of read-only browsing names the request itself.
  const unsent = refusal?.error === 'read_only' && !earlier ? 'The write' : subject;
  const sentences = [
    refusal ? `${unsent} was not sent. ${refusal.message}` : `${subject} ${outcomeOf(write)}`,
    others > 0 && `${others} more ${others === 1 ? 'write was' : 'writes were'} not accepted either.`,
    accepted && `A ${subjectOf(accepted)} was accepted, and repeating the action may send it again.`,
    !refusal && quoted && `The answer starts: ${quoted}`,
  ];
  const message = sentences.filter(Boolean).join(' ');
  if (refusal) return new TabwardenError(refusal.error, message);
  return new TabwardenError('write_failed', message, status === null ? {} : { http_status: status });
}
