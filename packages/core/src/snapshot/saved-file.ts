import { readFile } from 'node:fs/promises';
import { printable } from '../shared/marks.ts';
import { invalid } from '../shared/result.ts';
import { isPdf, pdfText, readPdf, type SavedFile } from './pdf.ts';

const MAX_BYTES = 20_000_000;

/** The text of a file: a PDF's pages, or anything in UTF-8. */
export async function textOfFile(file: SavedFile): Promise<{ content: string; note?: string }> {
  if (isPdf(file)) return { content: pdfText(await readPdf(file)) };
  if (file.bytes > MAX_BYTES)
    throw invalid(`path: the file has ${file.bytes} bytes, and read takes at most ${MAX_BYTES / 1e6} MB.`);
  const text = new TextDecoder().decode(await readFile(file.path));
  if (text.includes('\0'))
    throw invalid('path: the file is neither UTF-8 text nor a PDF, so it cannot be read.');
  return {
    content: `${printable(text).replace(/\r\n?/g, '\n').replace(/\n$/, '')}\n`,
    ...(text.includes('\uFFFD') && { note: 'Some bytes are not UTF-8, and show as \uFFFD.' }),
  };
}
