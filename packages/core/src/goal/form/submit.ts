import * as z from 'zod';
import { defineAction, type Outcome } from '../../actions/action.ts';
import type { Frame } from '../../browser/cdp/frame.ts';
import type { FormControl } from '../../injected/goal/forms.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { type Fields, TabwardenError } from '../../shared/result.ts';
import { type Passage, passagesIn } from '../rank/passages.ts';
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

const listControls = defineAction({
  summary: 'List the fields and buttons of the page and its frames',
  input: {},
  output: { controls: z.custom<FormControl[]>() },
  effect: 'reads',
  async run({ tab, session }) {
    const inFrame = async (frame: Frame): Promise<FormControl[]> =>
      (await frame.call('formControls')).map((control) => ({
        ...control,
        ref: session.refs.show(control.ref),
        form: `${frame.number}.${control.form}`,
      }));
    const all = await Promise.all(
      tab.frames().map((frame) => (frame.parent ? inFrame(frame).catch(() => []) : inFrame(frame))),
    );
    return { controls: all.flat() };
  },
});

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
  const denied = context.session.settings.denyActions.filter((name) => name === 'upload_file');
  const call = (input: Fields): ReturnType<GoalContext['call']> =>
    context.call(input, { denied, withoutRefs: true });
  context.announce(`Opening ${url}`);
  const before = await openPage(context, url);
  const { controls } = await context.run(listControls, {});
  const values = Object.entries(fields).filter((entry): entry is [string, Value] => entry[1] !== null);
  const { entries, button } = planSubmission(controls, values, submit);
  for (const entry of entries) {
    context.announce(`Filling in ${entry.label}`);
    const result = await call(stepFor(entry));
    if (result.ok) continue;
    const message = `"${entry.label}" could not be filled in, so nothing was submitted. ${result.message}`;
    throw new TabwardenError(result.error, message);
  }

  context.announce('Submitting the form');
  // The caller has decided to submit, so "Are you sure?" is answered yes.
  await call({ action: 'handle_dialog', accept: true });
  const sent = await call(
    button
      ? { action: 'click', ref: button.ref }
      : { action: 'press_key', key: 'Enter', ref: entries.at(-1)?.control.ref },
  );
  if (!sent.ok) {
    const unsure = ['not_actionable', 'unknown_ref', 'action_not_allowed'].includes(sent.error)
      ? ''
      : ' The form may have been sent.';
    throw new TabwardenError(sent.error, sent.message + unsure);
  }
  const held = sent.invalid ?? [];
  if (held.length > 0) {
    const invalid = held.map(({ ref, message }) => ({
      field: controls.find((control) => control.ref === ref)?.name,
      message,
    }));
    const message =
      'The form was not sent, because the page found fields invalid. Correct those in `invalid`.';
    throw new TabwardenError('value_rejected', message, { invalid });
  }

  const { page: after, status } = await readTab(context);
  const page = { finalUrl: after.url, title: after.title };
  const passages = outcomeOf(before, after);
  const findings = context.quote(passages);
  if (status >= 400) {
    const message = `The form was sent, and the server answered ${status}. The findings hold its page.`;
    return { ok: false, error: 'navigation_failed', message, http_status: status, ...page, findings };
  }
  return { ...page, changed: sent.changed, failed_requests: sent.failed_requests, findings };
}
