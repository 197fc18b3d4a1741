/** Fits a goal's findings into a result, and into the parts that follow it. */
import { cap, fence, unfence } from '@tabwarden/policy';
import type * as z from 'zod';
import type { findings } from '../actions/output.ts';
import { sizeOf } from './parts.ts';

export type Quote = z.output<typeof findings>;
export type Section = ReturnType<typeof unfence>[number];

type Redact = (text: string) => string;

/** The longest origin that a fence names, as a share of the room. */
export const ORIGIN_SHARE = 0.3;

/** The best findings that fit. If those are not all, `rest` has all of them, since their order differs. */
export function firstQuotations(
  quote: Quote,
  room: number,
  redact: Redact,
): { fields: ReturnType<Quote>; rest: Section[] } {
  const all = quote(Number.POSITIVE_INFINITY);
  // Passages that were apart on the page stand together here, and a token may have been learnt since.
  const sectionsOf = (text: string): Section[] =>
    unfence(text).map((section) => ({ text: redact(section.text), origin: redact(section.origin) }));
  // Findings that keep their length with no room at all have a limit of their own.
  const exempt = quote(0).findings.length === all.findings.length;
  for (let allowed = room; ; allowed -= Math.max(room / 8, 20)) {
    const given = allowed > 0 || exempt ? quote(allowed) : { sources: [], findings: '' };
    const sources = given.sources.map(redact);
    const text = sectionsOf(given.findings)
      .map((section) => fence(section.text, section.origin))
      .join('\n');
    if (!exempt && allowed > 0 && text.length + sizeOf({ sources }) > room) continue;
    const whole = given.findings.length === all.findings.length;
    return { fields: { sources, findings: text }, rest: whole ? [] : sectionsOf(all.findings) };
  }
}

/** The start of the sections in one fence of at most `room` characters, and what is left of them. */
export function nextQuotations(sections: Section[], room: number): { findings: string; rest: Section[] } {
  const [{ text, origin: named }, ...others] = sections as [Section, ...Section[]];
  const origin = cap(named, room * ORIGIN_SHARE);
  const most = cap(text, room - fence('', origin).length);
  const breaks = [most.lastIndexOf('\n'), most.lastIndexOf(' ')].filter((at) => at > most.length / 2);
  const end = most.length === text.length ? text.length : (breaks[0] ?? most.length - 1) + 1;
  const rest = end < text.length ? [{ text: text.slice(end), origin: named }, ...others] : others;
  return { findings: fence(text.slice(0, end), origin), rest };
}
