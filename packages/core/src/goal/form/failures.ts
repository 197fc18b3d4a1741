/** What `submit_form` says of a form that was not sent, or not accepted. */
import type { ErrorCode } from '../../shared/error-code.ts';
import type { Sending } from './sending.ts';

interface Failure {
  error: ErrorCode;
  message: string;
  http_status?: number;
}

const CHECK = 'Check on the site before you submit it again.';

export const answeredWith = (status: number): Failure => ({
  error: 'navigation_failed',
  message: `The form was sent, and the server answered ${status}. The findings hold what the page says.`,
  http_status: status,
});

export function failureOf(
  { fate, request }: Sending,
  blocked: { url: string; error: string }[] = [],
): Failure | undefined {
  if (fate === 'accepted' || fate === 'elsewhere') return undefined;
  if (fate === 'never') {
    const message =
      'The form was not sent: the page made no request with it, whatever it says in the findings.';
    return { error: 'value_rejected', message: `${message} If they name a fault, correct that field.` };
  }
  if (fate === 'other') {
    const message = `Whether the form was sent is unknown: the page wrote, but no request was seen to hold its values. ${CHECK}`;
    return { error: 'value_rejected', message };
  }
  if (fate === 'unknown' || !request)
    return { error: 'timeout', message: `No answer came, so whether the form was sent is unknown. ${CHECK}` };
  const refusal = blocked.find(({ url }) => request.url.startsWith(url.slice(0, -1)));
  if (refusal)
    return {
      error: refusal.error as ErrorCode,
      message: `The form was not sent: the policy refused ${refusal.url}.`,
    };
  if (request.status !== null && request.status >= 400) return answeredWith(request.status);
  if (request.status !== null)
    return { error: 'value_rejected', message: `The form was sent and refused. ${request.error}` };
  return { error: 'navigation_failed', message: `The form's request failed (${request.error}). ${CHECK}` };
}
