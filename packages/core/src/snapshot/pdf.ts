import { readFile } from 'node:fs/promises';
import { printable } from '../shared/marks.ts';
import { causeOf } from '../shared/result.ts';

const MAX_BYTES = 50_000_000;
const MAX_PAGES = 300;

/** The text of a saved PDF, or a line that says why there is none. */
export async function pdfText({ path, bytes }: { path: string; bytes: number }): Promise<string> {
  if (bytes > MAX_BYTES) return `(the text of a PDF over ${MAX_BYTES / 1e6} MB is not read)\n`;
  try {
    const { getDocumentProxy } = await import('unpdf');
    const pdf = await getDocumentProxy(new Uint8Array(await readFile(path)), {
      verbosity: 0,
      isEvalSupported: false,
    });
    let text = '';
    for (let number = 1; number <= Math.min(pdf.numPages, MAX_PAGES); number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const words = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''));
      text += `(page ${number} of ${pdf.numPages})\n${printable(words.join(''))}\n`;
    }
    await pdf.destroy();
    return pdf.numPages > MAX_PAGES ? `${text}(partial: only the first ${MAX_PAGES} pages are read)\n` : text;
  } catch (error) {
    return `(the PDF's text could not be read: ${causeOf(error)})\n`;
  }
}
