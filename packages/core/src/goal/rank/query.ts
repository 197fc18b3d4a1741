import { type Language, languageOf } from './languages.ts';
import { type Shape, shapeOfAnswer } from './shape.ts';
import { addKeywords, type Keyword, markTerm, type Term, termsOf } from './terms.ts';
import { fold, likeness, partsOf, wordsOf } from './words.ts';

/** A place in a text where a term of the goal, or something like it, stands. */
export interface Hit {
  term: number;
  /** 1 for the term itself; less for a synonym, a part or a similar word. */
  strength: number;
  at: number;
}

/** For each term, how strongly it is present, from 0 to 1. */
export type Presence = number[];

/** Where terms stand, and how much standing there counts. */
export type Source = [presence: Presence | undefined, fraction: number];

const PLAIN = /^[A-Za-z][a-z]*$/;
const MAX_WORD = 60;
const STRENGTH = { inflected: 0.95, part: 0.75, member: 0.7, synonym: 0.69, sign: 0.8 };

/** A goal, ready to be matched against text. Only its terms are looked for, so no page is ever indexed. */
export class Query {
  readonly goal: string;
  readonly terms: Term[];
  readonly keywords: Keyword[];
  /** What a sentence that answers this kind of question tends to hold. */
  readonly shape: Shape | undefined;
  readonly language: Language;
  /** How the stems that are looked for start. Stemming is slow, so words that start otherwise are spared it. */
  private readonly starts: Set<string>;
  /** The term that the mark of the answer's kind stands for. */
  private readonly sign: { term: number; mark: RegExp } | undefined;
  private readonly known = new Map<string, Omit<Hit, 'at'>[]>();

  /** `siteLanguage` is what the first page declares. */
  constructor(goal: string, siteLanguage?: string, keywords: string[] = []) {
    this.goal = goal;
    this.language = languageOf(wordsOf(goal), siteLanguage);
    this.shape = shapeOfAnswer(goal, this.language);
    this.terms = termsOf(goal, this.language, this.shape?.asking);
    this.keywords = addKeywords(this.terms, keywords, this.language);
    this.starts = new Set(
      this.terms.flatMap(({ stem, synonyms }) => [stem, ...synonyms]).map((stem) => stem.slice(0, 2)),
    );
    const { shape, terms } = this;
    if (!shape?.telling) return;
    // "The price" is present where a sum is. A question such as "how much" has no such word, and gets a term for it.
    const named = terms.findIndex(({ text }) => text === shape.noun);
    const term = named >= 0 ? named : terms.push(markTerm()) - 1;
    this.sign = { term, mark: shape.mark };
  }

  hits(text: string): Hit[] {
    const hits: Hit[] = [];
    // Megabytes pass through here, and `matchAll` takes several times as long.
    let at = 0;
    for (const word of wordsOf(text)) {
      at = text.indexOf(word, at);
      for (const { term, strength } of this.matchesOf(word)) hits.push({ term, strength, at });
      at += word.length;
    }
    const marked = this.sign ? text.search(this.sign.mark) : -1;
    if (this.sign && marked >= 0) hits.push({ term: this.sign.term, strength: STRENGTH.sign, at: marked });
    let lower: string | undefined;
    for (const [term, { kind, folded }] of this.terms.entries()) {
      if (kind !== 'literal') continue;
      lower ??= text.toLowerCase();
      for (let at = lower.indexOf(folded); at >= 0; at = lower.indexOf(folded, at + folded.length)) {
        hits.push({ term, strength: 1, at });
      }
    }
    return hits;
  }

  presence(hits: Hit[]): Presence {
    const presence: Presence = new Array(this.terms.length).fill(0);
    for (const { term, strength } of hits) presence[term] = Math.max(presence[term] ?? 0, strength);
    return presence;
  }

  presenceIn(text: string): Presence {
    return this.presence(this.hits(text));
  }

  /** How much of a heading is words of the goal, from 0 to 1. */
  shareOf(heading: string): number {
    const words = wordsOf(heading).filter(
      (word) => word.length > 2 && !this.language.framing.has(word.toLowerCase()),
    );
    const matching = words.filter((word) =>
      this.matchesOf(word).some(({ strength }) => strength > STRENGTH.synonym),
    );
    return matching.length / (words.length + 0.5);
  }

  private matchesOf(word: string): Omit<Hit, 'at'>[] {
    let matches = this.known.get(word);
    if (matches) return matches;
    const parts = PLAIN.test(word) ? [] : partsOf(word);
    const members = word.includes('.') ? word.split('.') : [];
    const forms = [word, ...members, ...(parts.length > 1 ? parts : [])].map((form, index) => {
      const folded = fold(form);
      // Arabic stems lose their prefixes too.
      const mayMatch = this.starts.has(folded.slice(0, 2)) || this.language.code === 'ar';
      const stem = mayMatch && form.length < MAX_WORD ? this.language.stem(form) : folded;
      return { folded, stem, share: index <= members.length ? 1 : STRENGTH.part };
    });
    matches = [];
    for (const [index, term] of this.terms.entries()) {
      let strength = 0;
      for (const { folded, stem, share } of forms) {
        strength = Math.max(strength, share * this.strengthOf(term, folded, stem));
      }
      if (strength > 0) matches.push({ term: index, strength });
    }
    this.known.set(word, matches);
    return matches;
  }

  private strengthOf(term: Term, folded: string, stem: string): number {
    if (term.kind === 'literal' || term.kind === 'mark') return 0;
    if (folded === term.folded) return 1;
    if (term.kind === 'name') {
      if (folded.endsWith(`.${term.folded}`) || folded === `${term.folded}s`) return 1;
      return term.folded.endsWith(`.${folded}`) ? STRENGTH.member : 0;
    }
    if (stem === term.stem) return STRENGTH.inflected;
    return term.synonyms.has(stem)
      ? STRENGTH.synonym
      : likeness(term.folded, folded, this.language.code !== 'en');
  }
}

/** How well the sources together cover each term. Each source counts for its own fraction. */
export function combined(terms: number, sources: Source[]): Presence {
  const covered: Presence = new Array(terms).fill(0);
  for (const [presence, fraction] of sources) {
    if (!presence) continue;
    for (let term = 0; term < terms; term++)
      covered[term] = 1 - (1 - (covered[term] as number)) * (1 - fraction * (presence[term] as number));
  }
  return covered;
}

/** The share of the goal that is present. */
export function dot(weights: number[], presence: Presence): number {
  let sum = 0;
  for (let term = 0; term < weights.length; term++) sum += (weights[term] as number) * (presence[term] ?? 0);
  return sum;
}
