/** A request's fields, as the operator and the log get them. */
import { type HttpRequest, requestFields, requestParts } from '@tabwarden/policy';
import { clip } from '../shared/marks.ts';
import { groupBy } from '../shared/objects.ts';
import type { ApprovalRequest, ChangedField } from '../shared/oversight.ts';
import type { Changes } from './changed-fields.ts';
import { HIDDEN } from './person-entries.ts';
import type { Secrets } from './secrets.ts';

const MAX_FIELDS = 200;
const MAX_NAME = 200;
export const MAX_VALUE = 2000;
/** Of one request, the operator can read this many characters. */
const MAX_CONTENT = 1_000_000;
/** So that a great many empty fields use that up too. */
const LEAST_COST = 10;
/** A site may fill in a password that nobody typed here. */
const PASSWORD = /passw(or)?d|passphrase|(^|\W|_)pwd?($|\W|_)/i;
const HIDDEN_PASSWORD = '[redacted:password]';

/** Redacted, and then cut. The first cut only saves work: the redactor knows a secret that ends in "…". */
export function shown(text: string, redact: (text: string) => string, longest: number): string {
  return clip(redact(clip(text, 10 * longest)), longest);
}

function shownValue(name: string, value: string, { redact, entries }: Secrets, longest = MAX_VALUE): string {
  if (entries.hides(name, value)) return HIDDEN;
  const safe = shown(value, redact, longest);
  return PASSWORD.test(name) && value !== '' && !safe.includes('[redacted:') ? HIDDEN_PASSWORD : safe;
}

export function shownFields(request: HttpRequest, secrets: Secrets): ApprovalRequest['fields'] {
  const all = requestFields(request);
  const fields = all.slice(0, MAX_FIELDS).map(([name, value]) => ({
    name: shown(name, secrets.redact, MAX_NAME),
    value: shownValue(name, value, secrets),
  }));
  if (all.length > MAX_FIELDS)
    fields.push({ name: '(more)', value: `${all.length - MAX_FIELDS} more fields are not shown` });
  return Object.fromEntries(
    [...groupBy(fields, ({ name }) => name)].map(([name, same]) => {
      const values = same.map(({ value }) => value);
      return [name, values.length === 1 ? (values[0] as string) : values];
    }),
  );
}

export function shownContent(
  request: HttpRequest,
  secrets: Secrets,
): Pick<ApprovalRequest, 'query' | 'body' | 'cut'> {
  let left = MAX_CONTENT;
  const parts = requestParts(request, (text, name) => {
    const room = left;
    left -= Math.max(text.length, LEAST_COST);
    if (room <= 0) return '';
    return name === undefined ? shown(text, secrets.redact, room) : shownValue(name, text, secrets, room);
  });
  const body = parts.body.slice(0, 2 * MAX_CONTENT);
  if (left >= 0 && body.length === parts.body.length) return { ...parts, cut: false };
  const filled = (pairs: [string, string][]): [string, string][] => pairs.filter((pair) => pair.join(''));
  return { query: filled(parts.query), body: typeof body === 'string' ? body : filled(body), cut: true };
}

export function shownChanges({ fields }: Changes, secrets: Secrets): ChangedField[] {
  return fields.slice(0, MAX_FIELDS).map(({ label, name, value, was, given, withheld }) => {
    const show = (text: string): string => {
      const safe = shownValue(name, text, secrets);
      return withheld && text !== '' && !safe.includes('[redacted:') ? HIDDEN_PASSWORD : safe;
    };
    return {
      label: shown(label, secrets.redact, MAX_NAME),
      name: shown(name, secrets.redact, MAX_NAME),
      value: show(value),
      was: show(was),
      ...(given && !withheld && { given: show(given) }),
    };
  });
}
