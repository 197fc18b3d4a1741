import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import { type Keys, withKeys } from '../browser/tab/keys.ts';
import type { FieldKind } from '../injected/input/field-kinds.ts';
import type { Field } from '../injected/input/inspection.ts';
import { clip } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
import { type ActionContext, defineAction } from './action.ts';
import { fillBoxes, spansBoxes } from './entering/boxes.ts';
import { writeDocument } from './entering/documents.ts';
import { type Entry, inOwnFormat, type Note, onLeaving } from './entering/entry.ts';
import { fillText, setFormatted, typeText } from './entering/text.ts';
import { ref, text } from './fields.ts';
import { ownId, ownText, siteText } from './output.ts';
import { calendar, confirmDate, mayOpenCalendar } from './widgets/calendar.ts';
import { list } from './widgets/list.ts';
import { Scope, type Widget } from './widgets/scope.ts';
import { segmentedDate } from './widgets/segmented-date.ts';
import { slider } from './widgets/slider.ts';
import { toggle } from './widgets/toggle.ts';

const KINDS: Widget[] = [toggle, slider, segmentedDate, calendar, list];

/** Nothing for a field that takes the text as it is, or none at all. */
const widgetFor = (field: Field, text: string): Widget | undefined =>
  KINDS.find((kind) => kind.takes(field, text));

const MAX_ECHO = 200;
const TAKE_TEXT: FieldKind[] = ['text', 'rich', 'code', 'keys', 'formatted'];

const note = ownText.optional();

async function prepare(
  context: ActionContext,
  action: Entry['action'],
  { ref, text: given }: { ref: string; text: string },
  replace: boolean,
): Promise<Entry> {
  const { tabs, secrets, receivers, element, signal } = context;
  await secrets.awaitFreshCodes(given, signal);
  const { frame, target } = element(ref);
  const field = await frame.call('inspectField', target);
  const expanded = secrets.expand(given, field.origin);
  const hasSecret = expanded !== given;
  const text = replace ? inOwnFormat(expanded, field) : expanded;
  if (field.password) secrets.notePassword(text);
  if (hasSecret && !TAKE_TEXT.includes(field.kind)) {
    throw new TabwardenError('not_actionable', `${field.called} is not a text field, so it takes no secret.`);
  }
  if (hasSecret || (field.password && text !== '')) await receivers.beforePassword(tabs, frame);
  return {
    action,
    element: { frame, target },
    field,
    text,
    hasSecret,
    hidden: field.password || hasSecret,
    replace,
  };
}

const echo = ({ field, hasSecret }: Entry, given: string): string =>
  field.password && !hasSecret ? '[hidden]' : clip(given, MAX_ECHO);

function requireText({ field, replace }: Entry): void {
  if (field.kind === 'keys' && replace) {
    throw new TabwardenError(
      'not_actionable',
      `${field.called} only passes keys on, so its text can be neither read whole nor replaced. Nothing was sent. Use type, without clear.`,
    );
  }
  if (TAKE_TEXT.includes(field.kind)) return;
  const instead: Partial<Record<FieldKind, string>> = {
    toggle: 'Use fill with true or false.',
    file: 'Use upload_file.',
  };
  throw new TabwardenError(
    'not_actionable',
    `${field.called} is not a text field. ${instead[field.kind] ?? 'Use click.'}`,
  );
}

async function enter(context: ActionContext, keys: Keys, entry: Entry): Promise<Note> {
  if (entry.field.kind === 'formatted') return setFormatted(context, entry);
  if (entry.field.hasDocument) return writeDocument(context, entry);
  if (spansBoxes(entry) && (await fillBoxes(context, keys, entry))) return undefined;
  return (entry.action === 'fill' ? fillText : typeText)(context, keys, entry);
}

async function pressEnter(context: ActionContext, keys: Keys, { element, field }: Entry): Promise<void> {
  const aimed = await unlessGone(element.frame.call('isAimed'));
  // The text alone took the page elsewhere.
  if (aimed === undefined) return;
  const fate = aimed ? (await keys.press('Enter')).fate : 'missed';
  await context.settle({ frame: true });
  if (fate === 'arrived') return;
  const outcome =
    fate === 'cut'
      ? 'as Enter went down, so it may not have been submitted'
      : 'before Enter, which was not pressed';
  throw new TabwardenError(
    'not_actionable',
    `The text was typed into ${field.called}, but the page moved the focus away ${outcome}. Do not type it again; take a snapshot.`,
  );
}

/** Sets a widget that holds a value but takes no plain text. False for any other field. */
async function setWidget(
  context: ActionContext,
  { element, field, text, hasSecret }: Entry,
): Promise<boolean> {
  const widget = hasSecret ? undefined : widgetFor(field, text);
  await widget?.set(new Scope(context, element), text, field);
  return widget !== undefined;
}

/** Call it before a text is typed. What it returns confirms a date in the calendar that the typing has opened. */
async function expectCalendar(
  context: ActionContext,
  { element, field, text, hidden }: Entry,
  given: string,
): Promise<() => Promise<string | undefined>> {
  if (hidden || !mayOpenCalendar(field, text)) return async () => undefined;
  const scope = new Scope(context, element);
  await scope.ask('noteShown');
  return () => confirmDate(scope, field, text, given);
}

export const fill = defineAction({
  summary: "Replace a field's text, or set a slider or a date; true or false for a checkbox, radio or switch",
  hint: 'also a slider or date; true or false for a checkbox',
  input: { ref, text },
  output: {
    filled: ownId,
    text: ownText,
    note,
    reformatted: siteText.optional().describe('what it becomes when the focus leaves'),
  },
  effect: 'interacts',
  async run(context, input) {
    const entry = await prepare(context, 'fill', input, true);
    const result = { filled: input.ref, text: echo(entry, input.text) };
    if (await setWidget(context, entry)) return result;
    requireText(entry);
    const confirm = await expectCalendar(context, entry, input.text);
    const note = await withKeys(context.tab, entry.element, (keys) => enter(context, keys, entry));
    const date = await confirm();
    if (date !== undefined) return { ...result, reformatted: date === input.text ? undefined : date };
    return { ...result, note, reformatted: note ? undefined : await onLeaving(context, entry) };
  },
});

export const type = defineAction({
  summary: "Type after a field's text, or with clear in its place; submit presses Enter",
  hint: 'append; submit presses Enter',
  input: { ref, text, clear: z.boolean().optional(), submit: z.boolean().optional() },
  output: { typed: ownText, ref: ownId, note },
  effect: 'interacts',
  async run(context, input) {
    const entry = await prepare(context, 'type', input, input.clear ?? false);
    const { multiline, kind } = entry.field;
    const endsInEnter = (!multiline || kind === 'keys') && entry.text.endsWith('\n');
    if (endsInEnter) entry.text = entry.text.replace(/\r?\n$/, '');
    const isSet = kind !== 'toggle' && (await setWidget(context, entry));
    if (!isSet) requireText(entry);
    const submits = input.submit || endsInEnter;
    const confirm = isSet || submits ? undefined : await expectCalendar(context, entry, input.text);
    const result = await withKeys(context.tab, entry.element, async (keys) => {
      const note = isSet ? undefined : await enter(context, keys, entry);
      if (submits) await pressEnter(context, keys, entry);
      return { typed: echo(entry, input.text), ref: input.ref, note };
    });
    await confirm?.();
    return result;
  },
});
