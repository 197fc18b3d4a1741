/** The days of a month on a page, and which month they are. */

import { fold } from '../../shared/fold.ts';
import { LANGUAGES } from '../../shared/lexicon.ts';
import { cached } from '../../shared/objects.ts';
import { labelOf } from '../aria/names.ts';
import { fieldValue } from '../aria/values.ts';
import { closest, follows, parentOf, queryDeep } from '../dom/tree.ts';
import { visibleTexts } from './sight.ts';

const YEAR = /(?<!\d)(1[89]|2[01])\d\d(?!\d)/;

const numberOn = (cell: Element): number => Number(/^\s*(\d\d?)\s*$/.exec(cell.textContent)?.[1]);

/** Each run of texts from 1 to the end of a month. */
export function monthsAmong(texts: Element[]): Element[][] {
  const runs: Element[][] = [];
  for (const cell of texts) {
    const [run, number] = [runs.at(-1), numberOn(cell)];
    if (run && number === run.length + 1) run.push(cell);
    else if (number === 1) runs.push([cell]);
  }
  return runs.filter(({ length }) => length >= 28 && length <= 31);
}

const wordsOf = (text: string): string =>
  ` ${fold(text)
    .match(/[1-9]\d*|[\p{L}\p{M}]+/gu)
    ?.join(' ')} `;
const spellings = new Map<string, string[][]>();

/** For each month its names, alone and as in a date. */
function namesIn(language: string, month: 'long' | 'short'): string[][] {
  const formats = [{ month }, { month, day: 'numeric' as const }].map(
    (form) => new Intl.DateTimeFormat(language, { ...form, calendar: 'gregory' }),
  );
  return Array.from({ length: 12 }, (_, at) => {
    const [alone, inDate] = formats as [Intl.DateTimeFormat, Intl.DateTimeFormat];
    const date = new Date(2000, at, 15);
    const part = inDate.formatToParts(date).find(({ type }) => type === 'month')?.value ?? '';
    return [alone.format(date), part].filter((name) => /\p{L}/u.test(name)).map(wordsOf);
  });
}

/** In months since the year 0. A name that means two months in two languages is read only in the page's own. */
function monthIn(text: string, language: string | undefined): number | undefined {
  const year = YEAR.exec(text);
  if (!year) return undefined;
  const words = wordsOf(text);
  for (const languages of [language ? [language] : [], LANGUAGES]) {
    for (const form of ['long', 'short'] as const) {
      const named = languages.flatMap((one) =>
        cached(spellings, one + form, () => namesIn(one, form)).flatMap((names, at) =>
          names.some((name) => words.includes(name)) ? [at] : [],
        ),
      );
      if (new Set(named).size === 1) return Number(year[0]) * 12 + (named[0] as number);
    }
  }
  const [, after, before] = /\d{4}\s*[/.-]\s*(\d\d?)(?!\d)|^\D*(\d\d?)\s*[/.-]\s*\d{4}/.exec(text) ?? [];
  const month = Number(after ?? before);
  return month >= 1 && month <= 12 ? Number(year[0]) * 12 + month - 1 : undefined;
}

/** As one of its days states it, or else the nearest caption above it in the popup. */
export function monthOf(days: Element[], popup: Element): number | undefined {
  const middle = days[14] as Element;
  const lang = closest(middle, (at) => at.hasAttribute('lang'))?.getAttribute('lang') ?? '';
  const language = /^[a-z]{2,3}(?=-|$)/i.exec(lang)?.[0];
  const firstIn = (texts: string[]): number | undefined =>
    texts.map((text) => monthIn(text, language)).find((month) => month !== undefined);
  let month = firstIn(
    [middle, parentOf(middle), middle.closest('td, [role=gridcell]')].flatMap((at) =>
      ['aria-label', 'title', 'data-date', 'data-day'].map((name) => at?.getAttribute(name) ?? ''),
    ),
  );
  closest(middle, (at) => {
    if (month !== undefined) return true;
    const texts = [...visibleTexts(at).filter((text) => !text.closest('select')), ...queryDeep(at, 'select')]
      .filter((text) => follows(middle, text))
      .sort((a, b) => (follows(a, b) ? 1 : -1))
      .map((text) => (text.matches('input, select') ? fieldValue(text) : text.textContent));
    // A month stands just before or after its year. The name of a weekday further off may read like one.
    const captions = texts.flatMap((text, index) =>
      YEAR.test(text) ? [[text, `${texts[index - 1]} ${text}`, `${text} ${texts[index + 1]}`]] : [],
    );
    const stated = [...new Set(captions.map(firstIn))].filter((one) => one !== undefined);
    const months = monthsAmong(visibleTexts(at));
    // Several months have their captions in the same order.
    const own = months.length === 1 ? -1 : months.findIndex(([first]) => first === days[0]);
    month = firstIn([labelOf(at)]) ?? stated.at(own);
    return at === popup;
  });
  return month;
}
