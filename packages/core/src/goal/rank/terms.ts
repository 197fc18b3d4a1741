import * as stopword from 'stopword';
import type { Language } from './languages.ts';
import { SYNONYMS } from './synonyms.ts';
import { fold, partsOf, UNSPACED, wordsOf } from './words.ts';

/** One thing that a goal mentions. */
export interface Term {
  /** As the goal wrote it. */
  text: string;
  /** A `literal` is matched as a substring; a `name` is an identifier, which no other word stands for; a `mark` is no word, but the kind of thing asked for. */
  kind: 'word' | 'name' | 'literal' | 'mark';
  folded: string;
  stem: string;
  /** The stems of the words that may stand for it. */
  synonyms: Set<string>;
  weight: number;
  /** An identifier or a proper noun: a page that lacks it is about something else. */
  essential: boolean;
  /** It helps to rank, but an answer need not repeat it. */
  optional: boolean;
  /** Only a keyword has it, so it may stand in for the goal's words, and is never missed. */
  alternative?: true;
}

/** A word or phrase that the site might use in the place of the goal's, with the indices of its terms. */
export interface Keyword {
  text: string;
  terms: number[];
}

const MAX_TERMS = 48;
const MAX_KEYWORD_TERMS = 12;
/** What a term is worth before any page is seen. A plain word is worth 1. */
const WORTH = { essential: 1.3, part: 0.35, vague: 0.35, literal: 0.7, mark: 0.35 };
export const KEYWORD_WORTH = 0.6;
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, 'gu');
/** English words that are sometimes the subject, and more often not. */
const VAGUE = new Set(
  `actually after all allow another article back become before between both call come consider each even ever
  every exactly find get give given go goes got happen he help her here him his instead keep kind know let like look make mean merely more most must
  need never no not nothing now off offer often once one only other out over own page put rather really same see set she show someone
  site still such take thing through too try turn two under until up use used using very want way while without work`.split(
    /\s+/,
  ),
);
/** Question words of the unspaced scripts, which their stop lists lack. */
const ASKING = new Set(
  '什么 怎么 怎样 如何 哪里 哪个 哪些 多少 为什么 是否 可以 应该 需要 我的 一个 何 場合 方法'.split(' '),
);
/** The word for the class of the answer, as "drink" in "which drink". The answer names a member instead. */
const CLASS =
  /(?:^\W*(?:\p{L}+ )?(?:which|welche[mnrs]?|quel(?:le)?s?|qué|quale)|(?<!\p{L})(?:kinds?|sorts?|types?|art|tipo|genre|sorte) (?:of|von|de|di)) (\p{L}+)/giu;

