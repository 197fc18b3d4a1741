import { median } from '../timing.ts';

export interface Question {
  id: string;
  site: string;
  start: string;
  goal: string;
  /** Written without a look at the site. */
  keywords?: string[];
  /** Any one of these is the answer. None if the site cannot answer. */
  expect: string[];
  /** Where the answer stands. */
  page?: string | null;
  /** Any word, for `--only`. */
  kind: string;
}

export interface Outcome {
  /** `page`: the answer is on the first page. `site`: on another. `none`: nowhere. */
  place: 'page' | 'site' | 'none';
  answered: boolean;
  /** A status, or an error code. */
  status: string;
  pages: number;
  fetches: number;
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

export function placeOf({ expect, page, start, kind }: Question): Outcome['place'] {
  if (expect.length === 0) return 'none';
  return kind === 'page' || (kind !== 'site' && page === start) ? 'page' : 'site';
}

const table = (head: string[], rows: unknown[][]): string =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** Three Markdown tables: what was answered, what `status` said, and how far that can be trusted. */
export function summary(outcomes: Outcome[]): string {
  type Test = (outcome: Outcome) => boolean;
  const share = (part: Test, whole: Test): string =>
    `${outcomes.filter(whole).filter(part).length} of ${outcomes.filter(whole).length}`;
  const answered: Test = (one) => one.answered;
  const at =
    (place: Outcome['place']): Test =>
    (one) =>
      one.place === place;
  const says =
    (status: string): Test =>
    (one) =>
      one.status === status;
  const groups: [string, Test][] = [
    ['On the first page', at('page')],
    ['Elsewhere on the site', at('site')],
    ['Nowhere', at('none')],
    ['All', () => true],
  ];
  const byPlace = groups.flatMap(([name, test]) => {
    const some = outcomes.filter(test);
    const medians = (['pages', 'fetches', 'ms'] as const).map((key) =>
      Math.round(median(some.map((one) => one[key]))),
    );
    return some.length > 0
      ? [[name, share(answered, (one) => test(one) && one.place !== 'none'), ...medians]]
      : [];
  });
  const truths: [string, Test][] = [
    ['The findings hold the answer', answered],
    ['The site has it, the findings do not', (one) => !one.answered && one.place !== 'none'],
    ['The site does not have it', at('none')],
  ];
  const statuses = [...new Set(['found', 'partial', 'not_found', ...outcomes.map(({ status }) => status)])];
  const byTruth = truths.map(([name, holds]) => [
    name,
    ...statuses.map((status) => outcomes.filter(holds).filter(says(status)).length),
  ]);
  const trust = [
    ['`found` holds the answer', share(answered, says('found'))],
    ['An answer is called `found`', share(says('found'), answered)],
    ['`not_found` is true', share(at('none'), says('not_found'))],
    ['A question with no answer gets `not_found`', share(says('not_found'), at('none'))],
  ];
  return [
    table(['The answer is', 'Answered', 'Shown (median)', 'Fetched (median)', 'ms (median)'], byPlace),
    table(['Truth', ...statuses], byTruth),
    table(['Status', 'Times'], trust),
  ].join('\n\n');
}
