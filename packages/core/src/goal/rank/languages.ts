import { stemmer as arabic } from '@orama/stemmers/arabic';
import { stemmer as danish } from '@orama/stemmers/danish';
import { stemmer as dutch } from '@orama/stemmers/dutch';
import { stemmer as english } from '@orama/stemmers/english';
import { stemmer as finnish } from '@orama/stemmers/finnish';
import { stemmer as french } from '@orama/stemmers/french';
import { stemmer as german } from '@orama/stemmers/german';
import { stemmer as greek } from '@orama/stemmers/greek';
import { stemmer as hungarian } from '@orama/stemmers/hungarian';
import { stemmer as italian } from '@orama/stemmers/italian';
import { stemmer as norwegian } from '@orama/stemmers/norwegian';
import { stemmer as portuguese } from '@orama/stemmers/portuguese';
import { stemmer as romanian } from '@orama/stemmers/romanian';
import { stemmer as russian } from '@orama/stemmers/russian';
import { stemmer as spanish } from '@orama/stemmers/spanish';
import { stemmer as swedish } from '@orama/stemmers/swedish';
import { stemmer as turkish } from '@orama/stemmers/turkish';
import { stemmer as ukrainian } from '@orama/stemmers/ukrainian';
import * as stopword from 'stopword';
import { fold, UNSPACED } from './words.ts';

export interface Language {
  /** As in HTML's `lang`. */
  code: string;
  /** Words that frame a request and say nothing of its subject, in lower case. */
  framing: ReadonlySet<string>;
  /** The folded stem of a word. */
  stem(word: string): string;
}

type Stemmer = (word: string) => string;

const ENGLISH_FRAMING = `a about according also am an and any anything are as at be been being but by can could d did do does doesn
  doing don for from had has have how i if in into is isn it its just ll m many me might much my of on or our
  please re roughly s say says shall should so some something t tell than that the their them then there these
  they this those to us ve was we were what when where whether which who whom whose why will with would you your`;

/** Stop lists are made from statements, so they lack the words with which people ask: those come last. */
const KNOWN: [code: string, stopWords: readonly string[], stemmer?: Stemmer, asking?: string][] = [
  ['en', ENGLISH_FRAMING.split(/\s+/), english],
  ['de', stopword.deu, german, 'wohin woher womit wofür wozu wieso wieviel wieviele brauche bekomme'],
  [
    'es',
    stopword.spa,
    spanish,
    `cómo cuál cuáles cuándo cuánto cuánta cuántos cuántas dónde quién quiénes puedo puede pueden debo debe tengo tiene
    tienen tener hay hago hace hacer necesito quiero es son soy ser está están estoy este esta estos estas esa si mis`,
  ],
  [
    'fr',
    stopword.fra,
    french,
    'comment combien quand pourquoi quoi faut peut peux puis dois doit veux fait si quelqu lequel laquelle',
  ],
  ['it', stopword.ita, italian, 'qual quali quando cosa posso può possono devo deve bisogna voglio fare'],
  [
    'pt',
    [...stopword.por, ...stopword.porBr],
    portuguese,
    'qual quais quanto quanta quantos quantas onde posso devo preciso quero faço',
  ],
  ['nl', stopword.nld, dutch, 'hoeveel wanneer waarom welk welke mag'],
  ['ru', stopword.rus, russian, 'какой какая какое какие каков какова сколько почему можно нужно могу'],
  ['uk', stopword.ukr, ukrainian, 'який яка яке які скільки чому можна'],
  ['sv', stopword.swe, swedish],
  ['da', stopword.dan, danish],
  ['no', stopword.nob, norwegian],
  ['fi', stopword.fin, finnish],
  ['hu', stopword.hun, hungarian],
  ['ro', stopword.ron, romanian],
  ['tr', stopword.tur, turkish],
  ['el', stopword.ell, greek],
  ['ar', stopword.ara, arabic],
  ['pl', stopword.pol, undefined, 'ile mogę muszę trzeba'],
  ['cs', stopword.ces],
  ['sk', stopword.slk],
  ['sl', stopword.slv],
  ['hr', stopword.hrv],
  ['bg', stopword.bul],
  ['ca', stopword.cat],
  ['lt', stopword.lit],
  ['id', stopword.ind],
  ['vi', stopword.vie],
  ['hi', stopword.hin],
  ['he', stopword.heb],
  ['fa', stopword.fas],
];

const LANGUAGES = KNOWN.map(
  ([code, stopWords, stemmer = (word) => word, asking = '']): Language => ({
    code,
    framing: new Set([...stopWords, ...asking.split(/\s+/)].filter((word) => !/\d/.test(word))),
    stem: (word) => fold(stemmer(word.normalize('NFKC').toLowerCase())),
  }),
);
const UNKNOWN: Language = { code: 'und', framing: new Set(), stem: fold };
const FOREIGN_LETTER = new RegExp(`[\\p{L}--[a-z${UNSPACED}]]`, 'v');

/** The language whose small words the goal uses most. The one that the site declares has a head start. */
export function languageOf(words: string[], declared = ''): Language {
  const lower = words.map((word) => word.toLowerCase());
  const site = declared
    .toLowerCase()
    .replace(/-.*/, '')
    .replace(/^n[bn]$/, 'no');
  const plain = !FOREIGN_LETTER.test(lower.join(''));
  let [best, most] = [UNKNOWN, 0];
  for (const language of LANGUAGES) {
    const english = language.code === 'en';
    // A word or two of any goal may stand in some language's list.
    const start = (language.code === site ? 1.25 : 0) + (english ? Number(plain) : plain ? -0.5 : 0);
    const score = start + lower.filter((word) => language.framing.has(word)).length;
    if (score > most) [best, most] = [language, score];
  }
  return best;
}
