import { statusText } from '../browser/tab/arrival.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { checkedVisit } from '../session/visits.ts';
import { TabwardenError } from '../shared/result.ts';
import { DOWNLOAD_START_MS } from '../shared/time-limits.ts';
import { isPdf, pdfText, readPdf, type SavedFile } from '../snapshot/saved-file.ts';
import { type ActionContext, defineAction, type Outcome } from './action.ts';
import { url } from './fields.ts';
import { arrival } from './output.ts';

/** Opens a URL in `tab`. A file is saved instead, and the tab stays on its page. Its download may still be running. */
export async function visit(
  { tabs, settings, signal }: ActionContext,
  tab: Tab,
  address: string,
): Promise<{ isFile: boolean; saved?: SavedFile | undefined }> {
  const { downloads } = tabs;
  const [documents, started, before] = [tab.navigation.documents, downloads.started, tab.page.url()];
  await tab.navigate(address, signal);
  await tab.committed();
  const sameDocument = address.split('#')[0] === before.split('#')[0];
  if (tab.navigation.documents !== documents || tabs.refusedVisit || sameDocument) return { isFile: false };
  if (!(await tabs.watcher.until(() => downloads.started > started, DOWNLOAD_START_MS, signal))) {
    const { status } = tab.navigation;
    const answered = status === undefined ? '' : ` answered ${statusText(status)} and`;
    throw new TabwardenError(
      'navigation_failed',
      `${address}${answered} gave no page to show, so the tab is where it was.`,
    );
  }
  await tabs.watcher.until(() => downloads.running === 0, settings.navigationTimeout * 1000, signal);
  const file = downloads.running === 0 ? downloads.last : undefined;
  if (file && 'message' in file)
    throw new TabwardenError(
      'download_failed',
      `${address} is a file, and it could not be saved: ${file.message}`,
    );
  return { isFile: true, saved: file };
}

/** A page is left for the report to show. */
export async function navigateTo(
  context: ActionContext,
  tab: Tab,
  address: string,
): Promise<Outcome<typeof arrival>> {
  const { isFile, saved } = await visit(context, tab, address);
  if (!isFile) return {};
  const text = saved && isPdf(saved) ? pdfText(await readPdf(saved)) : '';
  return {
    title: '',
    url: address,
    status: 200,
    content: `(a file, not a page; the tab is where it was)\n${text}`,
  };
}

export const navigate = defineAction({
  summary: 'Open a URL',
  input: { url },
  output: arrival,
  effect: 'navigates',
  run: (context, input) => navigateTo(context, context.tab, checkedVisit(context.policy, input.url)),
});

async function travel(tab: Tab, step: 1 | -1): Promise<Outcome<typeof arrival>> {
  if (!(await tab.goThroughHistory(step))) {
    throw new TabwardenError(
      'navigation_failed',
      `This tab has no ${step < 0 ? 'earlier' : 'later'} page. Use navigate.`,
    );
  }
  return {};
}

export const goBack = defineAction({
  summary: 'Go back in the history',
  input: {},
  output: arrival,
  effect: 'navigates',
  run: ({ tab }) => travel(tab, -1),
});

export const goForward = defineAction({
  summary: 'Go forward in the history',
  input: {},
  output: arrival,
  effect: 'navigates',
  run: ({ tab }) => travel(tab, 1),
});

export const reload = defineAction({
  summary: 'Load the page again',
  input: {},
  output: arrival,
  effect: 'navigates',
  async run({ tab }) {
    await tab.reload();
    return {};
  },
});
