/** Makes a result safe and small enough to send: redact, cap, tag. */
import { cap, defuse, fence } from '@tabwarden/policy';
import type { Outcome } from '../actions/action.ts';
import type { Session } from '../session/state.ts';
import { MARK } from '../shared/marks.ts';
import { mapStrings } from '../shared/objects.ts';
import type { Fields, Result } from '../shared/result.ts';
import { redactMarked } from '../snapshot/notation.ts';
import { firstPart } from '../snapshot/paging.ts';
import type { Text } from '../snapshot/text.ts';

/** For `next_cursor`, `content_trusted`, and the `session` that an adapter may add. */
const RESERVED = 120;
/** Fields that hold what a page wrote. */
const FROM_PAGE = [
  ...['title', 'result', 'selected', 'invalid', 'images', 'messages', 'requests', 'failed_requests', 'tabs'],
  ...['dialogs', 'recent_dialogs', 'opened_tabs', 'downloads', 'failed_downloads', 'blocked', 'results'],
];
/** Ours, and needed exactly, even if a typed password happens to be a part of one. */
const VERBATIM = new Set([
  'error',
  'path',
  'ref',
  'clicked',
  'filled',
  'hovered',
  'dragged',
  'to',
  'id',
  'tab_id',
  'active_tab',
]);
/** What every part of a result repeats. */
const REPEATED = ['ok', 'error', 'message', 'title', 'url', 'total'];

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

/** The fields that fit in `room`, and the ends of lists that must wait for the next part. */
function fitFields(all: Fields, room: number): { now: Fields; later: Fields } {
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
export async function fit(session: Session, outcome: Outcome, url: string, first = true): Promise<Result> {
  const { refs, redact, settings } = session;
  const { content, images, more, ...given } = outcome;
  const text: Text | undefined =
    typeof content === 'string' ? (content ? { pieces: [content] } : undefined) : content;
  const clean = mapStrings(given, (value, key) => {
    const redacted = VERBATIM.has(key) ? value : redactMarked(value, redact);
    return defuse(
      key === 'message' || key === 'ref' ? refs.show(redacted) : redacted.replaceAll(MARK.open, ''),
    );
  });
  const room = settings.maxChars - RESERVED;
  const { now, later } = fitFields(clean, text ? Math.max(room * 0.6, room - 3000) : room);
  const origin = redact(originOf(url));
  const part =
    text &&
    (await firstPart(text, Math.max(40, room - sizeOf(now) - fence('', origin).length), session, first));
  const result: Fields = { ...now };
  if (part?.rest || more || Object.keys(later).length > 0) {
    const repeated = Object.fromEntries(REPEATED.map((key) => [key, now[key]]));
    const rest: Outcome = { ...repeated, ...later, content: part?.rest, more };
    const drained = !part?.rest && Object.keys(later).length === 0;
    result.next_cursor = session.cursors.add(async () =>
      fit(session, drained && more ? { ok: true, ...(await more()) } : rest, url, false),
    );
  }
  if (part || FROM_PAGE.some((key) => key in now || (key === 'images' && images)))
    result.content_trusted = false;
  return {
    ...result,
    ...(part && { content: fence(part.shown, origin) }),
    ...(images && { images }),
  } as Result;
}

/** A result as one block of text: the object as a line of JSON, then its fenced text as it is. */
export function resultText(result: Result): string {
  const { content, findings, images: _, ...fields } = result as Fields;
  return [JSON.stringify(fields), content, findings]
    .filter((text) => typeof text === 'string' && text)
    .join('\n');
}
