import type { Frame } from '../browser/cdp/frame.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { PageRange } from '../injected/model/page-node.ts';
import { aroundArticle } from './article/article.ts';
import { menusAroundMain } from './article/clutter.ts';
import { treeOf } from './article/tree.ts';
import { withFrames } from './text.ts';

/** A range of a document as Markdown, with its frames in place. */
export async function markdownOf(
  tab: Tab,
  frame: Frame,
  range: PageRange = {},
  leftOut: number[] = [],
): Promise<string> {
  const text = await frame.call('markdown', range, leftOut);
  return withFrames(tab, frame, text, (child) => markdownOf(tab, child));
}

/** A tab's article, or all but its menus if it has none. The note says what was left out. */
export async function mainContentOf(tab: Tab): Promise<{ content: string; note: string | undefined }> {
  const { nodes, declared } = await tab.main.call('outline');
  const branches = treeOf(nodes);
  const around = await aroundArticle(branches, declared);
  const leftOut = around?.parts ?? menusAroundMain(branches);
  const what = around
    ? `This is the ${around.hasReplies ? 'post with its replies: menus' : 'article alone: menus, comments'} and other parts of the page were left out`
    : "The site's menus, header and footer were left out";
  return {
    content: await markdownOf(
      tab,
      tab.main,
      {},
      leftOut.map(({ place }) => place),
    ),
    note: leftOut.length > 0 ? `${what}. read with full_page: true gives the whole page.` : undefined,
  };
}
