/** The files in which a site lists its pages for programs. */
import { Parser } from 'htmlparser2';
import { BlockWriter } from '../../shared/block-writer.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { contentOfText } from '../../shared/page-content.ts';

/** The addresses in a sitemap: of pages, or in a sitemap index, of further sitemaps. */
export function readSitemap(url: string, xml: string): { pages: PageContent; sitemaps: string[] } {
  const blocks = new BlockWriter();
  const sitemaps: string[] = [];
  let [entry, text] = ['', ''];
  const parser = new Parser(
    {
      onopentagname(name) {
        if (name === 'url' || name === 'sitemap') entry = name;
        text = '';
      },
      ontext(more) {
        text += more;
      },
      onclosetag(name) {
        const address = name === 'loc' && URL.parse(text.trim(), url)?.href;
        if (address && entry === 'sitemap') sitemaps.push(address);
        else if (address) blocks.link(address, { url: address, text: '' }, false);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return { pages: { ...contentOfText(url, '', ''), links: blocks.links }, sitemaps };
}

/** The links of an llms.txt, each with the words on its line and the heading above it. */
export function readLlmsText(url: string, markdown: string): PageContent {
  const blocks = new BlockWriter();
  for (const line of markdown.split('\n')) {
    const [, marks = '', words = ''] = /^(#*)(.*)/.exec(line.slice(0, 2000)) ?? [];
    blocks.write(
      words.replace(/\[([^[\]]*)\]\(([^\s()]+)\)/g, (_, text: string, href: string) => {
        blocks.link(href, { url: URL.parse(href, url)?.href ?? '', text }, true);
        return text;
      }),
    );
    const text = blocks.end(marks ? 'heading' : 'text');
    if (marks) blocks.open(text, marks.length);
  }
  return { ...contentOfText(url, '', ''), labels: blocks.labels, blocks: blocks.all, links: blocks.links };
}
