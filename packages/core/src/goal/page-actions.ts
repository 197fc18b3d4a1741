/** The actions that goals have beside those of the `browser` tool. */
import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { type ActionContext, defineAction, type Outcome } from '../actions/action.ts';
import { inspect } from '../actions/documents.ts';
import { url, words } from '../actions/fields.ts';
import { checkedVisit, visit } from '../actions/navigation.ts';
import { type Frame, unlessGone } from '../browser/frame.ts';
import { FRAME_ANSWER_MS } from '../browser/settle.ts';
import { within } from '../browser/waiting.ts';
import type { Survey } from '../page/goal/types.ts';
import { TabwardenError } from '../result.ts';
import { extended, surveyOfText } from './surveys.ts';

const MAX_FRAMES = 10;
const MAX_FRAME_DEPTH = 3;
const MAX_FILE_BYTES = 20_000_000;
const TEXT_FILE = /\.(txt|md|csv|tsv|json|xml|ya?ml|log|rst)$/i;

/** Gives a survey if the URL is a file, which the tab does not show. */
export const openUrl = defineAction({
  summary: 'Open a URL',
  input: { url },
  effect: 'navigates',
  async run(context, input): Promise<Outcome> {
    const address = checkedVisit(context, input.url);
    const { content } = await visit(context, context.tab, address);
    if (typeof content !== 'string') return {};
    const file = context.tabs.downloads.last;
    const readable = file && 'path' in file && TEXT_FILE.test(file.path) && file.bytes <= MAX_FILE_BYTES;
    const text = readable ? await readFile(file.path, 'utf8') : content.slice(content.indexOf('\n') + 1);
    if (text) return { survey: surveyOfText(address, '', text), status: 200 };
    throw new TabwardenError(
      'navigation_failed',
      `${address} is a file that is not text or a PDF. Give a page's URL.`,
    );
  },
});

async function surveyFrame(context: ActionContext, frame: Frame, depth = 0): Promise<Survey> {
  const survey = await frame.call('surveyPage');
  const inside = async (spot: number): Promise<Survey | undefined> => {
    const child = await frame.child(spot);
    return child && surveyFrame(context, child, depth + 1);
  };
  const spots = depth < MAX_FRAME_DEPTH ? survey.frames.slice(0, MAX_FRAMES) : [];
  const children = await Promise.all(
    spots.map((spot) =>
      within(
        inside(spot).catch(() => undefined),
        FRAME_ANSWER_MS,
        undefined,
      ),
    ),
  );
  // A refused frame shows an error page, which is not the site's text.
  const loaded = ({ url }: Survey): boolean =>
    /^(about|blob|data):/.test(url) || context.session.policy.checkUrl(url, 'resource').allowed;
  return children.reduce<Survey>(
    (all, child) => (child && loaded(child) ? extended(all, child) : all),
    survey,
  );
}

export const surveyTab = defineAction({
  summary: 'Read the page and its frames',
  input: {},
  effect: 'reads',
  async run(context) {
    const { url, title, status, pdf } = await inspect(context, context.tab);
    const survey = pdf
      ? surveyOfText(url, title, pdf)
      : { ...(await surveyFrame(context, context.tab.main)), title };
    return { survey, status };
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
