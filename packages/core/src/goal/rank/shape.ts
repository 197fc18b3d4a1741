/** The kind of thing that a question asks for, and how a sentence that holds one looks. */
import type { Language } from './languages.ts';

export interface Shape {
  mark: RegExp;
  /** Without the mark, a passage is on the subject but is not the answer. */
  required: boolean;
  /** The words of the goal that only say what kind of thing is wanted, as "long" in "how long". */
  asking: string;
  /** The word of the goal that names that kind, as "price" does. */
  noun: string;
  /** Few sentences have the mark, so it is a lead by itself, as a word of the goal is. */
  telling: boolean;
}

const START = '(?<![\\p{L}\\p{N}])';
const END = '(?![\\p{L}])';
const words = (list: string): string =>
  `${START}(?:${list.trim().split(/\s+/).join('|').replaceAll('_', '\\s')})${END}`;
const pattern = (...parts: string[]): RegExp => new RegExp(parts.join('|'), 'iu');

const NUMERALS: Record<string, string> = {
  en: 'one two three four five six seven eight nine ten eleven twelve \\w+teen (?:twen|thir|for|fif|six|seven|eigh|nine)ty hundred thousand [mb]illion half unlimited',
  de: 'zwei drei vier fünf sechs sieben acht neun \\S*zehn elf zwölf \\S+zig hundert tausend',
  es: 'dos tres cuatro cinco seis siete ocho nueve diez once doce quince veinte treinta cien mil',
  fr: 'deux trois quatre cinq six sept huit neuf dix onze douze quinze vingt trente cent mille',
  it: 'due tre quattro cinque sei sette otto nove dieci dodici venti trenta cento mille',
  pt: 'dois duas três quatro cinco seis sete oito nove dez doze vinte trinta cem mil',
};
const MONEY = [
  '\\p{Sc}\\s?\\d',
  '\\d\\s?[\\p{Sc}円元원]',
  words(
    '\\d*\\s?(?:usd|eur|gbp|chf|kr|zł|руб\\S*) euros? dollars? dólares pounds free gratis gratuit\\S* kostenlos',
  ),
];
const CLOCK = ['\\d[:.h]\\d\\d(?![.\\d])', '\\d\\s?(?:[ap]\\.?m\\b|uhr|h\\b|時|点)', words('noon midnight')];

/** The names of months, weekdays and units of time come from the runtime, so they are there for every language. */
function calendarOf(code: string): { dates: string; units: string } {
  const dates = Array.from({ length: 12 }, (_, month) => new Date(2024, month, month + 1)).flatMap((date) =>
    [{ month: 'long', day: 'numeric' } as const, { weekday: 'long' } as const].flatMap((options) =>
      new Intl.DateTimeFormat(code, options)
        .formatToParts(date)
        .filter(({ type }) => /month|weekday/.test(type)),
    ),
  );
  const units = ['millisecond', 'second', 'minute', 'hour', 'day', 'week', 'month', 'year'].flatMap(
    (unit) => {
      const format = new Intl.NumberFormat(code, { style: 'unit', unit, unitDisplay: 'long' });
      return [1, 2, 5].flatMap((count) => format.formatToParts(count).filter(({ type }) => type === 'unit'));
    },
  );
  const names = (parts: { value: string }[]): string =>
    [...new Set(parts.map(({ value }) => value.replace(/[^\p{L}\p{M}]/gu, '.')))].join('|');
  // "May" is far more often the verb.
  return { dates: names(dates).replace(/\bMay\b/, 'May \\d|\\d May'), units: names(units) };
}

