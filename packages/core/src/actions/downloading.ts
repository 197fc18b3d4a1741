import { unlessGone } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import { clickOn } from '../browser/tab/pointer.ts';
import { checkedVisit } from '../session/visits.ts';
import { type ActionContext, defineAction } from './action.ts';
import { saveFrom } from './documents.ts';
import { ref, url } from './fields.ts';
import { downloads } from './output.ts';

/** Clicks for a file. One that the page opens in a window is saved, and the window closed. */
async function clickForFile(context: ActionContext, element: Element): Promise<void> {
  const { tab, tabs, policy, signal } = context;
  const [before, { started }] = [tabs.all(), tabs.downloads];
  await context.retryUntilActionable(() => clickOn(tab, element));
  await context.settle();
  const opened = tabs.all().find((other) => !before.includes(other));
  if (!opened || tabs.downloads.started > started) return;
  await opened.committed();
  const { isFile, url: address = '' } = (await unlessGone(opened.main.call('about'))) ?? {};
  if (!isFile) return;
  const posted = tabs.guarded.posted.at(opened.main.id, address);
  if (posted) await tabs.downloads.savePosted(posted);
  else if (address.startsWith('blob:')) await element.frame.call('saveOwnAddress', address);
  else await tab.navigate(checkedVisit(policy, address), signal);
  await tabs.closeTab(opened);
}

export const download = defineAction({
  summary: 'Save the file behind ref or url',
  input: { ref: ref.optional(), url: url.optional() },
  output: { downloads },
  effect: 'interacts',
  check: (input) => !input.ref === !input.url && 'ref or url is required, and only one of them.',
  async run(context, input) {
    const { tab } = context;
    const element = input.ref ? context.element(input.ref) : undefined;
    const address = element ? await element.frame.call('fileAddress', element.target) : input.url;
    const ownData = element !== undefined && address !== undefined && /^(blob|data):/.test(address);
    const checked = address && !ownData && checkedVisit(context.policy, address);
    await saveFrom(context, tab, async () => {
      if (checked) await tab.navigate(checked, context.signal);
      else if (ownData) await element.frame.call('saveOwnAddress', address);
      else await clickForFile(context, element as Element);
    });
    return {};
  },
});
