import { readFile } from 'node:fs/promises';
import { printable } from '../shared/marks.ts';
import type { Section } from '../shared/page-content.ts';
import { causeOf, invalid } from '../shared/result.ts';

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

const MAX_TEXT_BYTES = 20_000_000;

/** The text of a file: a PDF's pages, or anything in UTF-8. */
export async function textOfFile(file: SavedFile): Promise<{ content: string; note?: string }> {
  if (isPdf(file)) return { content: pdfText(await readPdf(file)) };
  if (file.bytes > MAX_TEXT_BYTES)
    throw invalid(
      `path: the file has ${file.bytes} bytes, and read takes at most ${MAX_TEXT_BYTES / 1e6} MB.`,
    );
  const text = new TextDecoder().decode(await readFile(file.path));
  if (text.includes('\0'))
    throw invalid('path: the file is neither UTF-8 text nor a PDF, so it cannot be read.');
  return {
    content: `${printable(text).replace(/\r\n?/g, '\n').replace(/\n$/, '')}\n`,
    ...(text.includes('\uFFFD') && { note: 'Some bytes are not UTF-8, and show as \uFFFD.' }),
  };
}
