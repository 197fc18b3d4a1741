import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import { fold } from '../shared/fold.ts';
import { TabwardenError } from '../shared/result.ts';
import { POLL_MS } from '../shared/time-limits.ts';
import { sleep } from '../shared/waiting.ts';
import { wholePage } from '../snapshot/snapshot.ts';
import { plain } from '../snapshot/text.ts';
import { type ActionContext, defineAction } from './action.ts';
import { LIMITS, text, words } from './fields.ts';
import { untilApproved } from './operator.ts';
import { ownId, ownText, siteText } from './output.ts';

const seconds = z.number().min(0).max(LIMITS.seconds);
/** Nobody means a timeout of 500 seconds; that is milliseconds, as other tools count. */
const timeout = z
  .number()
  .transform((given) => (given >= 500 ? given / 1000 : given))
  .pipe(seconds);

/** Nothing while the page is between documents. */
async function pageText({ tab, secrets }: ActionContext): Promise<string | undefined> {
  if (tab.navigation.pending) return undefined;
  const page = await unlessGone(wholePage(tab));
  return page && fold(secrets.redact(plain(page.text)));
}

export const waitFor = defineAction({
  summary: 'Wait for time seconds, for text to show, for text_gone to go, or for an approval',
  hint: 'seconds',
  input: {
    time: seconds.optional(),
    text: words.optional(),
    text_gone: words.optional(),
    timeout: timeout.optional(),
    approval: words.optional(),
  },
  output: {
    waited_seconds: z.number(),
    text_found: ownText.optional(),
    text_gone: ownText.optional(),
    approved: ownId.optional(),
    http_status: z.number().optional().describe('of the approved request'),
  },
  effect: 'interacts',
  passive: true,
  check: (input) =>
    input.time === undefined &&
    !input.text &&
    !input.text_gone &&
    !input.approval &&
    'time, text or text_gone is required, or else approval.',
  approval: (context, { approval, time, timeout }) =>
    approval
      ? untilApproved(context, approval, timeout || time || context.settings.navigationTimeout)
      : undefined,
  async run(context, { time = 0, text, text_gone, timeout, approval }) {
    const { signal, settings, supervisor } = context;
    const asked = approval ? supervisor.approval(approval) : undefined;
    const lost = asked?.unanswered();
    if (lost) throw lost;
    const status = asked?.answer?.status;
    const approved = approval ? { approved: approval, ...(status && { http_status: status }) } : {};
    if (approval && !text && !text_gone) return approved;
    if (!text && !text_gone) {
      await sleep(time * 1000, signal);
      return { waited_seconds: time };
    }
    const limit = timeout || time || settings.navigationTimeout;
    const started = Date.now();
    for (;;) {
      const asked = Date.now();
      const page = await pageText(context);
      const waited = (Date.now() - started) / 1000;
      const missing = text && !page?.includes(fold(text));
      const lingers = text_gone && (page?.includes(fold(text_gone)) ?? true);
      if (!missing && !lingers) {
        return {
          ...approved,
          waited_seconds: Math.round(waited * 10) / 10,
          ...(text && { text_found: text }),
          ...(text_gone && { text_gone }),
        };
      }
      if (waited >= limit) {
        const what = missing ? `"${text}" did not appear` : `"${text_gone}" did not go`;
        throw new TabwardenError(
          'timeout',
          `${what} within ${limit} s. Take a snapshot to see what the page shows.`,
        );
      }
      // Reading a large page again at once would starve it.
      await sleep(Math.max(POLL_MS, Date.now() - asked), signal);
    }
  },
});

export const handleDialog = defineAction({
  summary: 'Set the answer to the next dialog, or the next count, before it opens; others are dismissed',
  hint: 'before it opens',
  input: {
    accept: z.boolean().default(true),
    prompt_text: text.optional(),
    count: z.int().min(1).max(100).optional(),
  },
  output: { handler_set: z.boolean(), recent_dialogs: z.array(z.object({ type: ownId, message: siteText })) },
  effect: 'reads',
  async run({ tabs: { notices }, secrets }, { accept, prompt_text, count = 1 }) {
    // Which frame opens the dialog cannot be known, so no secret is meant for it.
    notices.armed = { accept, count, promptText: prompt_text && secrets.expand(prompt_text, 'a dialog') };
    return { handler_set: true, recent_dialogs: [...notices.recentDialogs] };
  },
});
