/** Makes a result safe and small enough to send: redact, cap, mark. */
import { cap, fence } from '@tabwarden/policy';
import * as z from 'zod';
import type { Outcome } from '../actions/action.ts';
import { type findings as findingsField, ownId, ownText, siteTextWithRefs } from '../actions/output.ts';
import type { Cursors } from '../session/cursors.ts';
import { mapStrings } from '../shared/objects.ts';
import type { Fields, Result } from '../shared/result.ts';
import { firstPart, type Reader } from '../snapshot/paging.ts';
import type { Content } from '../snapshot/text.ts';
import { allTrusted, picturesApart, redactFields } from './redaction.ts';

/** Whoever gets a result: how much they take, what they must not see, and how they name things. */
export interface Recipient extends Reader {
  maxChars: number;
  cursors: Cursors;
  onText?: ((marked: string) => void) | undefined;
}

/** Once a call runs, any message may quote a page. */
export const FAILURE = { error: ownId, message: siteTextWithRefs };
export const OWN_FAILURE = { error: ownId, message: ownText };
const EVERY_RESULT = { ok: z.boolean(), ...FAILURE };

/** For `next_cursor`, `content_trusted`, and the `session` that an adapter may add. */
const RESERVED = 120;
/** What every part of a result repeats. */
const REPEATED = ['ok', 'error', 'message', 'title', 'url', 'total'];

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

/** The fields that fit in `room`, and the ends of lists that must wait for the next part. */
function fitFields(all: Fields, room: number): { now: Fields; later: Fields } {
  if (room === Number.POSITIVE_INFINITY) return { now: all, later: {} };
  for (let longest = Math.floor(room * 0.8); ; longest = Math.floor(longest / 2)) {
    const now = mapStrings(all, (text) => (text.length > longest ? `${cap(text, longest - 1)}…` : text));
    const later: Fields = {};
    let size = sizeOf(now);
    const lists = Object.entries(now).filter((entry): entry is [string, unknown[]] =>
      Array.isArray(entry[1]),
    );
    for (const [key, list] of lists.sort(([, a], [, b]) => sizeOf(b) - sizeOf(a))) {
      // One list keeps an item, so that every part makes progress.
      while (size > room && list.length > (key === lists[lists.length - 1]?.[0] ? 1 : 0))
        size -= sizeOf(list.pop()) + 1;
      const rest = (all[key] as unknown[]).slice(list.length);
      if (rest.length > 0) later[key] = rest;
    }
    if (size <= room || longest < 16) return { now, later };
  }
}

function originOf(url: string): string {
  const { origin = 'null' } = URL.parse(url) ?? {};
  return origin === 'null' ? 'about:blank' : origin;
}

/** `url` is that of the page which the text came from. `first` is false for the parts that a cursor asks for. */
export async function fit(
  outcome: Outcome,
  output: z.ZodRawShape,
  recipient: Recipient,
  url = '',
  first = true,
): Promise<Result> {
  const { content, findings, more, ...given } = outcome;
  const shape = { ...EVERY_RESULT, ...output };
  const { fields, pictures } = picturesApart(given, shape);
  const text =
    typeof content === 'string' ? content && { pieces: [content] } : (content as Exclude<Content, string>);
  const quote = findings as z.output<typeof findingsField> | undefined;
  const room = recipient.maxChars - RESERVED;
  const { now, later } = fitFields(
    redactFields(fields, shape, recipient),
    text || quote ? Math.max(room * 0.6, room - 3000) : room,
  );
  const origin = recipient.redact(originOf(url));
  const left = (): number => room - sizeOf(now);
  const part = text
    ? await firstPart(text, Math.max(40, left() - fence('', origin).length), recipient, first)
    : undefined;
  if (part) recipient.onText?.(part.marked);
  const result: Fields = { ...now };
  const drained = !part?.rest && Object.keys(later).length === 0;
  if (!drained || more) {
    const repeated = Object.fromEntries(REPEATED.map((key) => [key, now[key]]));
    const rest: Outcome = { ...repeated, ...later, content: part?.rest, more };
    result.next_cursor = recipient.cursors.add(async (asker) =>
      fit(
        drained && more ? { ok: true, ...(await more()) } : rest,
        output,
        { ...recipient, ...asker },
        url,
        false,
      ),
    );
  }
  if (part || quote || !allTrusted({ ...now, ...pictures }, shape)) result.content_trusted = false;
  return {
    ...result,
    ...(part && { content: fence(part.shown, origin) }),
    ...quote?.(left()),
    ...pictures,
  } as Result;
}
