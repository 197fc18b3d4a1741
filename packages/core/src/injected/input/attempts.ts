/** Sees a try to submit a form, and notes how its fields stood and what the page then did to them. */

import { controlRole } from '../aria/roles.ts';
import { hear } from '../dom/events.ts';
import { SIGNAL } from '../dom/signals.ts';
import { closest, focusedElement, isRendered, queryDeep } from '../dom/tree.ts';

export interface Attempt {
  /** The press, or the submission if there was none. */
  event: Event;
  pressed: Element;
  scope: Element | Document;
  /** How each field stood before. */
  fields: Map<Element, { value: string; shown: boolean; marked: boolean }>;
  /** The field that the press took the focus from. The page may be judging it for that reason alone. */
  left: Element | null;
  submitted: boolean;
  marked: Map<Element, 'marked' | 'left'>;
  checked: Set<Element>;
  /** It belongs to an earlier step. */
  old: boolean;
}

export const FIELDS =
  'input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea, [contenteditable], [aria-invalid], [role=textbox], [role=combobox], [role=checkbox], [role=radio], [role=spinbutton]';
export const MARKED =
  '[aria-invalid]:not([aria-invalid=""], [aria-invalid=false i], [aria-invalid=grammar], [aria-invalid=spelling])';
const MAX_FIELDS = 1000;

let attempt: Attempt | undefined;
let focusedBefore: Element | null = null;
let inPageTimer = false;
const observer = new MutationObserver(noteMarks);

export const isToggle = (field: Element): boolean => field.matches('[type=checkbox], [type=radio]');
export const formOf = (element: Element): HTMLFormElement | undefined =>
  (element as HTMLInputElement).form ??
  (closest(element, (at) => at.localName === 'form') as HTMLFormElement | undefined);

export function contentOf(field: Element): string {
  const { value, checked } = field as HTMLInputElement;
  return isToggle(field) && !checked ? '' : String(value ?? '');
}

export function fieldsIn(scope: Element | Document): Element[] {
  const all =
    scope instanceof HTMLFormElement
      ? [...queryDeep(scope, FIELDS), ...[...scope.elements].filter((field) => field.matches(FIELDS))]
      : scope.querySelectorAll(FIELDS);
  return [...new Set(all)].slice(0, MAX_FIELDS);
}

function noteMarks(records: MutationRecord[]): void {
  if (!attempt || inPageTimer) return;
  const { event, left, submitted, marked } = attempt;
  for (const field of records.map(({ target }) => target as Element)) {
    const isAnswer = submitted || event.eventPhase !== Event.NONE || field !== left;
    marked.set(field, isAnswer ? 'marked' : (marked.get(field) ?? 'left'));
  }
}

function noteInvalid(event: Event): void {
  if (!inPageTimer) attempt?.checked.add(event.target as Element);
}

function begin(event: Event, pressed: Element, left: Element | null): Attempt {
  const root = pressed.getRootNode();
  const scope =
    formOf(pressed) ??
    closest(pressed, (at) => at.matches('[role=form], dialog, [role=dialog]')) ??
    (root instanceof ShadowRoot && root.querySelector(FIELDS) ? root.host : document);
  const all = scope === (root as ShadowRoot).host ? queryDeep(scope, FIELDS) : fieldsIn(scope);
  const fields: Attempt['fields'] = new Map();
  for (const field of all)
    fields.set(field, { value: contentOf(field), shown: isRendered(field), marked: field.matches(MARKED) });
  observer.disconnect();
  // Neither those events nor mutations leave a shadow root.
  for (const tree of new Set([scope, ...all].map((node) => node.getRootNode()))) {
    observer.observe(tree, { subtree: true, attributeFilter: ['aria-invalid'] });
    if (tree === document) continue;
    tree.addEventListener('invalid', noteInvalid, true);
    tree.addEventListener('submit', noteSubmit, true);
  }
  attempt = {
    event,
    pressed,
    scope,
    fields,
    left,
    submitted: false,
    marked: new Map(),
    checked: new Set(),
    old: false,
  };
  return attempt;
}

function noteSubmit(event: Event): void {
  const { target: form, submitter } = event as SubmitEvent;
  if (inPageTimer || !(form instanceof HTMLFormElement)) return;
  const current = attempt && !attempt.old && attempt.scope === form ? attempt : begin(event, form, null);
  // Such a button saves a draft, or goes back.
  current.submitted = !submitter?.hasAttribute('formnovalidate');
}

function noteClick(event: Event): void {
  // Enter in a field clicks its form's button, and a component clicks one that it hides.
  if (!event.isTrusted || attempt?.event.eventPhase || (attempt?.event.type === 'keydown' && !attempt.old))
    return;
  const control = closest(event.composedPath()[0] as Node, controlRole);
  const isButton =
    control && /^(button|link)$/.test(controlRole(control) ?? '') && !control.matches('[type=reset]');
  if (isButton) begin(event, control, focusedBefore);
}

function noteKey(event: KeyboardEvent): void {
  focusedBefore = null;
  const field = event.key === 'Enter' && event.isTrusted ? focusedElement() : null;
  if (field?.matches(FIELDS) && (field.localName === 'input' || event.ctrlKey || event.metaKey))
    begin(event, field, null);
}

export function watchValidation(): void {
  addEventListener(SIGNAL.begin, () => {
    if (attempt) attempt.old = true;
  });
  addEventListener('pointerdown', () => (focusedBefore = focusedElement()), true);
  addEventListener('click', noteClick, true);
  addEventListener('keydown', noteKey, true);
  addEventListener('submit', noteSubmit, true);
  addEventListener('invalid', noteInvalid, true);
  for (const signal of [SIGNAL.timerStarts, SIGNAL.timerEnds]) {
    hear(signal, (origin) => {
      noteMarks(observer.takeRecords());
      inPageTimer = origin === 'page';
    });
  }
}

/** The latest try, with all that the page has done about it so far. */
export function lastAttempt(): Attempt | undefined {
  noteMarks(observer.takeRecords());
  return attempt;
}
