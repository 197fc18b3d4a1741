import { MARK } from '../shared/marks.ts';
import type { Difference, Line } from './diff.ts';

/** The texts that the page changed by itself during an action, and those that the action may have changed. */
export interface ChangedTexts {
  byPage: string[];
  byAction: string[];
}

const MARKS = new RegExp(`(${MARK.open}[\\d.]+${MARK.close})`);
/** A ref with its role, and other signs that are ours and not the page's. */
const NOTATION = new RegExp(
  `\\[${MARK.open}[\\d.]+${MARK.close}\\] \\w+:|${MARK.open}[\\d.]+${MARK.close}|^\\d+\\. `,
  'g',
);

/** Splits a difference in two. A line is the page's only if the page's own texts explain all that is new in it. */
export function attribute(
  whole: Difference,
  { byPage, byAction }: ChangedTexts,
): { own: Difference; byItself: Difference } {
  const texts = [...new Set(byPage)]
    .filter((text) => !byAction.includes(text))
    .sort((a, b) => b.length - a.length);
  const strip = (words: string): string => texts.reduce((rest, text) => rest.replaceAll(text, ''), words);
  const restOf = ({ text }: Line): string =>
    text
      .split(MARKS)
      .map((part, index) => (index % 2 ? part : strip(part)))
      .join('');

  function unprompted(lines: Line[], others: Line[]): Set<Line> {
    const counterparts = new Set(texts.length > 0 ? others.map(restOf) : []);
    return new Set(
      lines.filter((line) => {
        const rest = restOf(line);
        const isTheActions = byAction.some((text) => text.length > 2 && line.text.includes(text));
        if (rest === line.text || isTheActions) return false;
        return counterparts.has(rest) || !/[\p{L}\p{N}]/u.test(rest.replace(NOTATION, ''));
      }),
    );
  }

  const [gone, come] = [unprompted(whole.gone, whole.come), unprompted(whole.come, whole.gone)];
  return {
    own: {
      ...whole,
      gone: whole.gone.filter((line) => !gone.has(line)),
      come: whole.come.filter((line) => !come.has(line)),
    },
    byItself: { ...whole, gone: [...gone], come: [...come] },
  };
}
