/** A request's fields, as the operator and the log get them. */
import { type HttpRequest, requestFields } from '@tabwarden/policy';
import { clip } from '../shared/marks.ts';
import { groupBy } from '../shared/objects.ts';
import type { ApprovalRequest } from '../shared/oversight.ts';

const MAX_FIELDS = 200;
const MAX_NAME = 200;
export const MAX_VALUE = 2000;
/** A site may fill in a password that nobody typed here. */
const PASSWORD = /passw(or)?d|passphrase|(^|\W|_)pwd?($|\W|_)/i;

/** Redacted, and then cut. The first cut only saves work: the redactor knows a secret that ends in "…". */
export function shown(text: string, redact: (text: string) => string, longest: number): string {
  return clip(redact(clip(text, 10 * longest)), longest);
}

export function shownFields(
  request: HttpRequest,
  redact: (text: string) => string,
): ApprovalRequest['fields'] {
  const all = requestFields(request);
  const fields = all.slice(0, MAX_FIELDS).map(([name, value]) => {
    const safe = shown(value, redact, MAX_VALUE);
    const hidden = PASSWORD.test(name) && value !== '' && safe === value;
    return { name: shown(name, redact, MAX_NAME), value: hidden ? '[redacted:password]' : safe };
  });
  if (all.length > MAX_FIELDS)
    fields.push({ name: '(more)', value: `${all.length - MAX_FIELDS} more fields are not shown` });
  return Object.fromEntries(
    [...groupBy(fields, ({ name }) => name)].map(([name, same]) => {
      const values = same.map(({ value }) => value);
      return [name, values.length === 1 ? (values[0] as string) : values];
    }),
  );
}
