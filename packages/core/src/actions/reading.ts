import * as z from 'zod';
import { noteShown } from '../snapshot/changes.ts';
import { findIn } from '../snapshot/find.ts';
import { closerLook } from '../snapshot/first-look.ts';
import { redactMarked } from '../snapshot/notation.ts';
import { mainContentOf, markdownOf } from '../snapshot/read.ts';
import { pdfText, textOfFile } from '../snapshot/saved-file.ts';
import { controlList, PARTIAL_NOTE, snapshotText, wholePage } from '../snapshot/snapshot.ts';
import { defineAction } from './action.ts';
import { inspect, withHeader } from './documents.ts';
import { ref, words } from './fields.ts';
import { content, ownText, page, sitePath } from './output.ts';

export const snapshot = defineAction({
  summary: 'The page as text with refs; with ref, that element or section; with interactive, only controls',
  hint: 'interactive: only controls',
  input: { ref: ref.optional(), interactive: z.boolean().optional(), cursor: z.literal('top').optional() },
  output: { ...page, content: content.describe('the snapshot') },
  effect: 'reads',
  async run(context, input) {
    const { tab } = context;
    const part = input.ref ? context.element(input.ref) : undefined;
    const look = part ? undefined : closerLook(context.settings.maxChars);
    const [about, text] = await Promise.all([
      inspect(context, tab),
      input.interactive
        ? controlList(tab, part)
        : snapshotText(tab, { part, fromTop: input.cursor === 'top', look }),
    ]);
    const { title, url, pdf } = about;
    if (!part) await noteShown(tab);
    return { title, url, content: withHeader(about, pdf ? { pieces: [pdfText(pdf)] } : text) };
  },
});

export const read = defineAction({
  summary:
    'The article, or full_page, as Markdown with link targets; or the text, CSV, JSON or PDF file at path that this session saved',
  hint: 'the article, or a saved file',
  input: {
    ref: ref.optional(),
    full_page: z.boolean().optional(),
    path: z.string().trim().min(1).max(4096).optional(),
  },
  output: {
    ...page,
    path: sitePath.optional(),
    note: ownText.optional().describe('what was left out'),
    content: content.describe('the Markdown'),
  },
  effect: 'reads',
  check: (input) => !!input.path && !!input.ref && 'path and ref exclude each other. Give one.',
  async run(context, input) {
    const { tab } = context;
    if (input.path) {
      const file = await context.files.saved(input.path);
      return { path: file.path, ...(await textOfFile(file)) };
    }
    const part = input.ref ? context.element(input.ref) : undefined;
    const { title, url, pdf } = await inspect(context, tab);
    if (pdf) return { title, url, content: pdfText(pdf) };
    if (!part && !input.full_page) return { title, url, ...(await mainContentOf(tab)) };
    const range = await part?.frame.call('rangeOf', part.target);
    return { title, url, content: await markdownOf(tab, part?.frame ?? tab.main, range) };
  },
});

export const find = defineAction({
  summary: 'Search the whole page for text; gives refs, also for plain text',
  hint: 'refs for any text',
  input: { text: words },
  output: {
    total: z.number(),
    content: content.describe('the matches, best first, each with its headings, context and refs'),
  },
  effect: 'reads',
  async run(context, { text: query }) {
    const { tab, secrets } = context;
    const { pdf } = await inspect(context, tab);
    const whole = pdf
      ? { text: pdfText(pdf), partial: false }
      : await wholePage(tab, { needle: query.toLowerCase(), items: true });
    // Searching unredacted text would let a caller spell a secret out letter by letter.
    const { total, text, notes } = findIn(redactMarked(whole.text, secrets.redact), query);
    return { total, content: `${notes}${total ? text : '(no match)\n'}${whole.partial ? PARTIAL_NOTE : ''}` };
  },
});
