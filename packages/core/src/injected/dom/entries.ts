/** The fields that hold what a person entered during a take-over. Like a password, that is never shown. */
import { lettersOf } from '../../shared/fold.ts';
import { markStale } from './dependencies.ts';
import { isPassword } from './passwords.ts';
import { queryDeep } from './tree.ts';

/** What one field held, in a form that also finds it when the page has been drawn or loaded again. */
export interface Entry {
  origin: string;
  naming: string;
  letters: string;
}

export const TEXT_FIELDS =
  'textarea, [contenteditable], input:not([type=button], [type=submit], [type=checkbox], [type=radio], [type=file])';
/** A shorter text is a part of others by chance. */
const SHORTEST_PART = 3;

/** The fields that the person is filling in now. */
export const typedInto: Set<Element> = new Set();
let entries: Entry[] = [];

export const textIn = (field: Element): string => (field as HTMLInputElement).value ?? field.textContent;

export const namingOf = (field: Element): string =>
  ['name', 'aria-label', 'placeholder'].map((name) => field.getAttribute(name)).find(Boolean) ?? '';

/** What the fields with one character each read as together. */
const codeInBoxes = (): string =>
  queryDeep(document, TEXT_FIELDS)
    .map((field) => lettersOf(textIn(field)))
    .filter(({ length }) => length === 1)
    .join('');

function holdsEntry(element: Element): boolean {
  if (typedInto.has(element)) return true;
  if (entries.length === 0 || !element.matches(TEXT_FIELDS)) return false;
  const [naming, now] = [namingOf(element), lettersOf(textIn(element))];
  // Adding to it, or deleting from its end, does not give it away.
  const isPart = (part: string, whole: string): boolean =>
    part.length >= SHORTEST_PART && whole.includes(part);
  const code = now.length === 1 ? codeInBoxes() : undefined;
  return entries.some(
    ({ letters, ...entry }) =>
      letters === code ||
      (entry.naming === naming && (now === letters || isPart(now, letters) || isPart(letters, now))),
  );
}

/** Whether no result may show the field's value. */
export const isWithheld = (element: Element): boolean => isPassword(element) || holdsEntry(element);

/** The person has handed back. From now on a field is withheld for as long as it holds one of these. */
export function withhold(all: Entry[]): void {
  entries = all.filter((entry) => entry.origin === origin);
  typedInto.clear();
  if (entries.length > 0) queryDeep(document, TEXT_FIELDS).forEach(markStale);
}
