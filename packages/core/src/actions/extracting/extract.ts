import { extname } from 'node:path';
import * as z from 'zod';
import { TabwardenError } from '../../shared/result.ts';
import { EXTRACT_CLOSING_MS, EXTRACT_EXTRA_SECONDS } from '../../shared/time-limits.ts';
import { csvOf, distinct, jsonOf, type Table } from '../../snapshot/data/table.ts';
import { redactTogether } from '../../snapshot/notation.ts';
import { type ActionContext, defineAction } from '../action.ts';
import { filename, LIMITS, ref, words } from '../fields.ts';
import { content, ownId, siteText, siteTextWithRefs } from '../output.ts';
import { Harvest } from './harvest.ts';
import { chosenPager, ownPager } from './next.ts';
import { findData } from './pages.ts';

const PREVIEW = 5;

function endOf({ settings, deadlineAt = Number.POSITIVE_INFINITY }: ActionContext): number {
  const own =
    Date.now() + (settings.elementTimeout + settings.navigationTimeout + EXTRACT_EXTRA_SECONDS) * 1000;
  return Math.min(own, deadlineAt - Math.min(EXTRACT_CLOSING_MS, (deadlineAt - Date.now()) / 2));
}

/** Before any quoting, which would hide a secret from the redactor, and before anything is saved. */
function redacted({ columns, rows }: Table, redact: (text: string) => string): Table {
  const [names = [], ...values] = [columns, ...rows].map((row) => redactTogether(row, redact));
  return { columns: distinct(names), rows: values };
}

export const extract = defineAction({
  summary:
    'The table, grid or repeated cards at ref, or the largest, as CSV; follows its pager, which cannot write, or else next (a ref or a name), for up to pages; filename (.csv or .json) saves all rows',
  hint: 'a whole table or list as CSV or .json',
  input: {
    ref: ref.optional(),
    pages: z.number().int().min(0).max(LIMITS.pages).optional(),
    next: words.optional(),
    filename: filename.regex(/^[^.]*$|\.(csv|json)$/i, 'must end in .csv or .json').optional(),
  },
  output: {
    columns: z.array(siteText),
    total: z.number().describe('rows got'),
    complete: z.boolean(),
    note: siteTextWithRefs.optional().describe('why it is not complete'),
    path: ownId.optional(),
    content: content.describe(`the rows as CSV; with filename, the first ${PREVIEW}`),
  },
  effect: 'reads',
  presses: ({ next, pages = 0 }) => (next ? 'chosen' : pages > 1 ? 'searching' : undefined),
  async run(context, input) {
    const { tab, secrets, files, settings } = context;
    const pages = input.pages || (input.next ? LIMITS.pages : 1);
    if (pages > 1 && settings.denyActions.includes('click'))
      throw new TabwardenError(
        'action_not_allowed',
        'pages needs a click on "next", and --deny-action removes click. Leave pages and next out.',
      );
    const harvest = new Harvest(context, {
      rows: LIMITS.rows,
      characters: LIMITS.extracted,
      endsAt: endOf(context),
    });
    const found = await findData(context, input.ref);
    const way = input.next ? await chosenPager(context, input.next) : ownPager(context);
    tab.traffic.begin(true);
    try {
      await harvest.run(found, pages, way);
    } finally {
      tab.traffic.end();
      tab.reported = undefined;
    }
    await secrets.learn();
    const table = redacted(harvest.finish(), secrets.redact);
    const doubts = [
      ...new Set(harvest.doubts),
      ...(tab.devtools.cuts.all().length > 0 ? ['The page is cut off.'] : []),
    ];
    const result = {
      columns: table.columns,
      total: table.rows.length,
      complete: doubts.length === 0,
      note: doubts.join(' ') || undefined,
    };
    if (!input.filename) return { ...result, content: csvOf(table) };
    const name = extname(input.filename) ? input.filename : `${input.filename}.csv`;
    const path = await files.write(name, Buffer.from(/\.json$/i.test(name) ? jsonOf(table) : csvOf(table)));
    return { ...result, path, content: csvOf({ ...table, rows: table.rows.slice(0, PREVIEW) }) };
  },
});