/** The first that fits counts. */
const QUESTIONS: [kind: string, question: RegExp, required?: true][] = [
  [
    'email',
    pattern(
      words(
        '(?:which|what|welcher?|quelle|qué|quale?)(?:_\\S+){0,2}_(?:e-?mail\\S*|courriel|correo_electrónico) e-?mail.?(?:address|adresse)',
      ),
    ),
    true,
  ],
  [
    'phone',
    pattern(
      words(
        '(?:tele)?phone_number telefonnummer numéro_de_téléphone número_de_tel[eé]fon[oe] numero_di_telefono',
      ),
      '電話番号|电话号码',
    ),
    true,
  ],
  [
    'money',
    pattern(
      words(
        'how_much(?=_money|_(?:is|are)_|.*\\b(?:costs?|fees?|charged?)\\b) was_kostet wie_?viel(?=_kost) wie_teuer combien(?=_(?:ça_)?coûte) cuánto(?=_(?:cuesta|vale|paga|cobra)) quanto(?=_c[ou]sta) сколько(?=_сто)',
      ),
      'いくら|多少钱',
    ),
    true,
  ],
  [
    'time',
    pattern(
      words('what_time uhrzeit wie_?viel_uhr quelle_heure qué_hora che_ora que_horas hoe_laat'),
      '何時|几点',
    ),
    true,
  ],
  [
    'temperature',
    pattern(
      words('how_(?:hot|cold|warm) wie_(?:heiß|kalt|warm)'),
      `(?=${words('temp[eé]rat\\S+ температур\\S*')})`,
    ),
  ],
  [
    'year',
    pattern(
      words('(?:what|which)_year welche[ms]_jahr qué_año quelle_année (?:che|quale|que)_ann?o каком_году'),
      '哪一?年|何年',
    ),
    true,
  ],
  [
    'span',
    pattern(words('how_old what_age wie_alt welche[ms]_alter qué_edad quel_âge che_età que_idade')),
    true,
  ],
  [
    'span',
    pattern(
      words(
        'how_(?:often|soon) wie_(?:lange|oft) combien_de_temps cuánto_tiempo quanto_tempo hoe_(?:lang|vaak) как_(?:долго|часто)',
      ),
      '多久|多长时间',
    ),
    true,
  ],
  ['length', pattern(words('how_long wie_lang')), true],
  [
    'count',
    pattern(words("how_many wie_?viele combien_d[e']? cuánt[oa]s quant[ie] quant[oa]s hoeveel")),
    true,
  ],
  [
    'number',
    pattern(
      words(
        'how_(?:much|large|big|small|far|high|tall|wide|deep|fast|heavy) wie_?(?:viel|groß|hoch|weit|schwer|breit) combien cuánt[oa] quant[oa] сколько ile',
      ),
      '多少|多大|いくつ|何[個回秒日]|얼마',
    ),
    true,
  ],
  [
    'money',
    pattern(
      `(?=${words('prices? costs? fees? preis gebühr(?:en)? prix tarif precio prezzo preço цена стоимость')}|价格|料金|価格)`,
    ),
  ],
  [
    'date',
    pattern(
      words('^\\W*(?:until_|by_)?when(?=_(?:is|are|was|were|did|will)) (?:what|which)_(?:date|day)'),
      `(?=${words('deadline frist date_limite plazo fecha prazo scadenza')})`,
    ),
  ],
  ['date', pattern(words('wann quand cuándo quando wanneer когда'), 'いつ|什么时候')],
  [
    'number',
    pattern(
      `(?=${words('date year number_of maximum minimum limit size percentage port version code höchstens maximal\\S* mindestens máxim[oa] mínim[oa]')}|最大)`,
    ),
  ],
];

const TELLING = new Set(['email', 'phone', 'money', 'time', 'temperature', 'year', 'span', 'date']);

function markOf(kind: string, { code }: Language, next: string): RegExp {
  const number = `(?:\\d|${words(NUMERALS[code] ?? '\\d')})`;
  const timed = (): { span: string; dates: string } => {
    const { dates, units } = calendarOf(code);
    return { dates, span: `${number}[\\s-]?(?:\\p{L}+\\s)?(?:${units}|(?:ms|s|sec|min|h|hrs?)${END})` };
  };
  switch (kind) {
    case 'email':
      return /\w@\w[\w-]*\.\w/;
    case 'phone':
      return /\d[\d ()./-]{5,}\d/;
    case 'temperature':
      return pattern('\\d\\s?(?:[°º℃℉度]|degrees|grad|degrés)');
    case 'year':
      return /\b(?:1[5-9]|20)\d\d\b/;
    case 'money':
      return pattern(...MONEY);
    case 'time':
      return pattern(...CLOCK);
    case 'span':
      return pattern(
        timed().span,
        words('every each daily weekly monthly yearly annually'),
        '\\d\\s?[秒分時小日天周週个ヶか年]',
      );
    case 'date': {
      const { dates, span } = timed();
      return pattern(
        `${START}(?:${dates})${END}`,
        span,
        '\\b(?:1[5-9]|20)\\d\\d\\b',
        '\\d[./-]\\d\\d?[./-]\\d',
        ...CLOCK,
      );
    }
    default: {
      // "Day one" does not say how many days.
      const counted = next.slice(0, Math.max(3, next.length - 2));
      const spelled = `${words(NUMERALS[code] ?? '\\d')}[\\s-](?:\\S+\\s){0,2}${counted}`;
      return kind === 'count' && counted ? pattern('\\d', spelled) : pattern(number, words('free'));
    }
  }
}

export function shapeOfAnswer(goal: string, language: Language): Shape | undefined {
  for (const [kind, question, required = false] of QUESTIONS) {
    const match = question.exec(goal);
    if (!match) continue;
    const next = /\p{L}+/u.exec(goal.slice(match.index + match[0].length))?.[0] ?? '';
    const asking = kind === 'email' || kind === 'phone' ? '' : match[0];
    return {
      mark: markOf(kind, language, next),
      required,
      asking,
      noun: match[0] === '' ? next : '',
      telling: TELLING.has(kind),
    };
  }
  return undefined;
}
