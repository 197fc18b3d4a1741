import { unescape as unescapeUrl } from 'node:querystring';
import { INDEX_NAMES } from '../../shared/lexicon.ts';
import { type Link, type PageContent, ROUTE } from '../../shared/page-content.ts';
import type { Passage } from './sentences.ts';

type Target = Omit<Link, 'block'>;

const NOT_TEXT =
  /\.(?:zip|gz|tgz|bz2|xz|7z|exe|msi|dmg|deb|rpm|iso|png|jpe?g|gif|svg|webp|ico|mp[34]|webm|mov|epub|docx?|xlsx?|pptx?|od[tsp]|ics|css|js)$/i;

/** Without its fragment, unless a script takes that for the page's address. */
export function pageOf(url: string): string {
  const hash = url.indexOf('#');
  return hash < 0 || ROUTE.test(url) ? url : url.slice(0, hash);
}

export const linksTo = ({ links }: PageContent, url: string): boolean =>
  links.some((link) => pageOf(link.url) === url);

/** False for a file that is not text, and for a link whose markup makes it a button. */
export function leadsToText({ url, acts }: Target): boolean {
  return !acts && !NOT_TEXT.test(url.replace(/^\w+:\/\/[^/]*|[?#].*/g, ''));
}

/** Whether it leads to a list of the whole site. */
export function isIndex({ text, rel }: Target): boolean {
  return rel === 'index' || rel === 'contents' || INDEX_NAMES.test(text);
}

/** Whether the passage stands under a heading that links to another page, which then says more. */
export function isTeaser({ content: { url, blocks, links }, block }: Passage): boolean {
  const heading = blocks.findIndex(({ kind, label }) => kind === 'heading' && label === blocks[block]?.label);
  const { text = '', linked = 0 } = blocks[heading] ?? {};
  return (
    linked > 0.8 * text.length &&
    links.some((link) => link.block === heading && pageOf(link.url) !== pageOf(url))
  );
}

/** The last two steps of the path, the query and the fragment, as words. */
export function wordsOfUrl(url: string): string {
  const tail = url.replace(/\/$/, '').split('/').slice(3).slice(-2).join(' ');
  return unescapeUrl(tail).replace(/\.html?\b/, '');
}
