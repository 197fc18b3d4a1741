/** Getting a page's text, and telling a page from what stands in its way. */
import { STATUS_CODES } from 'node:http';
import { loginRequired } from '../../engine/toolkit.ts';
import { LOGIN_PATH } from '../../shared/lexicon.ts';
import type { Block, PageContent } from '../../shared/page-content.ts';
import { extended } from '../../shared/page-content.ts';
import { TabwardenError } from '../../shared/result.ts';
import { pageOf } from '../rank/links.ts';
import type { Query } from '../rank/query.ts';
import type { GoalContext } from './context.ts';

const MAX_SCROLLS = 5;
const MAX_CLICKS = 8;
/** A page with less text than this has little on it but its form. */
const THIN = 1500;
const MAX_MARGIN = { characters: 2000, share: 2 / 3 };

export function isLoginForm({ asksForPassword, blocks }: PageContent): boolean {
  return asksForPassword && isThin(blocks);
}

function isThin(blocks: PageContent['blocks']): boolean {
  return (
    blocks.reduce((sum, { text, linked, margin }) => sum + (margin ? 0 : text.length - linked), 0) < THIN
  );
}

/** A wrapper of the main text may be named after its side bar. Margins that hold most of a page's prose are none. */
export function withTrueMargins<Page extends PageContent>(page: Page): Page {
  const proseOf = (blocks: Block[]): number =>
    blocks.reduce((sum, { text, linked }) => sum + text.length - linked, 0);
  const inMargins = proseOf(page.blocks.filter(({ margin }) => margin));
  if (
    page.asksForPassword ||
    inMargins < MAX_MARGIN.characters ||
    inMargins < MAX_MARGIN.share * proseOf(page.blocks)
  )
    return page;
  const blocks = page.blocks.map((block) =>
    2 * block.linked < block.text.length ? { ...block, margin: undefined } : block,
  );
  return { ...page, blocks };
}

/** `status` is the HTTP status. */
export async function readTab(context: GoalContext): Promise<{ page: PageContent; status: number }> {
  const { page, status } = await context.perform('readContent', {});
  return { page: withTrueMargins(page), status };
}

/**
 * Opens a URL and reads what it shows. Throws for an error page, and for a login page in its place.
 * `address` is where the URL is known to redirect.
 */
export async function openPage(context: GoalContext, url: string, address = url): Promise<PageContent> {
  const { file } = await context.perform('openUrl', { url: address });
  const { page: content, status } = file ? { page: file, status: 200 } : await readTab(context);
  const [asked = '', shown = ''] = [url, content.url].map((one) =>
    URL.parse(one)?.pathname.replace(/\/$/, ''),
  );
  const sentToLogin = LOGIN_PATH.test(shown) && !LOGIN_PATH.test(asked) && isThin(content.blocks);
  const turnedAway = asked !== shown || status === 403;
  if (status === 401 || sentToLogin || (turnedAway && isLoginForm(content))) throw loginRequired(url);
  if (status < 400) return content;
  throw new TabwardenError(
    'navigation_failed',
    `${content.url} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim() +
      (status >= 500 || status === 429 ? '. Try again later.' : '. Check the URL.'),
    { http_status: status, title: content.title },
  );
}

/** The open page with the parts that load only on scrolling or on a click, until `enough` is on it. */
export async function withLazyParts(
  context: GoalContext,
  query: Query,
  first: PageContent,
  enough: (content: PageContent) => boolean,
): Promise<PageContent> {
  let content = first;
  let latest = first;
  let done = false;
  async function reveal(opener?: { name: string; repeats: boolean }): Promise<boolean> {
    const { changed } = await context.perform('revealMore', { opener: opener?.name });
    if (!changed) return false;
    latest = (await readTab(context)).page;
    // A tab may be kept in the query. Another path is another page.
    done = pageOf(latest.url).split('?')[0] !== pageOf(first.url).split('?')[0];
    if (!done) content = extended(content, latest, opener?.repeats ? undefined : opener?.name);
    done ||= enough(content);
    return true;
  }

  const relevance = (name: string): number =>
    query.presenceIn(name).reduce((sum, strength) => sum + strength, 0);
  const spent = new Set<string>();
  try {
    for (let scrolls = 0; first.mayGrow && scrolls < MAX_SCROLLS && !done && (await reveal()); ) scrolls++;
    for (let clicks = 0; clicks < MAX_CLICKS && !done; clicks++) {
      const [opener] = latest.openers
        .filter(({ name }) => !spent.has(name))
        .sort((a, b) => relevance(b.name) - relevance(a.name) || Number(a.repeats) - Number(b.repeats));
      if (!opener) break;
      if (!(await reveal(opener)) || !opener.repeats) spent.add(opener.name);
    }
  } catch (error) {
    // What was read stands, whatever a click led to.
    if (!(error instanceof TabwardenError)) throw error;
  }
  return content;
}
