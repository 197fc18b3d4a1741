import * as z from 'zod';
import { checkedVisit } from '../session/visits.ts';
import { defineAction } from './action.ts';
import { showPage } from './documents.ts';
import { tabId, url } from './fields.ts';
import { navigateTo } from './navigation.ts';
import { arrival, content, ownId, ownText, page, siteText } from './output.ts';

export const listTabs = defineAction({
  summary: 'List the tabs, or switch to tab_id',
  hint: 'list or switch',
  input: { tab_id: tabId.optional() },
  output: {
    tabs: z.array(z.object({ id: ownId, ...page, active: z.boolean() })).optional(),
    active_tab: ownId.optional(),
    title: siteText.optional(),
    url: siteText.optional(),
    content: content.optional().describe('the snapshot of tab_id'),
  },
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
  output: { tab_id: ownId, ...arrival },
  effect: 'navigates',
  opensTab: true,
  async run(context, input) {
    const address = input.url && checkedVisit(context.policy, input.url);
    const tab = await context.tabs.create();
    if (!address) return { tab_id: tab.id, title: '', url: 'about:blank', content: '' };
    tab.traffic.begin();
    return { tab_id: tab.id, ...(await navigateTo(context, tab, address)) };
  },
});

export const closeTab = defineAction({
  summary: 'Close tab_id, or the active tab',
  input: { tab_id: tabId.optional() },
  output: { active_tab: ownId },
  effect: 'reads',
  async run({ tabs, tab }, { tab_id }) {
    await tabs.closeTab(tab_id ? tabs.get(tab_id) : tab);
    return { active_tab: (await tabs.active()).id };
  },
});

export const close = defineAction({
  summary: 'Close the browser; the next action starts it again',
  hint: 'the browser',
  input: {},
  output: { message: ownText },
  effect: 'manages',
  run: async ({ closeBrowser }) => ({ message: 'Browser closed', ...(await closeBrowser()) }),
});
