/** Writes a page's lines as a result shows them: a record on one line, and each text once. */
import { GROUP, MARK } from '../shared/marks.ts';
import { bareName } from '../shared/names.ts';
import { type Line, linesIn } from './lines.ts';

/** A line of a result, and the first of the page's lines that it stands for. */
export interface Shown {
  text: string;
  from: Line;
}

interface Control {
  opening: string;
  role: string;
  name: string;
  rest: string;
}

const CONTROL = /^(\[\uFDD0[\d.]+\uFDD1\] (\w+):) ?([^\uFDD0\uFDD3\uFDD8]*)(\uFDD8[^\uFDD0\uFDD3]*)$/;
const PRESSED = /\[(\uFDD0[\d.]+\uFDD1)\] (?:link|clickable): ([^\uFDD0\uFDD3\uFDD8]+)\uFDD8/g;
const LABELLED = /^(textbox|searchbox|combobox|listbox|spinbutton|slider|checkbox|radio|switch)$/;
/** Each of these is a record by itself. */
const ENTRIES = /^(treeitem|option|menuitem)/;
/** A text of this length in a control's name is no accident. */
const LEAST_REPEATED = 16;
/** Without a control, lines longer than this are paragraphs. */
const MAX_PLAIN_CELL = 60;
const MAX_CELL = 300;
const LONG_LIST = 5;

export function controlIn(text: string): Control | undefined {
  const [, opening, role = '', name = '', rest = ''] = CONTROL.exec(text) ?? [];
  return opening ? { opening, role, name, rest } : undefined;
}

const isPlain = (text: string): boolean => text !== '' && !/[\uFDD0-\uFDEF]/.test(text);
const isSign = (name: string): boolean => !/[\p{L}\p{N}]/u.test(name);
const isVerbatim = ({ within }: Line): boolean => within.at(-1)?.kind === GROUP.verbatim;
const isPressed = (text = ''): boolean => /^(link|clickable)$/.test(controlIn(text)?.role ?? '');

/** A link or a clickable thing in the form that a link has in running text. */
const inline = (text: string): string => text.replace(PRESSED, '[$2]($1)');

/** Whether it is one control, and is written as a link is. */
const isShort = (text: string): boolean =>
  /^\[[^\uFDD0]+\]\(\uFDD0[\d.]+\uFDD1\)\uFDD8?( \([^\uFDD0]*\))?$/.test(inline(text));

/** Whether a link's own brackets part two texts of a record. */
const standApart = (left: string, right: string): boolean =>
  isShort(left) || (isShort(right) && !controlIn(left));

/** The lines of each record together, and every other line alone. */
function byRecord(shown: Shown[]): Shown[][] {
  const runs: Shown[][] = [];
  for (const one of shown) {
    const run = runs.at(-1);
    if (one.from.item && run?.[0]?.from.item === one.from.item) run.push(one);
    else runs.push([one]);
  }
  return runs;
}

/** A field takes the place of the text that it is named after: the line beside it, or any in its record. */
function withoutLabels(lines: Line[]): Shown[] {
  const shown = lines.map((from): Shown | undefined => ({ text: from.text, from }));
  for (const [at, line] of lines.entries()) {
    const control = controlIn(line.text);
    if (!control?.name || !(LABELLED.test(control.role) || control.rest.includes('inferred'))) continue;
    const name = bareName(control.name);
    const places = [at - 1, at + 1];
    for (let other = at - 2; line.item && lines[other]?.item === line.item; other--) places.push(other);
    const place = places.find((other) => {
      const { text = '', from } = shown[other] ?? {};
      const isNear = from && (from.item === line.item || !from.item) && !isVerbatim(from);
      return isNear && isPlain(text) && bareName(text) === name;
    });
    if (place === undefined) continue;
    shown[place] = undefined;
    if (place < at - 1) [shown[place], shown[at]] = [shown[at], undefined];
  }
  return shown.filter((one) => one !== undefined);
}

