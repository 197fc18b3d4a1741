import { defineAction } from './action.ts';
import { showPage } from './documents.ts';
import { tabId, url } from './fields.ts';
import { checkedVisit, visit } from './navigation.ts';

export const listTabs = defineAction({
  summary: 'List the tabs, or switch to tab_id',
  input: { tab_id: tabId.optional() },
  returns: 'tabs [{id, title, url, active}]; or active_tab, title, url and the snapshot',
  effect: 'reads',
  async run(context, { tab_id }) {
    const { tabs } = context;
    if (!tab_id) {
      const listed = tabs
        .all()
        .map(async (tab) => ({ id: tab.id, ...(await tab.describe()), active: tab === context.tab }));
      return { tabs: await Promise.all(listed) };
    }
    const tab = tabs.get(tab_id);
    await tabs.activate(tab);
    const { status: _, ...page } = await showPage(context, tab);
    return { active_tab: tab_id, ...page };
  },
});

export const newTab = defineAction({
  summary: 'Open a tab and switch to it',
  input: { url: url.optional() },
  returns: 'tab_id, title, url; with url, as navigate',
  effect: 'navigates',
  async run(context, input) {
    const address = input.url && checkedVisit(context, input.url);
    const tab = await context.tabs.create();
    if (!address) return { tab_id: tab.id, title: '', url: 'about:blank', content: '' };
    tab.traffic.begin();
    return { tab_id: tab.id, ...(await visit(context, tab, address)) };
  },
});

export const closeTab = defineAction({
  summary: 'Close tab_id, or the active tab',
  input: { tab_id: tabId.optional() },
  returns: 'active_tab',
  effect: 'reads',
  async run({ tabs, tab }, { tab_id }) {
    await tabs.closeTab(tab_id ? tabs.get(tab_id) : tab);
    return { active_tab: (await tabs.active()).id };
  },
});

export const close = defineAction({
  summary: 'Close the browser; the next action starts it again',
  input: {},
  returns: 'message',
  effect: 'manages',
  run: async ({ session }) => ({ message: 'Browser closed', ...(await session.closeBrowser()) }),
});
