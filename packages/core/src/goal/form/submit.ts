import { answeredWith, type Outcome } from '../../engine/toolkit.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { type Failure, type Fields, TabwardenError, toFailure } from '../../shared/result.ts';
import { FORM_READING_MS } from '../../shared/time-limits.ts';
import { type Passage, passagesIn } from '../rank/sentences.ts';
import type { GoalContext } from '../runtime/context.ts';
import type { submission } from '../runtime/output.ts';
import { openPage, readTab } from '../runtime/pages.ts';
import { type Entry, planSubmission, type Value } from './match.ts';

interface Submission {
  url: string;
  fields: Record<string, Value | null>;
  submit?: string;
}

const MAX_QUOTED_BLOCKS = 300;

/** With these the press was not made, or its request was stopped. */
const NOT_SENT = [
  'insufficient_time',
  'not_actionable',
  'unknown_ref',
  'action_not_allowed',
  'rule_denied',
  'approval_denied',
  'read_only',
  'host_not_allowed',
  'private_address',
  'insecure_scheme',
];

function stepFor({ control: { ref, kind }, value }: Entry): Fields {
  if (kind === 'file') return { action: 'upload_file', ref, paths: [value].flat() };
  if (Array.isArray(value)) return { action: 'select', ref, values: value };
  return { action: 'fill', ref, text: String(value) };
}

/** What the page says now and did not before, then the rest. */
function outcomeOf(before: PageContent, after: PageContent): Passage[] {
  const known = new Set(before.blocks.map(({ text }) => text));
  const blocks = after.blocks.map(({ text, margin }, index) => ({
    index,
    old: known.has(text),
    margin: !!margin,
  }));
  const fresh = blocks.filter(({ old }) => !old);
  return (fresh.length > 0 ? fresh : blocks)
    .sort((a, b) => Number(a.margin) - Number(b.margin))
    .slice(0, MAX_QUOTED_BLOCKS)
    .flatMap(({ index }) => passagesIn(after, index));
}

/** `submit_form`. */
export async function submitForm(
  context: GoalContext,
  { url, fields, submit }: Submission,
): Promise<Outcome<typeof submission>> {
  // --deny-action does not bind these fixed steps, but a file of the caller's choice is no fixed step.
  const denied = context.settings.denyActions.filter((name) => name === 'upload_file');
  const call = (input: Fields): ReturnType<GoalContext['call']> =>
    context.call(input, { denied, withoutRefs: true, awaitsWrites: true });
  context.announce(`Opening ${url}`);
  const before = await openPage(context, url);
  const { controls } = await context.perform('listControls', {});
  const values = Object.entries(fields).filter((entry): entry is [string, Value] => entry[1] !== null);
  const { entries, button } = planSubmission(controls, values, submit);
  const openedAt = Date.now();
  for (const entry of entries) {
    context.announce(`Filling in ${entry.label}`);
    const result = await call(stepFor(entry));
    if (result.ok) continue;
    const message = `"${entry.label}" could not be filled in, so nothing was submitted. ${result.message}`;
    throw new TabwardenError(result.error, message);
  }

  context.announce('Submitting the form');
  const submittedAt = Date.now();
  // The caller has decided to submit, so "Are you sure?" is answered yes.
  await call({ action: 'handle_dialog', accept: true });
  const sent = await call(
    button
      ? { action: 'click', ref: button.ref }
      : { action: 'press_key', key: 'Enter', ref: entries.at(-1)?.control.ref },
  );
  const afterPress = (error: unknown): never => {
    if (error instanceof TabwardenError && error.code === 'timeout')
      error.message += ' The form may have been sent. Check on the site before you repeat it.';
    throw error;
  };
  const pageOf = (after: PageContent): Outcome<typeof submission> => ({
    finalUrl: after.url,
    title: after.title,
    findings: context.quote(outcomeOf(before, after)),
  });
  const failedWith = async (
    { error, message, http_status }: Failure,
    more: Outcome<typeof submission>,
  ): Promise<Outcome<typeof submission>> => {
    const after = await readTab(context).catch(() => undefined);
    return {
      ok: false,
      error,
      message,
      http_status: http_status as number | undefined,
      ...(after && pageOf(after.page)),
      ...more,
    };
  };
  if (!sent.ok) {
    const { failed_requests, opened_tabs: [opened] = [] } = sent;
    if (opened) await call({ action: 'tabs', tab_id: opened.id });
    if (sent.error === 'write_failed') return failedWith(sent, { failed_requests });
    if (sent.error !== 'form_invalid')
      throw new TabwardenError(
        sent.error,
        sent.message + (NOT_SENT.includes(sent.error) ? '' : ' The form may have been sent.'),
      );
    // A form that came back has new refs.
    const now = [...controls, ...(await context.perform('listControls', {})).controls];
    const invalid = sent.invalid?.map(({ ref, message }) => ({
      field: now.find((control) => control.ref === ref)?.name,
      message,
    }));
    return failedWith(sent, { invalid, failed_requests });
  }

  const typed = entries.filter(({ control }) => control.kind === 'text').map(({ value }) => String(value));
  const until = Math.min(
    Date.now() + context.settings.navigationTimeout * 1000,
    context.endsAt - FORM_READING_MS,
  );
  const [tab] = sent.opened_tabs ?? [];
  const { failed, failure, elsewhere } = await context
    .perform('followSending', {
      typed,
      openedAt,
      submittedAt,
      until,
      openedTab: !!tab,
    })
    .catch(afterPress);
  if (tab && elsewhere) await call({ action: 'tabs', tab_id: tab.id });
  const failed_requests = failed.length > 0 ? failed : sent.failed_requests;
  if (failure) return failedWith(failure, { failed_requests });
  const { page: after, status } = await readTab(context).catch(afterPress);
  if (status >= 400) return failedWith(toFailure(answeredWith(status)), { failed_requests });
  const changed = sent.changed || after.blocks.some(({ text }, at) => text !== before.blocks[at]?.text);
  return { ...pageOf(after), changed, failed_requests };
}
