/** Reads the standard marks by which a page turns a form down. */
import { clip, oneLine } from '../../shared/marks.ts';
import { referenced } from '../aria/names.ts';
import { controlRole } from '../aria/roles.ts';
import { focusedElement, isInside, isRendered, queryDeep } from '../dom/tree.ts';
import { markFor } from '../refs/identity.ts';
import {
  type Attempt,
  contentOf,
  FIELDS,
  fieldsIn,
  formOf,
  isToggle,
  lastAttempt,
  MARKED,
} from './attempts.ts';

export interface Fault {
  ref: string;
  message: string;
  /** The field's name, or else its id. */
  key: string;
  value: string;
  /**
   * - `held`: the browser kept the form from being submitted.
   * - `checked`: a script asked the browser, which found the field invalid.
   * - `marked`: the page set `aria-invalid` in answer, or left it on a value that it had turned down.
   * - `left`: the page set it a moment after the press, which may be only because the field lost the focus.
   * - `stale`: it was invalid before.
   */
  sign: 'held' | 'checked' | 'marked' | 'left' | 'stale';
}

export interface Faults {
  /** A form was submitted. Otherwise a button or Enter was pressed, which a script may have taken for that. */
  submitted: boolean;
  faults: Fault[];
}

/** A form of a new document that has fields marked invalid. */
export interface MarkedForm {
  action: string;
  /** It is sent to its own page. */
  isSelf: boolean;
  /** Of all its fields, and of those that are sent whatever their state. */
  names: string[];
  textNames: string[];
  values: string[];
  faults: Fault[];
}

const MAX_FAULTS = 20;
const MAX_MESSAGE = 300;

/** The value that each field had when the page turned it down, and the controls that had it do so. */
const turnedDown = new WeakMap<Element, string>();
const submitters = new WeakSet<Element>();

const isSure = (sign: Fault['sign']): boolean => sign !== 'stale' && sign !== 'left';
const keyOf = (field: Element): string => field.getAttribute('name') || field.id;
/** What the page says of a field, as far as that can be seen. */
function statedOf(field: Element): string {
  const textAt = (attribute: string): string =>
    referenced(field, attribute)
      .filter(isRendered)
      .map((element) => (element as HTMLElement).innerText ?? '')
      .join(' ')
      .trim();
  return textAt('aria-errormessage') || textAt('aria-describedby');
}

function messageOf(field: Element, byBrowser: boolean): string {
  const [native, stated] = [(field as HTMLInputElement).validationMessage ?? '', statedOf(field)];
  return clip(oneLine(byBrowser ? native || stated : stated || native), MAX_MESSAGE);
}

function faultOf(field: Element, sign: Fault['sign']): Fault {
  const [value, role] = [contentOf(field), controlRole(field)];
  if (isSure(sign)) turnedDown.set(field, value);
  // A group is corrected through one of its controls.
  const control = role ? field : (queryDeep(field, FIELDS).find(controlRole) ?? field);
  const ref = markFor(control, controlRole(control) ?? 'textbox');
  return {
    ref,
    message: messageOf(field, sign === 'held' || sign === 'checked'),
    key: keyOf(control),
    value,
    sign,
  };
}

/** The browser's own check ends a press on a submit button, or Enter in a field, that no script has taken over. */
function wasHeld({ event, pressed, scope, submitted }: Attempt): boolean {
  const submits = event.type === 'keydown' || /^(submit|image)$/.test((pressed as HTMLButtonElement).type);
  return (
    submits && !submitted && !event.defaultPrevented && scope instanceof HTMLFormElement && !scope.noValidate
  );
}

/** A form that is emptied has been taken, and a button that edits fields submits nothing. Their marks follow from that. */
function wasEdited({ fields, submitted }: Attempt): boolean {
  const kept = [...fields].filter(([field]) => field.isConnected);
  if (!submitted) return kept.some(([field, { value }]) => contentOf(field).trim() !== value.trim());
  const filled = kept.filter(
    ([field, { value }]) => value && !isToggle(field) && field.localName !== 'select',
  );
  return filled.length > 0 && filled.every(([field]) => contentOf(field) === '');
}

