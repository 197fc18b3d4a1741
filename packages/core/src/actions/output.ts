/**
 * The schemas of results. A field's schema says how it leaves. Unless it says otherwise, and for a field that
 * has none, its text is taken to be a page's: it is redacted, and marks the result as untrusted.
 */
import * as z from 'zod';
import type { Text } from '../snapshot/text.ts';

export interface Handling {
  /** No site chooses its words. Numbers, booleans and enums need not say so. */
  trusted?: true;
  /** It is needed exactly, even if a typed password happens to be a part of it. */
  exact?: true;
  /** It may name elements by their marks, which become refs. */
  refs?: true;
  /** It is cut to this many characters. */
  longest?: number;
  /** It is encoded bytes, with a limit of its own. */
  picture?: true;
}

export const handlings = z.registry<Handling>();

const textWith = (handling: Handling): z.ZodString => z.string().register(handlings, handling);

/** Text that a site may have chosen. */
export const siteText = z.string();
export const siteTextUpTo = (longest: number): z.ZodString => textWith({ longest });
export const siteTextWithRefs = textWith({ refs: true });
/** Our own words, or the caller's. */
export const ownText = textWith({ trusted: true });
/** A ref, a tab's id, or a path that the caller named. */
export const ownId = textWith({ trusted: true, exact: true });
/** The path of a file that a site named. */
export const sitePath = textWith({ exact: true });
export const encodedPicture = textWith({ picture: true });
export const images = z
  .array(z.object({ data: z.string(), mimeType: z.string() }))
  .register(handlings, { picture: true });

/** The long text of a result. It is fenced, and what does not fit waits behind a cursor. */
export const content = z.custom<string | Text>();

/** Makes the fenced quotations of a goal, in at most `room` characters with their sources. */
export const findings = z.custom<(room: number) => { sources: string[]; findings: string }>();

export const page = { title: siteText, url: siteText };

/** What arriving at a page gives. */
export const arrival = {
  ...page,
  status: z.number(),
  content: content.describe('the first part of the snapshot'),
};

export const blocked = (
  url: z.ZodString,
): z.ZodArray<z.ZodObject<{ url: z.ZodString; error: z.ZodString; approval: z.ZodOptional<z.ZodString> }>> =>
  z.array(z.object({ url, error: ownId, approval: ownId.optional() }));

export const dialogs = (
  message: z.ZodString,
): z.ZodArray<z.ZodObject<{ type: z.ZodString; message: z.ZodString; accepted: z.ZodBoolean }>> =>
  z.array(z.object({ type: ownId, message, accepted: z.boolean() }));

export const downloads = z.array(z.object({ path: sitePath, bytes: z.number() }));

export const request = z.object({
  method: siteText,
  url: siteText,
  status: z.number().nullable(),
  error: siteText.optional(),
  mocked: z.boolean().optional(),
});

const notListed = z.number().describe('How many there were beyond the 20 that are listed');

/** What any action may report beside its own fields. */
export const report = {
  changed: z
    .boolean()
    .describe(
      'Whether the page shows an effect of the action. If it only sent a request that writes, the text says so. A new title comes as `title`',
    ),
  invalid: z
    .array(z.object({ ref: siteTextWithRefs, message: siteText }))
    .describe('With `form_invalid`, the fields that the page objects to'),
  failed_requests: z
    .array(request)
    .describe(
      'A write failed, whenever it began, or a read that an action started. Some of these [fail the action](actions.md#failed-writes)',
    ),
  failed_requests_not_listed: z.number().describe('How many there were beyond the 100 that are listed'),
  pending_requests: z
    .array(request.pick({ method: true, url: true }))
    .describe('Writes that have no answer yet. Do not repeat them; a later result tells if one fails'),
  mocked_requests: z
    .array(request.pick({ method: true, url: true, status: true }))
    .describe('A [mock](coding-agents.md#debug-your-own-application) answered these, and they were not sent'),
  page_errors: z
    .array(z.object({ message: siteTextUpTo(300), at: siteTextUpTo(200).optional() }))
    .describe(
      "[Uncaught errors](coding-agents.md#debug-your-own-application) of the page's own code since the last result",
    ),
  page_errors_not_listed: z.number().describe('How many there were beyond the 5 that are listed'),
  file_chooser: z.boolean().describe('The click opened one; `upload_file` without `ref` fills it'),
  copied: siteTextUpTo(1000).describe("The page put this on the session's clipboard. Control+v pastes it"),
  loading: z.boolean().describe('The page had not settled. What arrives later comes with the next result'),
  incomplete: siteText.describe(
    'The page or one of its frames is [only a part](errors.md#a-page-that-is-cut-off)',
  ),
  http_status: z.number().describe('The status of an error response that had no page'),
  dialogs: dialogs(siteText).describe(
    'Dismissed, unless `handle_dialog` armed the next ones. An alert uses up no answer. An unload warning is always accepted',
  ),
  opened_tabs: z.array(z.object({ id: ownId, ...page })).describe('A new tab does not become the active one'),
  closed_tabs: z
    .array(ownId)
    .describe('When the active tab closes, the one that was active before it takes over'),
  downloads: downloads.describe(
    'Saved in the output folder. A name that is taken gets a number, for screenshots and PDFs too',
  ),
  failed_downloads: z
    .array(z.object({ url: siteText, message: siteText }))
    .describe('Nothing was saved of these'),
  blocked: blocked(siteText).describe(
    'The policy refused these, or [holds](oversight.md#approval) them. If it refused the page that the action led to, or a rule stopped its request, the action fails with that code',
  ),
  approval: ownId.describe('With `approval_pending`, what to give `wait_for`'),
  dialogs_not_listed: notListed,
  closed_tabs_not_listed: notListed,
  downloads_not_listed: notListed,
  failed_downloads_not_listed: notListed,
  blocked_not_listed: notListed,
  recording: z
    .array(ownText)
    .describe('Under `--record`, an element has no name that tells it from the others in a [flow](flows.md)'),
  profile_in_use: ownText.describe(
    'Another process has the profile, so new [logins](logins.md) are not saved',
  ),
  logins_withheld: siteText.describe(
    'A site was not given its [saved data](logins.md#an-older-profile), and why',
  ),
  logins_not_saved: siteText.describe('What a profile could not keep, and why'),
};

/** The fields of a schema, each of which a result may lack. */
export type Some<Shape extends z.ZodRawShape> = { [Key in keyof Shape]?: z.output<Shape[Key]> | undefined };
