/** Text for a code editor, written through its API. Keys would set off its indenting and closing of brackets. */
import { unlessGone } from '../../browser/cdp/frame.ts';
import { printable } from '../../shared/marks.ts';
import { groupBy } from '../../shared/objects.ts';
import { TabwardenError } from '../../shared/result.ts';
import { notate } from '../../snapshot/notation.ts';
import type { ActionContext } from '../action.ts';
import { type Entry, rejected } from './entry.ts';

/**
 * `read` cannot show every line as it is: it drops control characters, escapes what looks like a ref and redacts
 * secrets. A line that comes back as it was shown is the caller's way to leave it alone.
 */
function withOriginals(text: string, old: string, redact: (text: string) => string): string {
  const shown = (part: string): string => notate(redact(printable(part)));
  if (shown(old) === old) return text;
  const originals = groupBy(old.split('\n'), shown);
  return text
    .split('\n')
    .map((line) => originals.get(line)?.shift() ?? line)
    .join('\n');
}

export async function writeDocument(context: ActionContext, entry: Entry): Promise<undefined> {
  const { element, field, replace } = entry;
  const { frame, target } = element;
  const { redact } = context.secrets;
  const old = await context.retryUntilActionable(() => frame.call('readDocument', target));
  const given = entry.text.replace(/\r\n?/g, '\n');
  const text = replace ? withOriginals(given, old, redact) : old + given;
  const markers = (part: string): number => part.split('[redacted:').length;
  if (replace && redact(old) !== old && markers(text) > markers(old)) {
    throw new TabwardenError(
      'not_actionable',
      `${field.called} holds a secret, and the text would put "[redacted:…]" in its place. Nothing was changed. Leave that line as it was read, or write {{secret:NAME}}.`,
    );
  }
  await unlessGone(frame.call('writeDocument', target, text));
  await context.settle({ frame: true });
  const now = await unlessGone(frame.call('readBack', target));
  if (now && now.value !== text) throw rejected(entry, now.value);
  return undefined;
}