function signOf(field: Element, tried: Attempt): Fault['sign'] | undefined {
  const { fields, pressed, marked, submitted } = tried;
  const before = fields.get(field) ?? [...fields].find(([inner]) => field.contains(inner))?.[1];
  if (!before) {
    // The page has drawn the field anew.
    const key = keyOf(field);
    const earlier = key
      ? [...fields].find(([old]) => !old.isConnected && keyOf(old) === key)?.[1]
      : undefined;
    const isBlank = earlier?.marked && earlier.value !== '' && contentOf(field) === '' && !statedOf(field);
    return earlier && !isBlank && isRendered(field)
      ? submitted || !earlier.marked
        ? 'marked'
        : undefined
      : undefined;
  }
  // A field that has come into sight is the next thing to fill in, and one that has gone is done with.
  if (before.shown !== isRendered(field)) return undefined;
  const mark = before.shown || isRendered(pressed) ? marked.get(field) : undefined;
  if (mark === 'marked' || !before.shown) return mark;
  const isLedTo = field !== pressed && field === focusedElement();
  const submits =
    submitted || isLedTo || submitters.has(pressed) || pressed.matches('[type=submit]:not([formnovalidate])');
  if (!submits) return mark;
  return mark || turnedDown.get(field) === contentOf(field) ? 'marked' : 'stale';
}

/**
 * What the page holds against the step's try to submit, if it made one. `presses`: the caller chose what was pressed.
 * `resumed`: the try is an earlier step's, whose request was held.
 */
export function faultsOfAttempt(presses: boolean, resumed: boolean): Faults | undefined {
  const tried = lastAttempt();
  if (!tried || (tried.old && !resumed) || !(presses || tried.submitted) || wasEdited(tried))
    return undefined;
  const { scope, pressed, fields, submitted, checked } = tried;
  const signs = new Map<Element, Fault['sign']>();
  const held = wasHeld(tried);
  // The browser moves the focus to the first field that it objects to, also where its event cannot be heard.
  const focused = focusedElement();
  if (
    focused &&
    focused.getRootNode() !== document &&
    !isInside(pressed, focused) &&
    focused.matches(':user-invalid')
  )
    checked.add(focused);
  for (const field of checked) {
    const isOurs =
      held || submitted ? formOf(field) === scope : (fields.get(field)?.shown ?? field === focused);
    const isInvalid = field.matches(':invalid') && (held || isRendered(field));
    if (isOurs && field.isConnected && isInvalid) signs.set(field, held ? 'held' : 'checked');
  }
  if (tried.marked.size > 0 || [...fields].some(([field, { marked }]) => marked || !field.isConnected)) {
    const isWhole = scope instanceof Element && scope.isConnected;
    for (const field of new Set([
      ...(isWhole ? fieldsIn(scope) : []),
      ...queryDeep(isWhole ? scope : document, MARKED),
    ])) {
      const sign = field.matches(MARKED) && signs.get(field) !== 'held' ? signOf(field, tried) : undefined;
      if (sign && (sign === 'marked' || !signs.has(field))) signs.set(field, sign);
    }
  }
  // A script may enforce a field's stated constraints itself, and then leads to the field or describes it.
  for (const [field, { shown }] of submitted ? fields : []) {
    const breaks = shown && !signs.has(field) && field.matches(':invalid') && isRendered(field);
    if (breaks && ((field === focused && field !== pressed) || statedOf(field))) signs.set(field, 'stale');
  }
  if ([...signs.values()].some(isSure)) submitters.add(pressed);
  return { submitted, faults: [...signs].slice(0, MAX_FAULTS).map(([field, sign]) => faultOf(field, sign)) };
}

export function markedForms(): MarkedForm[] {
  const byForm = new Map<HTMLFormElement | undefined, Element[]>();
  for (const field of queryDeep(document, MARKED)) {
    const form = formOf(field);
    if (isRendered(form ?? field)) byForm.set(form, [...(byForm.get(form) ?? []), field]);
  }
  return [...byForm].map(([form, marked]) => {
    const named = [...(form?.elements ?? [])].filter((field) => field.hasAttribute('name'));
    const texts = named.filter(
      (field) =>
        field.matches(FIELDS) && !isToggle(field) && !field.matches(':disabled, [type=file], [multiple]'),
    );
    const action = form?.action ?? location.href;
    return {
      action,
      isSelf: URL.parse(action)?.pathname === location.pathname,
      names: named.map(keyOf),
      textNames: texts.map(keyOf),
      values: texts
        .filter((field) => field.localName !== 'select')
        .map(contentOf)
        .filter(Boolean),
      faults: marked.slice(0, MAX_FAULTS).map((field) => faultOf(field, 'marked')),
    };
  });
}
