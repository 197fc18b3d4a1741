import { type Shape, shapeOfAnswer } from './shape.ts';
import { type Term, termsOf } from './terms.ts';
import { fold, likeness, partsOf, stemOf, WORD } from './words.ts';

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

const STRENGTH = { inflected: 0.95, part: 0.75, member: 0.7, synonym: 0.55, sign: 0.8 };
/** Signs that say a word without spelling it. */
const SIGNS: [word: RegExp, sign: RegExp][] = [
  [/^(price|cost|fee|fare|prix|preis|kostet|precio|价格|料金|価格)s?$/, /\p{Sc} ?\d|\d ?[\p{Sc}円元]/u],
  [/^(percent|percentage|share)$/, /\d ?%/],
  [/^e?mail$/, /\w@\w+\.\w/],
];

/** A goal, ready to be matched against text. Only its terms are looked for, so no page is ever indexed. */
export class Query {
  readonly goal: string;
  readonly terms: Term[];
  /** What a sentence that answers this kind of question tends to hold. */
  readonly shape: Shape | undefined;
  private readonly inflected: boolean;
  private readonly signs: [term: number, sign: RegExp][];
  private readonly known = new Map<string, Omit<Hit, 'at'>[]>();

  constructor(goal: string) {
    this.goal = goal;
    ({ terms: this.terms, inflected: this.inflected } = termsOf(goal));
    this.shape = shapeOfAnswer(goal);
    this.signs = this.terms.flatMap(({ folded }, term) =>
      SIGNS.filter(([word]) => word.test(folded)).map(([, sign]): [number, RegExp] => [term, sign]),
    );
  }

  hits(text: string): Hit[] {
    const hits: Hit[] = [];
    for (const { 0: word, index: at } of text.matchAll(WORD)) {
      for (const { term, strength } of this.matchesOf(word)) hits.push({ term, strength, at });
    }
    for (const [term, sign] of this.signs) {
      const at = text.search(sign);
      if (at >= 0) hits.push({ term, strength: STRENGTH.sign, at });
    }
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

  private matchesOf(word: string): Omit<Hit, 'at'>[] {
    let matches = this.known.get(word);
    if (matches) return matches;
    const parts = partsOf(word);
    const members = word.includes('.') ? word.split('.') : [];
    const forms = [word, ...members, ...(parts.length > 1 ? parts : [])].map((form, index) => {
      const folded = fold(form);
      return { folded, stem: stemOf(folded), share: index <= members.length ? 1 : STRENGTH.part };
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
    if (term.kind === 'literal') return 0;
    if (folded === term.folded) return 1;
    if (term.kind === 'name') {
      if (folded.endsWith(`.${term.folded}`) || folded === `${term.folded}s`) return 1;
      return term.folded.endsWith(`.${folded}`) ? STRENGTH.member : 0;
    }
    if (stem === term.stem) return STRENGTH.inflected;
    return term.synonyms.has(stem) ? STRENGTH.synonym : likeness(term.folded, folded, this.inflected);
  }
}

/** The share of the goal that the sources cover together. Each source counts for its own fraction. */
export function coverage(weights: number[], sources: Source[]): number {
  let covered = 0;
  for (let term = 0; term < weights.length; term++) {
    let missing = 1;
    for (const [presence, fraction] of sources) missing *= 1 - fraction * (presence?.[term] ?? 0);
    covered += (weights[term] ?? 0) * (1 - missing);
  }
  return covered;
}
