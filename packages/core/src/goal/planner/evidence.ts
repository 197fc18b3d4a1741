import type { PageContent } from '../../shared/page-content.ts';
import { extended } from '../../shared/page-content.ts';
import { type Passage, passagesIn, textOf } from '../rank/sentences.ts';

const MAX_PAGES = 30;
const SHORTEST_QUOTE = 2;

/** Letters and digits alone, so that a snapshot's notation and a model's quotation marks do not matter. */
const essence = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The sentences of a page that a quote stands in. */
function locate(content: PageContent, quote: string): Passage[] {
  const wanted = essence(quote.replace(/\[e\d+\]( \w+:)?|\(e\d+\)/g, ''));
  if (wanted.length < SHORTEST_QUOTE) return [];
  const passages = content.blocks.flatMap((_, block) => passagesIn(content, block));
  const texts = passages.map((passage) => essence(textOf(passage)));
  const start = texts.join('').indexOf(wanted);
  let offset = 0;
  return passages.filter((_, index) => {
    const from = offset;
    offset += texts[index]?.length ?? 0;
    return start >= 0 && offset > start && from < start + wanted.length;
  });
}

/** All that the visited pages have said, to hold a model's claims against. */
export class Evidence {
  private readonly pages = new Map<string, PageContent>();

  constructor(private readonly first: PageContent) {
    this.add(first);
  }

  get contents(): PageContent[] {
    return [...this.pages.values()];
  }

  /** Whether the page said anything new. */
  add(content: PageContent): boolean {
    const known = this.pages.get(content.url);
    const all = known ? { ...extended(known, content), title: content.title } : content;
    if (known && all.blocks.length === known.blocks.length) return false;
    this.pages.set(content.url, all);
    if (this.pages.size > MAX_PAGES) this.pages.delete(this.contents[0]?.url ?? '');
    return true;
  }

  /** The page's own words for a quote, from the latest page that has it. None if it stands nowhere. */
  find(quote: string): Passage[] {
    for (const content of this.contents.toReversed()) {
      const passages = locate(content, quote);
      if (passages.length > 0) return passages;
    }
    return [];
  }

  stoodAtTheStart(quote: string): boolean {
    return locate(this.first, quote).length > 0;
  }
}
