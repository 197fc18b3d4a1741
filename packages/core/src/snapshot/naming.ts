/** From a name to the one element that has it, and back. */
import { type Frame, unlessGone } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Match, Naming } from '../injected/naming/matching.ts';
import { clip, elementMark } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
import { APPEAR_MS, POLL_MS } from '../shared/time-limits.ts';
import { sleep } from '../shared/waiting.ts';
import { enter } from './text.ts';

const MAX_LISTED = 20;

interface Found {
  matches: (Match & { frame: Frame })[];
  near: string[];
}

async function search(tab: Tab, frame: Frame, naming: Naming, anyPart: boolean): Promise<Found> {
  const { matches, near, frames } = await frame.call('matchNaming', naming, anyPart);
  const inner = await Promise.all(
    frames.map(({ nodeId, inScope }) =>
      enter(tab, frame, nodeId, (child) =>
        search(tab, child, inScope ? { ...naming, within: undefined } : naming, anyPart),
      ),
    ),
  );
  const read = inner.filter((found) => typeof found !== 'string');
  return {
    matches: [...matches.map((match) => ({ ...match, frame })), ...read.flatMap((found) => found.matches)],
    near: [...near, ...read.flatMap((found) => found.near)],
  };
}

async function bestMatches(tab: Tab, naming: Naming, anyPart: boolean): Promise<Found> {
  await tab.main.noteListeners();
  const { matches, near } = await search(tab, tab.main, naming, anyPart);
  const best = matches.reduce((least, { rank }) => Math.min(least, rank), Number.POSITIVE_INFINITY);
  return { matches: matches.filter(({ rank }) => rank === best), near };
}

function inWords({ target, role, within }: Naming): string {
  const quoted = (lead: string, text?: string): string => (text ? ` ${lead} "${clip(text, 80)}"` : '');
  return `${role ?? 'control'}${quoted('named', target)}${quoted('within', within)}`;
}

function listOf(lines: string[]): string {
  const more = lines.length > MAX_LISTED ? `, and ${lines.length - MAX_LISTED} more` : '';
  return lines.slice(0, MAX_LISTED).join(', ') + more;
}

function miss(naming: Naming, { matches, near }: Found): TabwardenError {
  const fitting = listOf(matches.map(({ line }) => line));
  if (matches.length > 0)
    return new TabwardenError(
      'no_such_target',
      `nth is ${naming.nth}, but the page has only ${matches.length} ${inWords(naming)}, so nothing was done: ${fitting}.`,
    );
  const next =
    near.length > 0
      ? `The nearest: ${listOf(near)}. Give a ref or a whole name; * stands for any text.`
      : 'Take a snapshot.';
  return new TabwardenError('no_such_target', `There is no ${inWords(naming)}, so nothing was done. ${next}`);
}

/** Whether a request or a timer may yet bring a control. One that is older than the whole wait is a stream or a clock. */
async function isBusy(tab: Tab, timeoutMs: number, leftMs: number): Promise<boolean> {
  if (!tab.navigation.loaded || tab.traffic.isLoadingSince(Date.now() - timeoutMs)) return true;
  return (await inEveryFrame(tab, (frame) => frame.call('hasTimerDue', 'any', leftMs))).includes(true);
}

interface Search {
  anyPart: boolean;
  timeoutMs: number;
  signal: AbortSignal;
  /** It waits all that time, also on a page that is idle. */
  patient: boolean;
}

/** The mark of the one element that `naming` fits. While the page is busy it waits for one, also on the next page. */
export async function markOfNamed(
  tab: Tab,
  naming: Naming,
  { anyPart, timeoutMs, signal, patient }: Search,
): Promise<string> {
  const end = Date.now() + timeoutMs;
  for (let busyAt = Date.now(); ; ) {
    await tab.committed();
    const asked = Date.now();
    // The page is asked first, so that a timer which ends meanwhile has been seen or is waited for.
    const [busy, found] = await Promise.all([
      patient || isBusy(tab, timeoutMs, end - asked),
      unlessGone(bestMatches(tab, naming, anyPart)),
    ]);
    const { matches = [], near = [] } = found ?? {};
    if (matches.length > 1 && !naming.nth)
      throw new TabwardenError(
        'ambiguous_target',
        `There is more than one ${inWords(naming)}, so nothing was done: ${listOf(matches.map(({ line }) => line))}. Give one of these refs, or add role, within or nth.`,
      );
    const match = matches[(naming.nth || 1) - 1];
    if (match) return elementMark(match.frame.number, match.record);
    const spent = Date.now() - asked;
    if (busy || !found) busyAt = Date.now();
    if (Date.now() >= end || Date.now() - busyAt >= APPEAR_MS) throw miss(naming, { matches, near });
    // Reading a large page again at once would starve it.
    await sleep(Math.min(Math.max(POLL_MS, spent), end - Date.now()), signal);
  }
}

/** The `target`, `role` and `within` that fit this element and no other, or else the narrowest with `nth`. The texts are not redacted. */
export async function namingOf(tab: Tab, { frame, target }: Element): Promise<Naming | undefined> {
  let byPlace: { naming: Naming; among: number } | undefined;
  for (const naming of await frame.call('suggestNamings', target)) {
    const { matches } = await bestMatches(tab, naming, false);
    const nth = 1 + matches.findIndex((one) => one.frame === frame && one.record === target.record);
    if (nth && matches.length === 1) return naming;
    if (nth && (!byPlace || matches.length < byPlace.among))
      byPlace = { naming: { ...naming, nth }, among: matches.length };
  }
  return byPlace?.naming;
}
