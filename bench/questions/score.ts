import { median } from '../timing.ts';

export interface Question {
  id: string;
  site: string;
  start: string;
  goal: string;
  /** Any one of these is the answer. None if the site cannot answer. */
  expect: string[];
  /** `page`: the answer is on the first page. `site`: on another. `none`: nowhere. */
  kind: 'page' | 'site' | 'none';
}

export interface Outcome {
  kind: Question['kind'];
  answered: boolean;
  /** A status, or an error code. */
  status: string;
  pages: number;
  ms: number;
}

const essence = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export function answers(findings: string, { expect }: Question): boolean {
  return expect.some((answer) => essence(findings).includes(essence(answer)));
}

/** Two Markdown tables: what was answered, and what `status` said. */
export function summary(outcomes: Outcome[]): string {
  const row = (cells: unknown[]): string => `| ${cells.join(' | ')} |`;
  const byKind = Object.entries({ page: 'On the first page', site: 'Elsewhere on the site' }).flatMap(
    ([kind, name]) => {
      const some = outcomes.filter((outcome) => outcome.kind === kind);
      if (some.length === 0) return [];
      const [pages, ms] = [
        median(some.map(({ pages }) => pages)),
        Math.round(median(some.map(({ ms }) => ms))),
      ];
      return row([name, `${some.filter(({ answered }) => answered).length} of ${some.length}`, pages, ms]);
    },
  );
  const truths: [string, (outcome: Outcome) => boolean][] = [
    ['The findings hold the answer', ({ answered }) => answered],
    ['The site has it, the findings do not', ({ answered, kind }) => !answered && kind !== 'none'],
    ['The site does not have it', ({ kind }) => kind === 'none'],
  ];
  const statuses = [...new Set(['found', 'partial', 'not_found', ...outcomes.map(({ status }) => status)])];
  const byTruth = truths.map(([name, holds]) =>
    row([
      name,
      ...statuses.map((status) => outcomes.filter((one) => holds(one) && one.status === status).length),
    ]),
  );
  return [
    ...[
      row(['The answer is', 'Answered', 'Pages (median)', 'ms (median)']),
      row(Array(4).fill('---')),
      ...byKind,
    ],
    '',
    ...[row(['Truth', ...statuses]), row(Array(statuses.length + 1).fill('---')), ...byTruth],
  ].join('\n');
}
