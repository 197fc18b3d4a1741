import { fold } from '../shared/fold.ts';
import { FIND_MARK, MARK } from '../shared/marks.ts';
import { plain } from './text.ts';

const MAX_MATCHES = 200;
const CONTEXT = 160;
const NEIGHBOUR = 100;

function score(line: string, phrase: string, words: string[]): number {
  const text = fold(plain(line));
  const at = text.indexOf(phrase);
  if (at < 0) return words.length > 1 && words.every((word) => text.includes(word)) ? 1 : 0;
  const wholeWords = !/[\p{L}\p{N}]/u.test((text[at - 1] ?? '') + (text[at + phrase.length] ?? ''));
  const isControl = line.startsWith(`[${MARK.open}`) && !line.includes('](');
  const prominent = isControl || line.startsWith(MARK.heading);
  return 2 + (wholeWords ? 2 : 0) + (text === phrase ? 2 : 0) + (prominent ? 1 : 0);
}

/** The words around the match, cut at spaces so that no mark is split. */
function excerpt(line: string, word: string): string {
  if (line.length <= CONTEXT * 3) return line;
  const at = Math.max(0, line.toLowerCase().indexOf(word));
  const unsplit = (index: number): number => {
    const open = line.lastIndexOf(MARK.open, index);
    return open >= 0 && line.indexOf(MARK.close, open) >= index ? open : index;
  };
  const near = (index: number): number => {
    const space = line.indexOf(' ', index);
    return space >= 0 && space - index < CONTEXT / 2 ? space : unsplit(index);
  };
  const start = at > CONTEXT ? near(at - CONTEXT) : 0;
  const end = at + CONTEXT * 2 < line.length ? near(at + CONTEXT * 2) : line.length;
  return `${start ? '…' : ''}${line.slice(start, end).trim()}${end < line.length ? '…' : ''}`;
}

/** The page's lines without the marks that are for `find`, where each line of a field is, and the notes on parts. */
function linesIn(page: string): { lines: string[]; places: Map<number, string>; notes: string[] } {
  const lines: string[] = [];
  const places = new Map<number, string>();
  const notes: string[] = [];
  let field: { line: string; index: number } | undefined;
  for (const line of page.split('\n')) {
    if (line.startsWith(FIND_MARK.fieldEnd)) field = undefined;
    else if (line.startsWith(FIND_MARK.field))
      field = { line: line.slice(1), index: lines.push(line.slice(1)) - 1 };
    else if (line.startsWith(FIND_MARK.part)) notes.push(line.slice(1));
    else {
      if (field) places.set(lines.length, `${field.line}, line ${lines.length - field.index}`);
      lines.push(line);
    }
  }
  return { lines, places, notes };
}

/** The lines of a page that hold `query`, best first, each under its path of headings. `notes` say what could not be searched. */
export function findIn(page: string, query: string): { total: number; text: string; notes: string } {
  const phrase = fold(query);
  const words = phrase.split(' ');
  const { lines, places, notes } = linesIn(page);
  const matches: { index: number; score: number; path: string }[] = [];
  let headings: string[] = [];
  lines.forEach((line, index) => {
    const level = line.startsWith(MARK.heading) ? line.indexOf(' ') - 1 : 0;
    if (level) headings = headings.slice(0, level - 1);
    const found = score(line, phrase, words);
    if (found)
      matches.push({ index, score: found, path: places.get(index) ?? headings.filter(Boolean).join(' > ') });
    if (level) headings[level - 1] = plain(line.split(MARK.cell)[0] as string).slice(0, 200);
  });
  const best = matches.sort((a, b) => b.score - a.score || a.index - b.index).slice(0, MAX_MATCHES);
  const matched = new Set(best.map(({ index }) => index));
  const blocks = best.map(({ index, path }, rank) => {
    const line = lines[index] as string;
    // A short line, such as a button's, means little without its neighbours.
    const short = plain(line).length < NEIGHBOUR && !line.includes(MARK.cell);
    const beside = (other: number): string[] => {
      const text = lines[other];
      const usable = short && text && !matched.has(other) && !text.startsWith(MARK.heading);
      return usable
        ? [excerpt(text, '')].filter((shown) => other > index || plain(shown).length < NEIGHBOUR)
        : [];
    };
    const title = path && path !== best[rank - 1]?.path ? [`(in: ${path})`] : [];
    const found = excerpt(line, line.toLowerCase().includes(phrase) ? phrase : (words[0] as string));
    return [...title, ...beside(index - 1), found, ...beside(index + 1)].join('\n');
  });
  const more =
    matches.length > best.length ? `\n\n(only the best ${MAX_MATCHES} are listed; give more words)` : '';
  return {
    total: matches.length,
    text: `${blocks.join('\n\n')}${more}\n`,
    notes: notes.map((note) => `${note}\n`).join(''),
  };
}
