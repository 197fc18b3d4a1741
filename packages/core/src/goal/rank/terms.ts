import * as stopword from 'stopword';
import { FRAMING, IDIOMS, VAGUE } from './english.ts';
import { SYNONYMS } from './synonyms.ts';
import { fold, partsOf, stemOf, UNSPACED, WORD } from './words.ts';

/** One thing that a goal mentions. */
export interface Term {
  /** As the goal wrote it. */
  text: string;
  /** A `literal` is matched as a substring; a `name` is an identifier, which no other word stands for. */
  kind: 'word' | 'name' | 'literal';
  folded: string;
  stem: string;
  /** The stems of the words that may stand for it. */
  synonyms: Set<string>;
  weight: number;
  /** An identifier or a proper noun: a page that lacks it is about something else. */
  essential: boolean;
}

const MAX_TERMS = 48;
/** What a term is worth before any page is seen. A plain word is worth 1. */
const WORTH = { name: 1.3, part: 0.35, vague: 0.3, everyday: 0.8, literal: 0.7 };
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, 'gu');
/** Question words that the stop lists lack, since statements do not use them. */
const ASKING = new Set(
  fold(`comment combien quand pourquoi quoi faut peut puis cuál cuáles cuánto cuánta cuántos cuántas dónde puedo
  quale quali quanto quanti posso qual quais какие каков сколько почему`)
    .split(/\s+/)
    .concat(
      '什么 怎么 怎样 如何 哪里 哪个 哪些 多少 为什么 是否 可以 应该 需要 我的 一个 何 場合 方法'.split(' '),
    ),
);

/** The terms of a goal, in its order, and whether its language inflects more than English does. */
export function termsOf(goal: string): { terms: Term[]; inflected: boolean } {
  const plain = IDIOMS.reduce((text, [idiom, word]) => text.replace(idiom, word), goal);
  const words = plain.match(WORD) ?? [];
  const foreign = foreignStopWords(words.map((word) => word.toLowerCase()));
  const terms = new Map<string, Term>();
  function add(text: string, kind: Term['kind'], weight: number): void {
    const folded = kind === 'literal' ? text.toLowerCase() : fold(text);
    const stem = kind === 'word' ? stemOf(folded) : folded;
    const synonyms = kind === 'word' && !foreign ? synonymsOf(stem) : new Set<string>();
    const known = terms.get(stem)?.weight ?? 0;
    const worth = synonyms.size > 0 ? weight * WORTH.everyday : weight;
    const proper =
      !foreign && weight === 1 && synonyms.size === 0 && /^\p{Lu}./u.test(text) && !plain.startsWith(text);
    const essential = kind === 'name' || (kind === 'word' && proper);
    if (worth > known) terms.set(stem, { text, kind, folded, stem, synonyms, weight: worth, essential });
  }

  for (const [index, word] of words.entries()) {
    const lower = word.toLowerCase();
    const parts = partsOf(word);
    // `IT`, `AS` and `WHO` are names, unless the whole goal is in capitals.
    const shouted = word.length > 1 && word === word.toUpperCase() && goal !== goal.toUpperCase();
    if (!shouted && ((foreign ?? FRAMING).has(lower) || ASKING.has(fold(word)))) continue;
    if (index === 0 && /^(find|get|look|show|check|give|list)$/.test(lower)) continue;
    const vague =
      !foreign &&
      !shouted &&
      (VAGUE.has(lower.replace(/s$/, '')) || VAGUE.has(lower) || words[index - 1]?.toLowerCase() === 'how');
    if (parts.length > 1) add(word, 'name', WORTH.name);
    else add(word, 'word', vague ? WORTH.vague : 1);
    if (parts.length > 1) for (const part of parts) if (part.length > 1) add(part, 'word', WORTH.part);
  }
  for (const literal of literalsOf(goal)) add(literal, 'literal', WORTH.literal);
  for (const run of goal.normalize('NFKC').match(UNSPACED_RUN) ?? []) {
    for (const [text, weight] of unspacedTerms(run)) add(text, 'literal', weight);
  }
  if (terms.size === 0) for (const word of words) add(word, 'word', 1);
  return { terms: [...terms.values()].slice(0, MAX_TERMS), inflected: foreign !== undefined };
}

/** The stop list that knows most of the words, if that is not the English one. */
function foreignStopWords(words: string[]): Set<string> | undefined {
  const lists = Object.entries(stopword).filter(([name, list]) => Array.isArray(list) && name !== 'eng');
  let most = words.filter((word) => FRAMING.has(word)).length;
  let best: string[] | undefined = most === 0 && /[^\0-\x7f]/.test(words.join('')) ? [] : undefined;
  for (const [, list] of lists as [string, string[]][]) {
    const known = words.filter((word) => !/\d/.test(word) && list.includes(word)).length;
    if (known > most && (known > 1 || best)) [most, best] = [known, list];
  }
  return best && new Set(best);
}

let groups: string[][] | undefined;

function synonymsOf(stem: string): Set<string> {
  groups ??= SYNONYMS.map((group) => group.map(stemOf));
  return new Set(groups.filter((group) => group.includes(stem)).flat());
}

/** Flags, operators and quoted phrases, whose punctuation is the point. */
function literalsOf(goal: string): string[] {
  const quoted = [...goal.matchAll(/["“«`「]\s*([^"”»`」]{2,60}?)\s*["”»`」]/g)].map(
    (match) => match[1] ?? '',
  );
  const symbols =
    goal.match(/(?<![\w-])--?[a-z][\w-]*|[*=<>!&|+:%/]{2,3}|(?<!\w)[$%@#.]\w+|\w+(?:\+\+|#)|__\w+__/gi) ?? [];
  return [...quoted.map((text) => (/^\w+$/.test(text) ? ` ${text} ` : text)), ...symbols];
}

/** Dictionary words, and pairs of characters for the words that the page splits differently. */
function unspacedTerms(run: string): [string, number][] {
  const stop = [...stopword.zho, ...stopword.jpn, ...stopword.kor, ...stopword.tha];
  const found: [string, number][] = [];
  let previous = '';
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: 'word' }).segment(run)) {
    // Hiragana spell particles and endings, which differ between a question and its answer.
    const word = segment.replace(/\p{sc=Hiragana}+$/u, '');
    if (word === '' || stop.includes(segment) || ASKING.has(word)) {
      previous = '';
      continue;
    }
    const long = word.length > 2 && /^[\p{sc=Han}\p{sc=Hangul}]+$/u.test(word);
    found.push([word, word.length === 1 ? 0.4 : long ? 0.4 : 1]);
    if (long)
      for (let at = 0; at + 2 <= word.length; at++) found.push([word.slice(at, at + 2), at ? 0.3 : 0.7]);
    if (previous) found.push([previous.slice(-1) + word.slice(0, 1), 0.35]);
    previous = word === segment ? word : '';
  }
  return found;
}
