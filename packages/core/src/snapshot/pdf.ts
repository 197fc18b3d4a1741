import { readFile } from 'node:fs/promises';
import { printable } from '../shared/marks.ts';
import type { Section } from '../shared/page-content.ts';
import { causeOf } from '../shared/result.ts';

const MAX_BYTES = 50_000_000;
const MAX_PAGES = 300;

export interface SavedFile {
  path: string;
  bytes: number;
}

export const isPdf = ({ path }: SavedFile): boolean => path.toLowerCase().endsWith('.pdf');

/** The pages of a saved PDF, or a line that says why there are none. */
export async function readPdf({ path, bytes }: SavedFile): Promise<Section[]> {
  if (bytes > MAX_BYTES) return [{ text: `(the text of a PDF over ${MAX_BYTES / 1e6} MB is not read)` }];
  try {
    const { getDocumentProxy } = await import('unpdf');
    const pdf = await getDocumentProxy(new Uint8Array(await readFile(path)), {
      verbosity: 0,
      isEvalSupported: false,
    });
    const pages: Section[] = [];
    for (let number = 1; number <= Math.min(pdf.numPages, MAX_PAGES); number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const words = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''));
      pages.push({ label: `page ${number} of ${pdf.numPages}`, text: printable(words.join('')) });
    }
    await pdf.destroy();
    if (pdf.numPages > MAX_PAGES)
      pages.push({ text: `(partial: only the first ${MAX_PAGES} pages are read)` });
    return pages;
  } catch (error) {
    return [{ text: `(the PDF's text could not be read: ${causeOf(error)})` }];
  }
}

export function pdfText(pages: Section[]): string {
  return pages.map(({ label, text }) => `${label ? `(${label})\n` : ''}${text}\n`).join('');
}
