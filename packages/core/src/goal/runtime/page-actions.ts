/** The actions that goals have beside those of the `browser` tool. */
import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { type ActionContext, defineAction, type Outcome } from '../../actions/action.ts';
import { inspect } from '../../actions/documents.ts';
import { url, words } from '../../actions/fields.ts';
import { checkedVisit, visit } from '../../actions/navigation.ts';
import { type Frame, unlessGone } from '../../browser/cdp/frame.ts';
import { FRAME_ANSWER_MS } from '../../browser/tab/settle.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { TabwardenError } from '../../shared/result.ts';
import { within } from '../../shared/waiting.ts';
import { contentOfText, extended } from '../rank/page-content.ts';

const MAX_FRAMES = 10;
const MAX_FRAME_DEPTH = 3;
const MAX_FILE_BYTES = 20_000_000;
const TEXT_FILE = /\.(txt|md|csv|tsv|json|xml|ya?ml|log|rst)$/i;

/** Gives its content if the URL is a file, which the tab does not show. */
export const openUrl = defineAction({
  summary: 'Open a URL',
  input: { url },
  effect: 'navigates',
  async run(context, input): Promise<Outcome> {
    const address = checkedVisit(context, input.url);
    const { content: shown } = await visit(context, context.tab, address);
    if (typeof shown !== 'string') return {};
    const file = context.tabs.downloads.last;
    const readable = file && 'path' in file && TEXT_FILE.test(file.path) && file.bytes <= MAX_FILE_BYTES;
    const text = readable ? await readFile(file.path, 'utf8') : shown.slice(shown.indexOf('\n') + 1);
    if (text) return { page: contentOfText(address, '', text), status: 200 };
    throw new TabwardenError(
      'navigation_failed',
      `${address} is a file that is not text or a PDF. Give a page's URL.`,
    );
  },
});

async function contentOfFrame(context: ActionContext, frame: Frame, depth = 0): Promise<PageContent> {
  const content = await frame.call('pageContent');
  const inside = async (nodeId: number): Promise<PageContent | undefined> => {
    const child = await frame.child(nodeId);
    return child && contentOfFrame(context, child, depth + 1);
  };
  const nodeIds = depth < MAX_FRAME_DEPTH ? content.frames.slice(0, MAX_FRAMES) : [];
  const children = await Promise.all(
    nodeIds.map((nodeId) =>
      within(
        inside(nodeId).catch(() => undefined),
        FRAME_ANSWER_MS,
        undefined,
      ),
    ),
  );
  // A refused frame shows an error page, which is not the site's text.
  const loaded = ({ url }: PageContent): boolean =>
    /^(about|blob|data):/.test(url) || context.session.policy.checkUrl(url, 'resource').allowed;
  return children.reduce<PageContent>(
    (all, child) => (child && loaded(child) ? extended(all, child) : all),
    content,
  );
}

export const readContent = defineAction({
  summary: 'Read the page and its frames',
  input: {},
  effect: 'reads',
  async run(context) {
    const { url, title, status, pdf } = await inspect(context, context.tab);
    const content = pdf
      ? contentOfText(url, title, pdf)
      : { ...(await contentOfFrame(context, context.tab.main)), title };
    return { page: content, status };
  },
});

export const revealMore = defineAction({
  summary: 'Open a tab or section that is not loaded yet; without one, scroll to what loads on sight',
  input: { opener: z.string().optional() },
  effect: 'interacts',
  async run({ tab, settle }, { opener }) {
    const { main } = tab;
    const before = await main.call('fingerprint');
    await (opener === undefined ? main.call('scrollThrough') : main.call('clickOpener', opener));
    await settle({ frame: true });
    return { changed: before !== (await unlessGone(main.call('fingerprint'))) };
  },
});

export const typeSearch = defineAction({
  summary: "Type in the site's search box and press Enter",
  input: { text: words },
  effect: 'interacts',
  async run({ tab }, { text }) {
    if (!(await tab.main.call('focusSearchBox'))) {
      throw new TabwardenError('not_actionable', 'The search box does not take the focus.');
    }
    await tab.bounded(tab.page.keyboard.insertText(text));
    await tab.bounded(tab.page.keyboard.press('Enter'));
    return {};
  },
});
