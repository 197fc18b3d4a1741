/**
 * Words that label a control, or rank it among others. No word makes input safe: a control that is labelled here is
 * pressed only if it stands in a list's pager or a calendar's head, and only while the guard refuses writes.
 */
import { fold } from './fold.ts';

const anyOf = (phrases: string): string => fold(phrases).split(/, ?/).join('|');

const ONWARD =
  anyOf(`next, older, forward, weiter, vor, nächste, nächster, suivant, suivante, siguiente, successivo,
  successiva, avanti, próximo, próxima, seguinte, volgende, nästa, neste, næste, seuraava, następna, następny, další,
  következő, următoarea, sonraki, далее, вперёд, следующая, следующий, наступна, επόμενη, التالي, הבא, अगला, berikutnya,
  selanjutnya, 次へ, 次, 次のページ, 下一页, 下一頁, 下页, 다음`);
const BACK =
  anyOf(`prev, previous, newer, zurück, vorherige, vorheriger, précédent, précédente, anterior, precedente,
  indietro, vorige, föregående, förra, forrige, edellinen, poprzednia, poprzedni, předchozí, előző, anterioara, önceki,
  назад, предыдущая, предыдущий, попередня, προηγούμενη, السابق, הקודם, पिछला, sebelumnya, 前へ, 前, 前のページ, 上一页,
  上一頁, 上页, 이전`);
const UNITS =
  anyOf(`page, results, rows, items, posts, entries, month, year, seite, monat, jahr, mois, página, mes,
  mese, maand, sida, månad, side, måned, sivu, strona, stránka, oldal, sayfa, страница, месяц`);
const MORE =
  anyOf(`more, more results, mehr laden, mehr anzeigen, weitere laden, voir plus, charger plus, afficher plus,
  ver más, cargar más, mostrar más, carica altri, mostra altri, carregar mais, ver mais, meer laden, toon meer, visa fler,
  ladda fler, vis flere, näytä lisää, pokaż więcej, показать ещё, もっと見る, 加载更多, 더 보기`);

const leading = (way: string): string => `(go to |show )?(the )?((${UNITS}) )?(${way})( \\d+)?( (${UNITS}))?`;
const NEXT = new RegExp(
  `^(${leading(ONWARD)}|${MORE}|(load|show|see|view) (\\d+ )?more( (${UNITS}|\\p{L}+s))?)$`,
  'u',
);
const PREVIOUS = new RegExp(`^${leading(BACK)}$`, 'u');

/** The way that a control's name points: 1 onward, -1 back, and 0 if its words are not known. */
export function wayOfWords(name: string): number {
  const words = fold(name.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' '));
  return NEXT.test(words) ? 1 : PREVIOUS.test(words) ? -1 : 0;
}

/** The same for what code calls a control or its icon, such as `pager-next` or `ChevronLeftIcon`. */
export function wayOfCode(names: string): number {
  const words = names.replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, ' ').toLowerCase();
  const points = (way: string, side: string): boolean =>
    new RegExp(`\\b(${way}|(arrow|chevron|angle|caret|icon|anticon)( double)? ${side})\\b`).test(words);
  return Number(points('next', 'right')) - Number(points('prev|previous', 'left'));
}

/** What an arrow is called that goes further than one step. */
export const LEAPS: RegExp = /double|super|year|first|last|jump|d-arrow/i;
export const LOADING_WORDS: RegExp = /^\s*(loading|searching|fetching)\b/i;
export const OFF_CLASS: RegExp = /(^|[\s_-])disabled($|\s)/;
export const CURRENT_CLASS: RegExp = /(^|[\s_-])(active|current|selected)($|\s)/;

/** The languages in which a calendar's caption is read when the page does not state its own. */
export const LANGUAGES: string[] =
  'en de fr es it pt nl sv da nb fi pl cs sk hu ro tr ru uk bg el he ar hi id vi ja zh ko'.split(' ');
