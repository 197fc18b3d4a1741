/** From a name to the one element that has it, and back. */
import { setTimeout as delay } from 'node:timers/promises';
import { type Frame, unlessGone } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Match, Naming } from '../injected/naming/matching.ts';
import { clip, elementMark } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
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
  return `${role ?? 'control'} named "${clip(target, 80)}"${within ? ` within "${clip(within, 80)}"` : ''}`;
}

/** The mark of the one element that `naming` fits. It waits for one to appear, also on the next page. */
export async function markOfNamed(
  tab: Tab,
  naming: Naming,
  { anyPart, timeoutMs, signal }: { anyPart: boolean; timeoutMs: number; signal: AbortSignal },
): Promise<string> {
  const end = Date.now() + timeoutMs;
  for (;;) {
    await tab.committed();
    const asked = Date.now();
    const { matches = [], near = [] } = (await unlessGone(bestMatches(tab, naming, anyPart))) ?? {};
    const [only, second] = matches;
    if (only && !second) return elementMark(only.frame.number, only.record);
    if (second) {
      const lines = matches.slice(0, MAX_LISTED).map(({ line }) => line);
      const more = matches.length > lines.length ? `, and ${matches.length - lines.length} more` : '';
      throw new TabwardenError(
        'ambiguous_target',
        `There is more than one ${inWords(naming)}, so nothing was done: ${lines.join(', ')}${more}. Give one of these refs, or add role or within.`,
      );
    }
    if (Date.now() >= end) {
      const next =
        near.length > 0 ? `The nearest: ${near.slice(0, MAX_LISTED).join(', ')}.` : 'Take a snapshot.';
      throw new TabwardenError(
        'no_such_target',
        `No ${inWords(naming)} showed in ${timeoutMs / 1000} s, so nothing was done. ${next}`,
      );
    }
    // Reading a large page again at once would starve it.
    await delay(Math.min(Math.max(50, Date.now() - asked), end - Date.now()), undefined, { signal });
  }
}

/** The `target`, `role` and `within` that fit this element and no other, if any do. The texts are not redacted. */
export async function namingOf(tab: Tab, { frame, target }: Element): Promise<Naming | undefined> {
  for (const naming of await frame.call('suggestNamings', target)) {
    const [only, second] = (await bestMatches(tab, naming, false)).matches;
    if (only?.frame === frame && only.record === target.record && !second) return naming;
  }
  return undefined;
}
