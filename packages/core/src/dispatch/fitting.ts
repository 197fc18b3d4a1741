/** Makes a result safe and small enough to send: redact, cap, mark. */
import { cap, fence } from '@tabwarden/policy';
import * as z from 'zod';
import type { Outcome } from '../actions/action.ts';
import { ownId, ownText, siteTextWithRefs } from '../actions/output.ts';
import type { Cursors } from '../session/cursors.ts';
import { printable } from '../shared/marks.ts';
import type { Fields, Result } from '../shared/result.ts';
import { firstPart, type Reader } from '../snapshot/paging.ts';
import type { Text } from '../snapshot/text.ts';
import { divide, type Strings, shortened, sizeOf } from './parts.ts';
import { firstQuotations, nextQuotations, ORIGIN_SHARE, type Quote, type Section } from './quotations.ts';
import { allTrusted, picturesApart, redactFields } from './redaction.ts';

/** Whoever gets a result: how much they take, what they must not see, and how they name things. */
export interface Recipient extends Reader {
  maxChars: number;
  cursors: Cursors;
}

/** Once a call runs, any message may quote a page. */
export const FAILURE = { error: ownId, message: siteTextWithRefs };
export const OWN_FAILURE = { error: ownId, message: ownText };
const EVERY_RESULT = { ok: z.boolean(), ...FAILURE };

/** For `next_cursor`, `content_trusted`, and the `session` that an adapter may add. */
const RESERVED = 120;
const MID_LINE = { line_continues: true };
/** What every part of a result repeats. */
const REPEATED = ['ok', 'error', 'message', 'total'];
/** What never waits for a later part. */
const FIRST = [...REPEATED, 'title', 'url'];

/** With less room than this beside the fields, text waits for the next part. */
const LEAST_TEXT = 150;

/** What a result has yet to give. */
interface Remainder {
  fields: Fields;
  text: Text | undefined;
  quote: Quote | undefined;
  quotations: Section[];
  /** The whole of each string that was cut short. These come last, as text. */
  cut: string[];
  more: Outcome['more'];
}

function originOf(url: string): string {
  const { origin = 'null' } = URL.parse(url) ?? {};
  return origin === 'null' ? 'about:blank' : origin;
}

/** A batch's results that go on in a later part say which step they belong to, counting from 1. */
function numbered(later: Fields, all: Fields): Fields {
  if (!Array.isArray(later.results) || !Array.isArray(all.results)) return later;
  if (all.results[0]?.row) return later;
  const before = all.results.length - later.results.length;
  const results = later.results.map((item, index) => ({ ...item, step: item.step ?? before + index + 1 }));
  return { ...later, results };
}

/** `url` is that of the page which the text came from. */
export function fit(
  outcome: Outcome,
  output: z.ZodRawShape,
  recipient: Recipient,
  url = '',
): Promise<Result> {
  const { content, findings, more, ...fields } = outcome;
  const text =
    typeof content === 'string' && content ? { pieces: [content] } : (content as Text) || undefined;
  const all = { fields, text, quote: findings as Quote | undefined, quotations: [], cut: [], more };
  return partOf(all, { ...EVERY_RESULT, ...output }, recipient, url);
}

/** `repeated` is given for the parts that a cursor asks for. */
async function partOf(
  remainder: Remainder,
  shape: z.ZodRawShape,
  recipient: Recipient,
  url: string,
  repeated?: Fields,
): Promise<Result> {
  let { text, quotations } = remainder;
  const { quote, more } = remainder;
  const { fields, pictures } = picturesApart({ ...repeated, ...remainder.fields }, shape);
  const room = recipient.maxChars - RESERVED;
  const strings: Strings = { exact: new Set(), cut: new Set(remainder.cut) };
  if (repeated && !text && quotations.length === 0 && Object.keys(remainder.fields).length === 0) {
    text = { pieces: [...strings.cut].map((whole) => `(in full:)\n${printable(whole)}\n`) };
    strings.cut.clear();
  }
  // In later parts the fields come before the text, since their lists need room to make progress.
  const shares = !repeated && (text || quote);
  const safe = redactFields(fields, shape, recipient, strings);
  const { now, later } = divide(safe, shares ? Math.max(room * 0.6, room - 3000) : room, strings, FIRST);
  const left = room - sizeOf(now);
  const quoted: Fields = {};
  if (quote) {
    const first = firstQuotations(quote, left, recipient.redact);
    Object.assign(quoted, first.fields);
    quotations = first.rest;
  } else if (text && left >= LEAST_TEXT) {
    const origin = cap(recipient.redact(originOf(url)), left * ORIGIN_SHARE);
    const part = await firstPart(
      text,
      left - fence('', origin).length - sizeOf(MID_LINE),
      recipient,
      !repeated,
    );
    quoted.content = fence(part.shown, origin);
    if (part.midLine) Object.assign(quoted, MID_LINE);
    text = part.rest;
  } else if (quotations.length > 0 && left >= LEAST_TEXT) {
    ({ findings: quoted.findings, rest: quotations } = nextQuotations(quotations, left));
  }

  const result: Fields = { ...now };
  const drained = !text && quotations.length + strings.cut.size + Object.keys(later).length === 0;
  if (!drained || more) {
    const rest = {
      fields: numbered(later, safe),
      text,
      quote: undefined,
      quotations,
      cut: [...strings.cut],
      more,
    };
    const again = repeated ?? {
      ...repeatedOf(now, room),
      ...emptyListOf(later, strings.cut.size > 0 ? safe : {}),
    };
    result.next_cursor = recipient.cursors.add(async (ready) => {
      if (Object.keys(later).length > 0) await ready;
      return drained && more
        ? fit({ ok: true, ...(await more()) }, shape, recipient, url)
        : partOf(rest, shape, recipient, url, again);
    });
  }
  if (Object.keys(quoted).length > 0 || !allTrusted({ ...now, ...pictures }, shape))
    result.content_trusted = false;
  return { ...result, ...quoted, ...pictures } as Result;
}

/** Short, to leave room for what is new. The first part has given these already. */
function repeatedOf(first: Fields, room: number): Fields {
  const all = Object.fromEntries(Object.entries(first).filter(([key]) => REPEATED.includes(key)));
  const { ok, error, ...others } = shortened(all, room / 3, { exact: new Set(), cut: new Set() });
  const fits = sizeOf({ ok, error, ...others }) <= room / 3;
  return { ok, error, ...(fits ? others : { message: others.message }) };
}

/** The longest list that goes on, or that had something cut, is in every part, since callers gather it from each. */
function emptyListOf(later: Fields, shortenedFields: Fields): Fields {
  const lists = Object.entries({ ...shortenedFields, ...later }).filter(([, value]) => Array.isArray(value));
  const [longest] = lists.sort((a, b) => sizeOf(b[1]) - sizeOf(a[1]));
  return longest ? { [longest[0]]: [] } : {};
}
