/** Words a difference: what has opened, what else is there now, and what went. */
import { clip, ELEMENT_MARK, GROUP, MARK } from '../shared/marks.ts';
import { groupBy } from '../shared/objects.ts';
import { type Difference, keyOf, nameOf } from './diff.ts';
import { RUN_SHARE } from './first-look.ts';
import { controlIn, layOut, type Shown } from './layout.ts';
import { type Group, isItem, type Line, subjectOf } from './lines.ts';

export const COVERED = '(a dialog covers the page)';

const MAX_GONE = 5;
const GONE_LENGTH = 100;
/** Of many lines that went, a few are named, and briefly. */
const SAMPLE = { count: 2, length: 50 };
const MAX_CONTEXT = 40;
/** A list that lost this many items, or half as many as it kept, is shown as it is now. */
const MANY_ITEMS = 10;
const MAX_LEFT = 30;
const LEAST_RUN = 5;
/** A new line in a layer of no more lines than this is one of a stack of messages. */
const MAX_MESSAGES = 6;

/** What a line need not repeat, such as a dropdown's options. */
const DETAIL = new RegExp(`${MARK.detail}[^${MARK.detailEnd}]*${MARK.detailEnd}`, 'g');

const withoutRefs = (line: string): string =>
  line
    .replace(DETAIL, '')
    .replace(ELEMENT_MARK, '')
    .replaceAll(MARK.nameEnd, '')
    .replaceAll('[] ', '')
    .replaceAll(']()', ']');

/** A line that has gone is shown short, and without refs that would not work. */
export function goneLine(line: string, length = GONE_LENGTH): string {
  const bare = withoutRefs(line);
  return `- ${bare.length > length ? `${bare.slice(0, length)}…` : bare}`;
}

const isLayer = ({ kind }: Group): boolean => kind === GROUP.layer;

const holdsMessages = (group: Group): boolean => isLayer(group) && group.lines.length <= MAX_MESSAGES;

/** Gives the outermost layer around a line of which all lines are among these. */
function layersAmong(lines: Line[]): (line: Line) => Group | undefined {
  const all = new Set(lines);
  const layers = new Set(lines.flatMap(({ within }) => within.filter(isLayer)));
  const whole = new Set([...layers].filter((layer) => layer.lines.every((line) => all.has(line))));
  return ({ within }) => within.find((group) => whole.has(group));
}

/** The same difference, but for the messages and menus that have only closed. */
export function withoutClosedLayers(difference: Difference): Difference {
  const layerOf = layersAmong(difference.gone);
  return difference.come.length > 0
    ? difference
    : { ...difference, gone: difference.gone.filter((line) => !layerOf(line)) };
}

/** What is left of each list that lost much, since a filter's outcome is the rows that it kept. */
function whatIsLeft({ gone, come, kept }: Difference): string[] {
  const [went, came] = [new Set(gone), new Set(come.map(({ item }) => item))];
  const isLost = (group: Group): boolean => isItem(group) && group.lines.every((line) => went.has(line));
  const lost = groupBy(new Set(gone.flatMap(({ within }) => within.find(isLost) ?? [])), ({ list }) => list);
  const isCome = new Set(come);
  const comeWhole = [...came].filter(
    (item) => item?.lines.every((line) => isCome.has(line)) && !item.lines[0]?.within.some(isLayer),
  ).length;
  return [...lost].flatMap(([list, { length }]) => {
    // A few rows that have changed are no filter's outcome.
    if (length < 2 || (length < MANY_ITEMS && length <= comeWhole)) return [];
    const itemOf = ({ within }: Line): Group | undefined =>
      within.find((group) => isItem(group) && group.list === list);
    const left = [...kept].filter(([old, now]) => itemOf(old) && !came.has(now.item));
    const items = new Set(left.map(([old]) => itemOf(old))).size;
    if (items === 0 || (length < MANY_ITEMS && length < items / 2) || left.some(([old]) => !old.item))
      return [];
    const lines = layOut(left.map(([, now]) => now)).map(({ text }) => `= ${text.replace(DETAIL, '')}`);
    const more = lines.length - MAX_LEFT;
    return more > 0 ? [...lines.slice(0, MAX_LEFT), `= (and ${more} more lines)`] : lines;
  });
}

function placeOf(line: Line, lines: Line[]): string {
  const previous = lines[lines.indexOf(line) - 1];
  return previous
    ? `; now after: ${goneLine((previous.item?.lines[0] ?? previous).text).slice(2)}`
    : ' to the top';
}

const identityOf = (line: Line): string => subjectOf(line.text) ?? keyOf(line);

/** Says which record some of its controls are in. */
function contextOf({ lines }: Group): string {
  const names = lines.map(({ text }) => controlIn(text)?.name ?? (text.includes(MARK.open) ? '' : text));
  const name = names.find((text) => /\p{L}{3}/u.test(text));
  return name ? ` (in: ${clip(name.replace(/^\uFDD4#+ /, ''), MAX_CONTEXT)})` : '';
}

