import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import { clickOn, requireFocus } from '../browser/tab/pointer.ts';
import type { Field } from '../injected/input/fields.ts';
import { clip } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';
import { type ActionContext, defineAction } from './action.ts';
import { choose } from './choosing.ts';
import { ref, text } from './fields.ts';
import { ownId, ownText } from './output.ts';

/** Longer text goes in at once, not key by key. */
const MAX_KEYED = 80;
const MAX_ECHO = 200;

interface Entry {
  element: Element;
  field: Field;
  /** With secrets filled in. */
  text: string;
  hasSecret: boolean;
  hidden: boolean;
  replace: boolean;
}

function rejected({ field, hidden }: Entry, value: string): TabwardenError {
  const holds = hidden ? `${value.length} characters that differ from it` : JSON.stringify(clip(value, 400));
  return new TabwardenError(
    'value_rejected',
    `${field.called} did not keep the text as given: it holds ${holds}. If that will do, go on; otherwise adjust the text.`,
  );
}

/** Editors keep paragraphs, not the blank lines and trailing spaces between them. */
function comparable(value: string, { kind }: Field): string {
  const lines = value.replace(/\r\n?/g, '\n');
  return kind === 'rich'
    ? lines
        .replace(/[\xA0\t]/g, ' ')
        .replace(/[\u200B\uFEFF]/g, '')
        .replace(/ *\n\s*/g, '\n')
        .trim()
    : lines;
}

async function heldBy({ tab }: ActionContext, { element: { frame, target }, field }: Entry): Promise<string> {
  if (field.kind === 'code' && (await frame.call('hasFocus', target))) {
    await tab.bounded(tab.page.keyboard.press('ControlOrMeta+a'));
    const whole = await frame.call('copy');
    await tab.bounded(tab.page.keyboard.press('ArrowRight'));
    // With nothing selected, an editor copies the current line and its line break.
    if (whole?.trim()) return whole;
  }
  return (await frame.call('readField', target)).value;
}

/** Sends the text, and returns what the field should now hold. */
async function send(context: ActionContext, entry: Entry, keyed: boolean): Promise<string> {
  const { tab, retryUntilActionable } = context;
  const { element, field, replace } = entry;
  const { frame, target } = element;
  const { keyboard } = tab.page;
  let { text, kept } = await retryUntilActionable(async () => {
    const prepared = await frame.call('prepareText', target, entry.text, replace, entry.hidden);
    if (frame.parent) await requireFocus(element);
    return prepared;
  });
  if (field.kind === 'code') {
    if (!replace) kept = await heldBy(context, entry);
    await tab.bounded(keyboard.press(replace ? 'ControlOrMeta+a' : 'ControlOrMeta+End'));
  }
  // An editor learns of a new selection from an event that comes with the next frame.
  if (field.kind === 'rich') await frame.call('nextFrame');
  const pasted = field.kind !== 'text' && text !== '' && !keyed && (await frame.call('paste', text));
  if (text === '' && replace) await tab.bounded(keyboard.press('Backspace'));
  else if (keyed) await typeKeys(context, element, text);
  else if (!pasted && entry.hasSecret) await frame.call('insertHere', target, text);
  else if (!pasted && text) await tab.bounded(keyboard.insertText(text));
  return kept + text;
}

/** Stops if the page takes the focus away, so that no key reaches another element. */
async function typeKeys({ tab }: ActionContext, { frame, target }: Element, text: string): Promise<void> {
  for (const character of text) {
    if (!(await frame.call('hasFocus', target))) return;
    await tab.bounded(tab.page.keyboard.type(character));
  }
}

const canKey = ({ text, field, hasSecret }: Entry): boolean =>
  text.length <= MAX_KEYED && !/[\n\r\t]/.test(text) && field.kind !== 'code' && !hasSecret;

async function verify(context: ActionContext, entry: Entry, expected: string): Promise<void> {
  await context.settle({ frame: entry.field.kind !== 'text' && entry.field.kind !== 'formatted' });
  // A field whose page has moved on cannot be read, and the new page is reported instead.
  const value = await unlessGone(heldBy(context, entry));
  if (value !== undefined && comparable(value, entry.field) !== comparable(expected, entry.field))
    throw rejected(entry, value);
}

async function prepare(
  { session, element }: ActionContext,
  ref: string,
  given: string,
  replace: boolean,
): Promise<Entry> {
  const { frame, target } = element(ref);
  const field = await frame.call('inspectField', target);
  const text = session.secrets.expand(given, field.origin);
  if (field.password) session.secrets.notePassword(text);
  if (text !== given && !['text', 'rich', 'code', 'formatted'].includes(field.kind)) {
    throw new TabwardenError('not_actionable', `${field.called} is not a text field, so it takes no secret.`);
  }
  const hasSecret = text !== given;
  return { element: { frame, target }, field, text, hasSecret, hidden: field.password || hasSecret, replace };
}

