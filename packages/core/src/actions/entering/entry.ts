import type { Element } from '../../browser/tab/pointer.ts';
import type { Field } from '../../injected/input/inspection.ts';
import { clip } from '../../shared/marks.ts';
import { TabwardenError } from '../../shared/result.ts';

/** One text on its way into one field. */
export interface Entry {
  action: 'fill' | 'type';
  element: Element;
  field: Field;
  /** With secrets filled in. */
  text: string;
  hasSecret: boolean;
  hidden: boolean;
  replace: boolean;
}

/** What could not be checked about text that went in, for the result to say. */
export type Note = string | undefined;

export function rejected({ field, hidden }: Pick<Entry, 'field' | 'hidden'>, value: string): TabwardenError {
  const holds = hidden ? `${value.length} characters that differ from it` : JSON.stringify(clip(value, 400));
  return new TabwardenError(
    'value_rejected',
    `${field.called} did not keep the text as given: it holds ${holds}. If that will do, go on; otherwise adjust the text.`,
  );
}

export function interrupted({ field }: Pick<Entry, 'field'>, typed: number, total: number): TabwardenError {
  const part =
    typed === 0 ? 'nothing was typed' : `only the first ${typed} of ${total} characters were typed`;
  return new TabwardenError(
    'not_actionable',
    `The page moved the focus away from ${field.called}, so ${part}. No key went elsewhere. Take a snapshot.`,
  );
}