/** The lines that are there now and are news, each with its sign. */
function newsOf({ after, gone, come }: Difference): Shown[] {
  const old = new Map(gone.map((line) => [identityOf(line), line]));
  const came = new Set(come);
  const isNew = (line: Line): boolean => came.has(line) && !old.has(identityOf(line));
  // A record with new words is given whole, since its other texts say which one it is.
  const reworded = new Set(
    come.filter((line) => isNew(line) && !subjectOf(line.text)).map(({ item }) => item),
  );

  function signed(line: Line): { sign: string; text: string } {
    const { text, item } = line;
    const was = old.get(identityOf(line));
    if (item && reworded.has(item)) {
      const sign = item.lines.every(isNew) ? '+' : '~';
      return { sign, text: isNew(line) ? text : text.replace(DETAIL, '') };
    }
    if (!was) return { sign: '+', text };
    if (was.text !== text)
      return { sign: '~', text: text.replace(DETAIL, (detail) => (was.text.includes(detail) ? '' : detail)) };
    return { sign: nameOf(line) ? '~' : 'moved', text };
  }

  const runs: { sign: string; lines: Line[]; first: Line }[] = [];
  for (const line of after) {
    if (!came.has(line) && !(line.item && reworded.has(line.item))) continue;
    const { sign, text } = signed(line);
    const run = runs.at(-1);
    const followsMove = run?.sign === 'moved' && line.item !== undefined && line.item === run.first.item;
    if (run && (followsMove || (run.sign === sign && sign !== 'moved'))) run.lines.push({ ...line, text });
    else runs.push({ sign, lines: [{ ...line, text }], first: line });
  }
  return runs.flatMap(({ sign, lines, first }) =>
    layOut(lines).map(({ text, from }, at) => {
      const { item } = from;
      const isPart = sign === '+' && item && !reworded.has(item) && !came.has(item.lines[0] as Line);
      const moved =
        at === 0 && sign === 'moved' ? ` (moved${runs.length < 20 ? placeOf(first, after) : ''})` : '';
      return {
        from,
        text: `${sign === 'moved' ? '~' : sign} ${text}${moved}${isPart ? contextOf(item) : ''}`,
      };
    }),
  );
}

/** What went, briefly. */
function lossesOf({ gone, come }: Difference): string[] {
  // A control that only got a new ref has not gone, nor has a text of a record that is given anew.
  const stays = new Set(
    come.flatMap((line) => [identityOf(line), ...(subjectOf(line.text) ? [goneLine(line.text)] : [])]),
  );
  const retold = new Set(
    come.flatMap((line) =>
      line.item ? [`${withoutRefs(line.item.lines[0]?.text ?? '')}\n${line.text}`] : [],
    ),
  );
  const went = gone.filter(
    (line) =>
      !stays.has(identityOf(line)) &&
      !stays.has(goneLine(line.text)) &&
      !(line.item && retold.has(`${withoutRefs(line.item.lines[0]?.text ?? '')}\n${line.text}`)),
  );
  // A menu that has closed is named by its first line, and a dialog by ours.
  const layerOf = layersAmong(gone);
  const isUncovered = gone.some(({ text }) => text === COVERED);
  const layers = [...groupBy(went, (line) => layerOf(line) ?? line).values()];
  const lines = layOut(
    layers.flatMap((all) => all.slice(0, all.length <= MAX_GONE ? undefined : Number(!isUncovered))),
  );
  const unnamed = layers.reduce(
    (sum, { length }) => sum + (length > MAX_GONE && !isUncovered ? length - 1 : 0),
    0,
  );
  const isFew = lines.length <= MAX_GONE;
  const named = isFew
    ? lines.map(({ text }) => goneLine(text))
    : lines.slice(0, SAMPLE.count).map(({ text }) => goneLine(text, SAMPLE.length));
  const more = unnamed + lines.length - named.length;
  return more > 0 ? [...named, `- (and ${more} more lines)`] : named;
}

const sizeOf = (lines: Shown[]): number =>
  lines.reduce((sum, { text }) => sum + withoutRefs(text).length + 8, 0);

/** Ends each long run of records early, with a line that counts the rest. */
function shortened(news: Shown[], room: number): { now: Shown[]; later: Shown[] } {
  const rests = new Map<Shown, Shown[]>();
  for (const [list, run] of groupBy(news, ({ from }) => from.item?.list)) {
    let size = 0;
    const at = run.findIndex((line, index) => {
      size += sizeOf([line]);
      return size > room * RUN_SHARE && index > 2 && line.from.item !== run[index - 1]?.from.item;
    });
    if (list !== undefined && at > 0 && run.length - at >= LEAST_RUN)
      rests.set(run[at] as Shown, run.slice(at));
  }
  const later = new Set([...rests.values()].flat());
  const now = news.flatMap((line) => {
    const count = new Set(rests.get(line)?.map(({ from }) => from.item)).size;
    if (count > 0)
      return {
        ...line,
        text: `+ (partial: ${count} more like these; next_cursor has them, and find searches them)`,
      };
    return later.has(line) ? [] : line;
  });
  return { now, later: [...later] };
}

const textOf = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

/**
 * The lines that appeared (+), changed or moved (~), stayed (=) and went (-). If they take more than `room`, the ends
 * of their long runs of records come `later`.
 */
export function describeChanges(
  difference: Difference,
  room = Number.POSITIVE_INFINITY,
): { text: string; later: string } {
  const all = newsOf(difference);
  const { now, later } = sizeOf(all) > room ? shortened(all, room) : { now: all, later: [] };
  const layerOf = layersAmong(difference.come);
  // Our own line on a dialog stays with it.
  const hasOpened = ({ text, from }: Shown): boolean =>
    text.startsWith('+') && (!!layerOf(from) || from.within.some(holdsMessages) || from.text === COVERED);
  const texts = (lines: Shown[]): string[] => lines.map(({ text }) => text);
  const present = [
    ...texts(now.filter(hasOpened)),
    ...whatIsLeft(difference),
    ...texts(now.filter((line) => !hasOpened(line))),
  ];
  const went = lossesOf(difference);
  // A single line reads best before the one that took its place.
  const leads = went.length === 1 && present.length <= (now.some(hasOpened) ? 1 : MAX_GONE);
  return { text: textOf(leads ? [...went, ...present] : [...present, ...went]), later: textOf(texts(later)) };
}