const echo = ({ field, text }: Entry, given: string): string =>
  field.password && text === given ? '[hidden]' : clip(given, MAX_ECHO);

async function toggle(context: ActionContext, { element, field, text }: Entry): Promise<void> {
  const { frame, target } = element;
  const wanted = /^(true|yes|on|1|checked)$/i.test(text.trim());
  if (!wanted && !/^(false|no|off|0|unchecked)$/i.test(text.trim())) {
    throw new TabwardenError('invalid_input', `text must be true or false for ${field.called}.`);
  }
  if ((await frame.call('readField', target)).checked === wanted) return;
  await context.retryUntilActionable(() => clickOn(context.tab, element));
  await context.settle();
  const now = await unlessGone(frame.call('inspectHeldToggle', target));
  if (!now || now.checked === wanted) return;
  const next = now.toggle === 'radio' && !wanted ? ' Choose another radio of its group instead.' : '';
  throw new TabwardenError(
    'value_rejected',
    `${field.called} is still ${now.checked ? 'checked' : 'unchecked'}.${next}`,
  );
}

function notAField({ field }: Entry): TabwardenError {
  const instead: Partial<Record<Field['kind'], string>> = {
    toggle: 'Use fill with true or false.',
    choice: 'Use select.',
    file: 'Use upload_file.',
    slider: 'Use press_key with its ref and the arrow keys.',
  };
  return new TabwardenError(
    'not_actionable',
    `${field.called} is not a text field. ${instead[field.kind] ?? 'Use click.'}`,
  );
}

async function setFormatted(context: ActionContext, entry: Entry): Promise<void> {
  const { frame, target } = entry.element;
  await verify(
    context,
    entry,
    await context.retryUntilActionable(() => frame.call('setFormatted', target, entry.text)),
  );
}

const takesKeys = ({ field }: Entry): boolean =>
  field.kind === 'text' || field.kind === 'rich' || field.kind === 'code';

async function replaceText(context: ActionContext, entry: Entry): Promise<void> {
  const { frame, target } = entry.element;
  let expected = await send(context, entry, false);
  if (entry.field.kind === 'text') {
    const { value } = (await unlessGone(frame.call('readField', target))) ?? { value: expected };
    // A mask may take only keys; and suggestions often wait for one.
    if (value !== expected && canKey(entry)) expected = await send(context, entry, true);
    else if (entry.field.suggests) await context.tab.bounded(context.tab.page.keyboard.press('End'));
    if (!entry.field.suggests) await unlessGone(frame.call('commit', target));
  }
  await verify(context, entry, expected);
}

export const fill = defineAction({
  summary: "Replace a field's text; true or false for a checkbox, radio or switch",
  input: { ref, text },
  output: { filled: ownId, text: ownText },
  effect: 'interacts',
  async run(context, input) {
    const entry = await prepare(context, input.ref, input.text, true);
    const { kind } = entry.field;
    if (takesKeys(entry)) await replaceText(context, entry);
    else if (kind === 'formatted') await setFormatted(context, entry);
    else if (kind === 'toggle') await toggle(context, entry);
    else if (kind === 'choice') await choose(context, entry.element, [entry.text]);
    else throw notAField(entry);
    return { filled: input.ref, text: echo(entry, input.text) };
  },
});

export const type = defineAction({
  summary: "Type after a field's text, or with clear in its place; submit presses Enter",
  input: { ref, text, clear: z.boolean().optional(), submit: z.boolean().optional() },
  output: { typed: ownText, ref: ownId },
  effect: 'interacts',
  async run(context, input) {
    const { tab } = context;
    const entry = await prepare(context, input.ref, input.text, input.clear ?? false);
    const endsInEnter = !entry.field.multiline && entry.text.endsWith('\n');
    if (endsInEnter) entry.text = entry.text.replace(/\r?\n$/, '');
    if (entry.field.kind === 'formatted') await setFormatted(context, entry);
    else if (takesKeys(entry))
      await verify(context, entry, await send(context, entry, canKey(entry) && !entry.hidden));
    else throw notAField(entry);
    if ((input.submit || endsInEnter) && !entry.element.frame.gone) {
      await requireFocus(entry.element);
      await tab.bounded(tab.page.keyboard.press('Enter'));
      await context.settle({ frame: true });
    }
    return { typed: echo(entry, input.text), ref: input.ref };
  },
});
