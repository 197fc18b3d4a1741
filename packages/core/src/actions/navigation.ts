import type { Tab } from '../browser/tab/tab.ts';
import { TabwardenError } from '../shared/result.ts';
import { pdfText } from '../snapshot/pdf.ts';
import { type ActionContext, defineAction, type Outcome } from './action.ts';
import { url } from './fields.ts';

const returns = 'title, url, status; the first part of the snapshot';

/** The URL as it will be asked for. Throws if the policy refuses the visit. */
export function checkedVisit({ session }: ActionContext, address: string): string {
  const decision = session.policy.checkUrl(address);
  if (decision.allowed) return decision.url;
  session.log('refused', { url: decision.url, error: decision.code });
  throw new TabwardenError(decision.code, decision.reason);
}

/** Starts a navigation, and waits until the browser has its answer. */
export function open({ signal }: ActionContext, tab: Tab, address: string): Promise<void> {
  return tab.navigate(address, signal);
}

/** Opens a URL in `tab`. A file is saved instead, and the tab stays on its page. */
export async function visit(context: ActionContext, tab: Tab, address: string): Promise<Outcome> {
  const { tabs, settings, signal } = context;
  const { downloads } = tabs;
  const [documents, started, before] = [tab.navigation.documents, downloads.started, tab.page.url()];
  await open(context, tab, address);
  await tab.committed();
  const sameDocument = address.split('#')[0] === before.split('#')[0];
  if (tab.navigation.documents !== documents || tabs.refusedVisit || sameDocument) return {};
  if (!(await tabs.watcher.until(() => downloads.started > started, 1000, signal))) {
    throw new TabwardenError(
      'navigation_failed',
      `${address} gave no page to show, so the tab is where it was.`,
    );
  }
  await tabs.watcher.until(() => downloads.running === 0, settings.navigationTimeout * 1000, signal);
  const file = downloads.running === 0 ? downloads.last : undefined;
  if (file && 'message' in file)
    throw new TabwardenError(
      'download_failed',
      `${address} is a file, and it could not be saved: ${file.message}`,
    );
  const text = file?.path.toLowerCase().endsWith('.pdf') ? await pdfText(file) : '';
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
  returns,
  effect: 'navigates',
  run: (context, input) => visit(context, context.tab, checkedVisit(context, input.url)),
});

async function travel(tab: Tab, step: 1 | -1): Promise<Outcome> {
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
  returns,
  effect: 'navigates',
  run: ({ tab }) => travel(tab, -1),
});

export const goForward = defineAction({
  summary: 'Go forward in the history',
  input: {},
  returns,
  effect: 'navigates',
  run: ({ tab }) => travel(tab, 1),
});

export const reload = defineAction({
  summary: 'Load the page again',
  input: {},
  returns,
  effect: 'navigates',
  async run({ tab }) {
    await tab.reload();
    return {};
  },
});
