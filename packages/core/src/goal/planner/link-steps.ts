import type { SessionCallOptions } from '../../engine/session.ts';
import type { PageContent } from '../../shared/page-content.ts';
import type { Fields, Result } from '../../shared/result.ts';
import { linksTo } from '../rank/links.ts';
import type { GoalContext } from '../runtime/context.ts';
import { isForStrangers, type LinkOpener, MAX_CROSSINGS } from '../runtime/link-opener.ts';
import { isLoginForm, readTab } from '../runtime/pages.ts';

/** These press nothing, so what a page asks for meanwhile is its own choice. */
const LOOKS = ['snapshot', 'read', 'find', 'scroll', 'wait_for'];

/** Takes each step of a model in the session where it belongs, so that the model sees one browser. */
export class LinkSteps {
  /** The steps that changed the session, which neither tab has in its history. */
  private readonly crossings: { from: string; to: string }[] = [];

  constructor(
    private readonly context: GoalContext,
    private readonly links: LinkOpener,
  ) {}

  /** `page` is what the tab shows. */
  async take(input: Fields, page: PageContent, options: SessionCallOptions): Promise<Result> {
    const { context, links, crossings } = this;
    if (LOOKS.includes(String(input.action))) return context.call(input, options);
    const { session } = context;
    const back =
      input.action === 'go_back' && crossings.at(-1)?.to === page.url ? crossings.pop() : undefined;
    let step: Fields = back ? { action: 'navigate', url: back.from } : input;
    let asked: string | undefined;
    let result: Result;
    for (let turns = 0; ; turns++) {
      const goes = step.action === 'navigate' || step.action === 'new_tab';
      const target = goes && typeof step.url === 'string' ? session.policy.checkUrl(step.url) : undefined;
      if (target?.allowed) {
        asked = target.url;
        links.turnTo(asked);
      }
      links.bar();
      result = await context.call(step, options);
      const shown = context.session.url;
      // A script's router changes the address without a visit, and then asks for the page's data.
      const url =
        links.detour((one) => linksTo(page, one)) ??
        (shown !== page.url && links.detour(() => true) && shown);
      if (!url || turns === MAX_CROSSINGS) break;
      step = { action: 'navigate', url };
    }
    const arrival = await readTab(context).catch(() => undefined);
    const url = arrival?.page.url ?? '';
    if (context.session !== session && !back) crossings.push({ from: page.url, to: url });
    const isWall =
      isForStrangers(result.http_status ?? arrival?.status) || (arrival && isLoginForm(arrival.page));
    const link = asked ?? page.links.find((one) => one.url === url)?.url ?? url;
    if (isWall && (asked || url !== page.url)) links.noteWall(link);
    return result;
  }
}
