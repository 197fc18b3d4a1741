/** Tells a write that the page has sent again from another write to the same address. */
import { requestFields } from '@tabwarden/policy';
import type { Write } from '../browser/cdp/writes.ts';

/** After these a page gets a new token, and sends that in the place of the old one. */
const STALE_CREDENTIALS = [401, 403, 419];

const endpointOf = ({ sent: { method, url } }: Write): string => `${method} ${url.split('?')[0]}`;

/** Each try may have its own time in it. */
const fieldsOf = ({ sent }: Write): string[] =>
  requestFields(sent).map(([name, value]) => `${name}=${value.replace(/^1\d{9}(\d{3})?$/, '')}`);

/** A row's number or name is shorter than this. */
const SHORTEST_TOKEN = 8;

function saysTheSame(first: Write, second: Write): boolean {
  const isStale = STALE_CREDENTIALS.includes(first.request.status ?? 0);
  if (first.sent.partial || second.sent.partial) return isStale && first.sent.url === second.sent.url;
  const [before, after] = [new Set(fieldsOf(first)), new Set(fieldsOf(second))];
  const added = [...after].filter((field) => !before.has(field));
  const removed = [...before].filter((field) => !after.has(field));
  if (added.length + removed.length === 0) return true;
  // A 403 may also be about one record among several, which differ by an id.
  const isToken = (field: string): boolean =>
    first.request.status !== 403 || field.length - field.indexOf('=') > SHORTEST_TOKEN;
  return isStale && added.length === 1 && removed.length <= 1 && added.every(isToken);
}

/** The later tries of a write that was not accepted. Whatever follows one that the page called off takes its place. */
export function repeatsOf(write: Write, all: Write[]): Write[] {
  return all
    .slice(all.indexOf(write) + 1)
    .filter((other) => other.startedAt >= write.startedAt)
    .filter((other) => endpointOf(other) === endpointOf(write))
    .filter((other) => write.calledOff || saysTheSame(write, other));
}
