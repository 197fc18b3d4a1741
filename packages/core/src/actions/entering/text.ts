/** Text for inputs, textareas, rich editors and terminals, sent as a person's input and read back. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import { type Keys, requireFrameFocus } from '../../browser/tab/keys.ts';
import type { Field } from '../../injected/input/inspection.ts';
import { TabwardenError } from '../../shared/result.ts';
import type { ActionContext } from '../action.ts';
import { type Entry, interrupted, type Note, rejected } from './entry.ts';

/** Longer text goes in at once, not key by key. */
const MAX_KEYED = 80;
/** The same for a terminal, which may take nothing but keys. */
const MAX_KEYED_THROUGH = 1000;

const PASSED_ON = 'The field passes its text on and keeps none, so it could not be read back.';
const PARTLY_READ = 'The editor draws only a part of its text, so only that part was read back.';

interface Sent {
  /** What the field should now hold. */
  expected: string;
  kept: string;
  keyed: boolean;
  /** Why not all of the text was seen to arrive. */
  shortfall: TabwardenError | undefined;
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

function canKey({ text, field, hasSecret }: Entry): boolean {
  if (field.kind === 'keys') return text.length <= MAX_KEYED_THROUGH && !hasSecret;
  return text.length <= MAX_KEYED && !/[\n\r\t]/.test(text) && field.kind !== 'code' && !hasSecret;
}

/** Returns how many of the characters arrived. */
async function typeKeys(keys: Keys, characters: string[]): Promise<number> {
  for (const [index, character] of characters.entries()) {
    const { typed, focused } = await (character === '\t' ? keys.press('Tab') : keys.type(character));
    if (!typed || !focused) return index + Number(typed);
  }
  return characters.length;
}

async function sendAtOnce(
  keys: Keys,
  { element: { frame }, field, hasSecret }: Entry,
  text: string,
): Promise<boolean> {
  if (field.kind !== 'text' && (await frame.call('pasteHere', field.called, text))) return true;
  if (!hasSecret) return (await keys.insert(text)).typed;
  await unlessGone(frame.call('insertHere', field.called, text));
  return true;
}

async function send(context: ActionContext, keys: Keys, entry: Entry, keyed: boolean): Promise<Sent> {
  const { element, field, replace } = entry;
  const { frame, target } = element;
  const { text, kept } = await context.retryUntilActionable(async () => {
    const prepared = await frame.call('prepareText', target, entry.text, replace, entry.hidden);
    await requireFrameFocus(element);
    return prepared;
  });
  const characters = [...text.replaceAll('\r\n', '\n')];
  if (field.kind === 'code' || field.part) {
    const { fate } = await keys.press(replace ? 'ControlOrMeta+a' : 'ControlOrMeta+End');
    if (fate !== 'arrived') throw interrupted(entry, 0, characters.length);
  }
  // An editor learns of a new selection from an event that comes with the next frame.
  if (field.kind === 'rich' || field.part) await frame.call('nextFrame');
  let typed = 0;
  if (text === '') typed = replace && (await keys.press('Backspace')).fate !== 'arrived' ? -1 : 0;
  else if (keyed) typed = await typeKeys(keys, characters);
  else if (await sendAtOnce(keys, entry, text)) typed = characters.length;
  const shortfall =
    typed < characters.length ? interrupted(entry, Math.max(typed, 0), characters.length) : undefined;
  return { expected: kept + text, kept, keyed, shortfall };
}

/** Of an editor that draws a part, the drawn lines must end with, or lie within, the text. */
function fitsPart(value: string, { text, field }: Entry): boolean {
  const [drawn, given] = [value, text].map((one) => comparable(one, field).replace(/\s+/g, '')) as [
    string,
    string,
  ];
  return (
    drawn.includes(given) || (drawn !== '' && (given.includes(drawn) || drawn.endsWith(given.slice(-200))))
  );
}

async function verify(
  context: ActionContext,
  entry: Entry,
  { expected, kept, keyed, shortfall }: Sent,
): Promise<Note> {
  const {
    field,
    element: { frame, target },
  } = entry;
  await context.settle({ frame: field.kind !== 'text' && field.kind !== 'formatted' });
  // A field whose page has moved on cannot be read, and the new page is reported instead.
  const now = await unlessGone(frame.call('readBack', target));
  if (now && comparable(now.value, field) === comparable(expected, field)) return undefined;
  if (shortfall) throw shortfall;
  if (!now) return undefined;
  if (field.kind === 'keys') return PASSED_ON;
  if ((now.part || field.part) && fitsPart(now.value, entry)) return PARTLY_READ;
  if (field.kind !== 'text' || entry.text === '') throw rejected(entry, now.value);
  const fate = await frame.call('fateOfText', expected, now.value, keyed);
  if (fate === 'echoed') return PASSED_ON;
  if (now.value !== '' || kept !== '' || !field.multiline) throw rejected(entry, now.value);
  // A terminal that shows its textarea, and draws on a canvas or waits for Enter, looks like this.
  if (entry.action === 'type' && fate === 'unknown') return PASSED_ON;
  throw new TabwardenError(
    'value_rejected',
    `The text reached ${field.called}, and the page then emptied the field. It may have acted on the text, so take a snapshot before trying again.${entry.action === 'fill' ? ' For a terminal, use type.' : ''}`,
  );
}

export async function typeText(context: ActionContext, keys: Keys, entry: Entry): Promise<Note> {
  const keyed = canKey(entry) && (!entry.hidden || entry.field.kind === 'keys');
  return verify(context, entry, await send(context, keys, entry, keyed));
}

/** A mask may take only keys. A field that has handed the text on must not get it a second time. */
async function needsKeys(
  { settle }: ActionContext,
  entry: Entry,
  { expected, shortfall }: Sent,
): Promise<boolean> {
  const { frame, target } = entry.element;
  if (shortfall || !canKey(entry)) return false;
  const now = await unlessGone(frame.call('readBack', target));
  if (!now || now.value === expected || (now.value === '' && entry.field.multiline)) return false;
  await settle();
  const later = await unlessGone(frame.call('readBack', target));
  return (
    later !== undefined &&
    later.value !== expected &&
    (await frame.call('fateOfText', expected, later.value, false)) !== 'echoed'
  );
}

export async function fillText(context: ActionContext, keys: Keys, entry: Entry): Promise<Note> {
  const { field, element } = entry;
  let sent = await send(context, keys, entry, false);
  if (field.kind === 'text' && !sent.shortfall) {
    // The first try has had its effect, so a second that cannot start leaves the verdict to the read-back.
    const again = (): Promise<Sent> =>
      send(context, keys, entry, true).catch((error) =>
        error instanceof TabwardenError && error.code === 'not_actionable' ? sent : Promise.reject(error),
      );
    if (await needsKeys(context, entry, sent)) sent = await again();
    // Suggestions often wait for a key.
    else if (field.suggests) await keys.press('End');
    // The page takes calls in order, so the read-back that follows will see what this has done.
    if (!field.suggests) element.frame.call('commit').catch(() => {});
  }
  return verify(context, entry, sent);
}

export async function setFormatted(context: ActionContext, entry: Entry): Promise<Note> {
  const { frame, target } = entry.element;
  const expected = await context.retryUntilActionable(() => frame.call('setFormatted', target, entry.text));
  return verify(context, entry, { expected, kept: '', keyed: false, shortfall: undefined });
}