/** The texts of a record, in which no control's name says again what the record says. */
function saidOnce(texts: string[]): string[] {
  const head = controlIn(texts[0] ?? '');
  const title = head?.role === 'clickable' ? head.name : '';
  const said = [title, ...texts.filter(isPlain)].filter((text) => text.length >= LEAST_REPEATED);
  return texts.map((text, at) => {
    const control = controlIn(text);
    if (!control || (at === 0 && title) || !/^(button|checkbox|radio|switch)$/.test(control.role))
      return text;
    // A name that was taken from the code, such as "row-checkbox-7", only repeats the role.
    const isCode =
      /^\S+$/.test(control.name) && control.name.includes(control.role) && control.rest.includes('inferred');
    const saysNothing = control.name === title || (title !== '' && isCode);
    const short = said.reduce((name, part) => name.replace(part, '*'), saysNothing ? '' : control.name);
    const name = short.replace(/\*[^\p{L}\p{N}]*\*/gu, '*').replace(/^\P{L}*\*\P{L}*$/u, '');
    const rest = name ? control.rest : control.rest.replace(/ \(inferred\)|(?<=\()inferred, /, '');
    return name === control.name ? text : `${control.opening}${name && ` ${name}`}${rest}`;
  });
}

/** In a long list, a button that the record before has too needs no role again. */
function withoutKnownRoles(texts: string[], before: Shown[] | undefined): string[] {
  const buttons = before?.map(({ text }) => controlIn(text)).filter((control) => control?.role === 'button');
  return texts.map((text) => {
    const { role, name, opening = '', rest } = controlIn(text) ?? {};
    const isKnown =
      role === 'button' && name && buttons?.some((button) => button?.name === name || isSign(name));
    return isKnown ? `[${name}](${opening.slice(1, opening.indexOf(']'))})${rest}` : text;
  });
}

function joinRecord(record: Shown[], at: number, records: Shown[][]): Shown[] {
  const { item } = (record[0] as Shown).from;
  if (!item || record.length === 1) return record;
  const hasControl = item.lines.some(({ text }) => text.includes(MARK.nameEnd));
  const fits = ({ text, from }: Shown): boolean =>
    !/^(\(partial|dialog:)|[\uFDD2\uFDD3\uFDD9\uFDE0-\uFDE2]/.test(text) &&
    !isVerbatim(from) &&
    !(from !== record[0]?.from && ENTRIES.test(controlIn(text)?.role ?? '')) &&
    (hasControl ? text.length <= MAX_CELL || !!controlIn(text) : !text.startsWith(MARK.heading));
  if (!hasControl && record.some(({ text }) => text.length > MAX_PLAIN_CELL)) return record;
  // The lines of a field's text, for `find`, are counted.
  if (record.some(({ text }) => /^[\uFDE1\uFDE2]/.test(text))) return record;
  const isInList = (other: number): boolean => records[other]?.[0]?.from.item?.list === item.list;
  const near = Array.from({ length: LONG_LIST * 2 - 1 }, (_, step) => at - LONG_LIST + 1 + step);
  const before = isInList(at - 1) && near.filter(isInList).length >= LONG_LIST ? records[at - 1] : undefined;
  const texts = withoutKnownRoles(saidOnce(record.map(({ text }) => text)), before);
  const joined: Shown[] = [];
  for (const [index, one] of record.entries()) {
    const last = joined.at(-1);
    const text = texts[index] as string;
    const gap = standApart(texts[index - 1] ?? '', text) ? ' ' : MARK.cell;
    if (last && fits(one) && fits(record[index - 1] as Shown)) last.text += gap + text;
    else joined.push({ ...one, text });
  }
  return joined;
}

/** Lays out some lines of a page, which need not be all of their records. */
export function layOut(lines: Line[]): Shown[] {
  const shown = byRecord(withoutLabels(lines)).flatMap(joinRecord);
  const pressed = shown.map(({ text }) => isPressed(text));
  const isInMenu = (at: number): boolean =>
    [at - 2, at - 1, at].some((start) => pressed[start] && pressed[start + 1] && pressed[start + 2]);
  // A clickable thing that stands alone keeps its role, which says that it is no link.
  const isAlone = (at: number): boolean =>
    controlIn(shown[at]?.text ?? '')?.role === 'clickable' && !isInMenu(at);
  return shown.map(({ text, from }, at) => ({ from, text: isAlone(at) ? text : inline(text) }));
}

/** A part of a page as a snapshot shows it. */
export const laidOut = (page: string): string =>
  layOut(linesIn(page))
    .map(({ text }) => text)
    .join('\n');
