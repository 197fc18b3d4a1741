import { clip } from '../../shared/marks.ts';
import { isObject } from '../../shared/objects.ts';

/** Bodies up to this size are kept, of requests and of answers. */
export const KEPT_BODIES = {
  maxTotalBufferSize: 500_000,
  maxResourceBufferSize: 64_000,
  maxPostDataSize: 64_000,
};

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
