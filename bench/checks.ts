import type { Browser } from 'playwright-core';
import type { PageServer } from './page-server.ts';
import type { SavedPage } from './pages.ts';
import { missingWords, wordsOf } from './words.ts';

/** What a page says, read by a browser that no tool drives. */
export interface KnownPage {
  name: string;
  url: string;
  /** Every word, once. */
  words: string[];
  /** Its first words that the page before it lacks, so that a stale snapshot cannot pass. */
  opening: string[];
  /** The start of its longest paragraph. */
  passage: string;
}

export async function studyPages(
  browser: Browser,
  server: PageServer,
  pages: SavedPage[],
): Promise<KnownPage[]> {
  const tab = await browser.newPage();
  const known: KnownPage[] = [];
  for (const { name } of pages) {
    const url = server.urlOf(name);
    await tab.goto(url);
    // A snapshot may rightly leave out text that is hidden from screen readers, or cut a long list of options.
    await tab.addStyleTag({ content: '[aria-hidden=true], select { display: none !important }' });
    const text = await tab.innerText('body');
    const words = [...new Set(wordsOf(text))];
    const before = new Set(known.at(-1)?.words);
    const longest = text.split('\n').reduce((best, line) => (line.length > best.length ? line : best));
    const opening = words.filter((word) => !before.has(word)).slice(0, 20);
    known.push({ name, url, words, opening, passage: longest.slice(0, 120).replace(/\s\S*$/, '') });
  }
  await tab.close();
  return known;
}

export function expectWords(what: string, text: string, wanted: string[], share: number): void {
  const missing = missingWords(wanted, text);
  if (missing.length <= wanted.length * (1 - share)) return;
  throw new Error(
    `${what} lacks ${missing.length} of ${wanted.length} words: ${missing.slice(0, 20).join(' ')}`,
  );
}

export function expectText(text: string, wanted: string): void {
  if (!text.includes(wanted)) throw new Error(`Expected "${wanted}" in:\n${text.slice(0, 1000)}`);
}

export function expectPage(page: KnownPage, first: string, rest: string[] = []): void {
  expectWords(`The first part of ${page.name}`, first, page.opening, 0.5);
  expectWords(`The snapshot of ${page.name}`, [first, ...rest].join('\n'), page.words, 0.9);
}
