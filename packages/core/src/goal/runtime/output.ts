/** The schemas of the goal tools' results. */
import * as z from 'zod';
import * as output from '../../engine/toolkit.ts';
import { MAX_URL } from '../../shared/page-content.ts';

const short = output.siteTextUpTo(MAX_URL);
const refused = output.blocked(output.siteTextUpTo(120));

/** What every goal may report, also when it fails. */
export const everyGoal = {
  ok: z.boolean(),
  error: output.ownId,
  message: output.siteTextUpTo(1000),
  finalUrl: output.siteTextUpTo(2000),
  title: short,
  http_status: z.number(),
  dialogs: output.dialogs(output.siteText),
  blocked: refused,
  blocked_not_listed: z.number(),
  logins_withheld: output.report.logins_withheld,
  incomplete: output.report.incomplete,
};

/** Of `browse_for` and `act_for`. */
export const answer = {
  ...everyGoal,
  status: z.enum(['found', 'partial', 'not_found']),
  findings: output.findings,
  note: output.siteTextUpTo(600),
  pages: z.number(),
  fetches: z.number(),
  links: z.array(z.object({ url: short, text: output.siteTextUpTo(80) })),
  skipped: refused,
  steps: z.array(z.object({ action: short, target: short.optional(), error: output.ownId.optional() })),
  steps_not_listed: z.number(),
};

export const picture = { ...everyGoal, part: z.number(), parts: z.number(), image: output.encodedPicture };

export const submission = {
  ...everyGoal,
  findings: output.findings,
  changed: z.boolean(),
  failed_requests: z.array(output.request.extend({ url: short })),
  fields: z.array(output.siteText),
  invalid: z.array(z.object({ field: output.siteText.optional(), message: output.siteText })),
};