/** The terms of a goal, in its order. `asking` is the part of it that only says what kind of answer it wants. */
export function termsOf(goal: string, language: Language, asking = ''): Term[] {
  const english = language.code === 'en';
  const words = wordsOf(goal);
  const classes = [...goal.matchAll(CLASS)].map((match) => match[1]);
  const vagueWords = wordsOf(asking);
  // German capitalises every noun, and some people every word.
  const capitalsTell = language.code !== 'de' && words.some((word) => /^\p{Ll}/u.test(word));
  const terms = new Map<string, Term>();
  function add(text: string, kind: Term['kind'], weight: number): void {
    const folded = kind === 'literal' ? text.toLowerCase() : fold(text);
    const stem = kind === 'word' ? language.stem(text) : folded;
    const synonyms = kind === 'word' && english ? synonymsOf(stem, language) : new Set<string>();
    const startsSentence = new RegExp(`(?:^|[.?!:])[\\s¿¡"]*${kind === 'word' ? text : ''}`).test(goal);
    const proper = capitalsTell && weight === 1 && /^\p{Lu}./u.test(text) && !startsSentence;
    const essential = kind === 'name' || (kind === 'word' && proper);
    const optional = weight < 0.5 || (!essential && classes.includes(text));
    const worth = weight * (essential ? WORTH.essential : 1);
    if (worth > (terms.get(stem)?.weight ?? 0))
      terms.set(stem, { text, kind, folded, stem, synonyms, weight: worth, essential, optional });
  }

  for (const [index, word] of words.entries()) {
    const lower = word.toLowerCase();
    const parts = partsOf(word);
    // `IT`, `AS` and `WHO` are names, unless the whole goal is in capitals.
    const shouted = word.length > 1 && word === word.toUpperCase() && goal !== goal.toUpperCase();
    // German's list holds nouns such as "Jahr" and "Zeit".
    const isNoun =
      language.code === 'de' &&
      index > 0 &&
      /^\p{Lu}/u.test(word) &&
      goal.includes(`${words[index - 1]} ${word}`) &&
      !/^(Sie|Ihr)/.test(word);
    if (!shouted && !isNoun && language.framing.has(lower)) continue;
    if (index === 0 && /^(find|get|look|show|check|give|list)$/.test(lower)) continue;
    const vague =
      vagueWords.includes(word) || (english && (VAGUE.has(lower.replace(/s$/, '')) || VAGUE.has(lower)));
    if (parts.length > 1) add(word, 'name', 1);
    else add(word, 'word', vague && !shouted ? WORTH.vague : 1);
    for (const part of parts.length > 1 ? parts : [])
      if (part.length > 1 && !language.framing.has(part.toLowerCase())) add(part, 'word', WORTH.part);
  }
  for (const literal of literalsOf(goal)) add(literal, 'literal', WORTH.literal);
  for (const run of goal.normalize('NFKC').match(UNSPACED_RUN) ?? []) {
    for (const [text, weight] of unspacedTerms(run)) add(text, 'literal', weight);
  }
  if (terms.size === 0) for (const word of words) add(word, 'word', 1);
  return [...terms.values()].slice(0, MAX_TERMS);
}

/** Adds the terms of the keywords to those of the goal. The words of a phrase share its worth. */
export function addKeywords(terms: Term[], keywords: string[], language: Language): Keyword[] {
  const indexOf = (term: Term, weight: number): number => {
    const index = terms.findIndex(({ stem }) => stem === term.stem);
    const known = terms[index];
    if (known?.alternative) known.weight = Math.max(known.weight, weight);
    if (known) return index;
    const loose = { synonyms: new Set<string>(), essential: false, optional: true };
    return terms.push({ ...term, ...loose, weight, alternative: true }) - 1;
  };
  return keywords.map((text) => {
    const own = termsOf(text, language).slice(0, MAX_KEYWORD_TERMS);
    const worths = own.map(({ weight }) => Math.min(1, weight));
    const total = worths.reduce((sum, worth) => sum + worth, 0);
    const share = KEYWORD_WORTH / Math.sqrt(Math.max(1, total));
    return { text, terms: own.map((term, at) => indexOf(term, share * (worths[at] ?? 0))) };
  });
}

export function markTerm(): Term {
  const nameless = { text: '', folded: '', stem: '', synonyms: new Set<string>() };
  return { ...nameless, kind: 'mark', weight: WORTH.mark, essential: false, optional: true };
}

let groups: string[][] | undefined;

function synonymsOf(stem: string, english: Language): Set<string> {
  groups ??= SYNONYMS.map((group) => group.map(english.stem));
  return new Set(groups.filter((group) => group.includes(stem)).flat());
}

/** Flags, operators and quoted phrases, whose punctuation is the point. */
function literalsOf(goal: string): string[] {
  const quoted = [...goal.matchAll(/["“«`「]\s*([^"”»`」]{2,60}?)\s*["”»`」]/g)].map(
    (match) => match[1] ?? '',
  );
  const symbols =
    goal.match(/(?<![\w-])--?[a-z][\w-]*|[*=<>!&|+:%/]{2,3}|(?<!\w)[$%@#.]\w+|\w+(?:\+\+|#)|__\w+__/gi) ?? [];
  const formulas = goal.split(/\s/).flatMap((word) => /^-?\w+(?:[*=<>^+%]+-?\w+)+/.exec(word) ?? []);
  return [...formulas, ...quoted.map((text) => (/^\w+$/.test(text) ? ` ${text} ` : text)), ...symbols];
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
