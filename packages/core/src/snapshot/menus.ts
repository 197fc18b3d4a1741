/** After a navigation within a site, a menu that the caller has just been shown is one line. */
import { diffArrays } from 'diff';
import { unlessGone } from '../browser/cdp/frame.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { clip, ELEMENT_MARK, MARK } from '../shared/marks.ts';
import type { Refs } from './refs.ts';
import { plain, type Text } from './text.ts';

type Handing = Pick<Refs, 'refOf' | 'handOn'>;

/** A line of a page, as far as it tells whether a menu is the same. */
interface Entry {
  text: string;
  marks: string[];
  /** For each mark, where it leads if it is a link with an address. */
  addresses: string[];
  /** For each mark, the caller's ref, if it has one. */
  refs?: (string | undefined)[];
  /** It was left out as a part of a known menu. */
  isKnown?: boolean;
}

interface Shown {
  url: string;
  entries: Entry[];
}

const LEAST_CONTROLS = 5;
/** The line that stands for a menu is about this long. */
const LEAST_SAVED = 120;
/** A longer line is no entry of a menu, nor its title. */
const MAX_WORDS = 40;
const MAX_EDITS = 400;
const NOT_IN_MENU =
  /\] (?!link|clickable|button|tab|menuitem|treeitem|pane|searchbox|textbox)\w+:| = "|\((?!\uFDD0|inferred\))/;

const lastShown = new WeakMap<Tab, Shown>();

const documentOf = (mark: string): number => Number.parseInt(mark.slice(1), 10);
const recordOf = (mark: string): number => Number.parseInt(mark.slice(mark.indexOf('.') + 1), 10);

/** A line with a state or a value is always shown. */
const mayBeInMenu = ({ text }: Entry): boolean =>
  !NOT_IN_MENU.test(text) && text.split(MARK.cell).every((cell) => plain(cell).length <= MAX_WORDS);

async function entriesOf(tab: Tab, text: string): Promise<Entry[]> {
  const entries = text
    .split('\n')
    .map((line) => ({ text: line, marks: line.match(ELEMENT_MARK) ?? [], addresses: [] }));
  const frame = tab.main;
  const marks = entries
    .filter(mayBeInMenu)
    .flatMap((entry): string[] => entry.marks)
    .filter((mark) => documentOf(mark) === frame.number);
  const found =
    marks.length < LEAST_CONTROLS ? [] : await unlessGone(frame.call('addressesAt', marks.map(recordOf)));
  const addresses = new Map(marks.map((mark, at) => [mark, found?.[at]]));
  return entries.map((entry) => ({
    ...entry,
    addresses: entry.marks.map((mark) => addresses.get(mark) ?? ''),
  }));
}

/** An entry without refs lay in a part that the caller never asked for. */
const withRefs = (entry: Entry, refs: Handing): Entry => ({
  ...entry,
  refs: entry.marks.map((mark) => refs.refOf(mark)),
});

/** The runs of entries that both pages have, as pairs of the old and the new. */
function commonRuns(before: Entry[], now: Entry[]): [Entry, Entry][][] {
  const keys = (entries: Entry[]): string[] => entries.map(({ text }) => text.replace(ELEMENT_MARK, ''));
  const runs: [Entry, Entry][][] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(keys(before), keys(now), { maxEditLength: MAX_EDITS }) ??
    []) {
    if (!added && !removed) {
      runs.push([]);
      for (let at = 0; at < count; at++) {
        const pair = [before[from + at], now[to + at]] as [Entry, Entry];
        if (mayBeInMenu(pair[1]) && (pair[0].isKnown || pair[0].refs?.every(Boolean)))
          runs.at(-1)?.push(pair);
        else runs.push([]);
      }
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  const hasControl = ([, entry]: [Entry, Entry]): boolean => entry.marks.length > 0;
  return runs.map((run) => run.slice(run.findIndex(hasControl), run.findLastIndex(hasControl) + 1));
}

function nameIn({ text }: Entry, end: 0 | -1): string {
  const name = plain(text.split(MARK.cell).at(end) ?? '').replace(' (inferred)', '');
  return JSON.stringify(clip(name.trim(), MAX_WORDS));
}

/** The line that stands for a run, if that is a menu. It hands on the refs of its links. */
function standInFor(run: [Entry, Entry][], refs: Handing): string | undefined {
  const controls = run.flatMap(([old, now]) =>
    now.marks.map((mark, at) => ({
      mark,
      ref: old.refs?.[at],
      stays: old.marks[at] === mark,
      isLink: now.addresses[at] !== '',
      // Any other control may act on another thing here than it did there.
      leadsAlike: now.addresses[at] !== '' && now.addresses[at] === old.addresses[at],
    })),
  );
  const known = controls.filter(({ stays, isLink }) => stays || isLink).length;
  const isMostlyText = controls.length < run.length / 2;
  const saved = run.reduce((sum, [, { text }]) => sum + text.length, 0);
  // In the same document, a new ref says that the control's record has changed.
  const isRenewed = run.some(([old, now]) =>
    old.marks.some(
      (mark, at) => mark !== now.marks[at] && documentOf(mark) === documentOf(now.marks[at] as string),
    ),
  );
  if (known < LEAST_CONTROLS || isMostlyText || isRenewed || saved < LEAST_SAVED) return undefined;
  for (const { ref, mark, leadsAlike } of controls) if (ref && leadsAlike) refs.handOn(ref, mark);
  const keepsRefs = controls.every(({ ref, stays, leadsAlike }) => ref && (stays || leadsAlike));
  const [first, last] = [run[0], run.at(-1)].map((pair) => pair?.[1]) as [Entry, Entry];
  const how = keepsRefs ? 'with the same refs' : 'give their names as target';
  return `(as before: ${controls.length} controls from ${nameIn(first, 0)} to ${nameIn(last, -1)}, ${how}; snapshot lists them)`;
}

/** The first look at a page that a tab has arrived at, without the menus of the page before. */
export async function withoutKnownMenus(text: Text, tab: Tab, url: string, refs: Handing): Promise<Text> {
  const unread = text.pieces.findIndex((piece) => typeof piece !== 'string');
  const start = text.pieces.slice(0, unread < 0 ? undefined : unread);
  const last = lastShown.get(tab);
  const before = last?.entries.map((entry) => withRefs(entry, refs)) ?? [];
  const entries = await entriesOf(tab, start.join(''));
  lastShown.set(tab, { url, entries });
  if (!last || last.url === url || URL.parse(last.url)?.origin !== URL.parse(url)?.origin) return text;
  const runs = commonRuns(before, entries);
  const lines = new Map(entries.map((entry) => [entry, [entry.text]]));
  for (const run of runs) {
    const standIn = standInFor(run, refs);
    if (!standIn) continue;
    for (const [at, [, entry]] of run.entries()) {
      entry.isKnown = true;
      lines.set(entry, at === 0 ? [standIn] : []);
    }
  }
  return { ...text, pieces: [[...lines.values()].flat().join('\n'), ...text.pieces.slice(start.length)] };
}
