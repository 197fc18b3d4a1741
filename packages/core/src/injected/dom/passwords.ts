/** Which fields hold a password, and which texts would give a secret away. */

import { markStale } from './dependencies.ts';
import { closest, parentOf } from './tree.ts';

interface Sighting {
  field: HTMLInputElement;
  parent: Node | null;
}

const MAX_SIGHTINGS = 20;
const TEXT_TYPES = new Set(['text', 'search', 'email', 'url', 'tel', 'number']);
const DECLARED = '[autocomplete~=current-password i], [autocomplete~=new-password i]';
/** These offer choices. They are given `new-password` only to keep the browser's own suggestions away. */
const SUGGESTS = '[role=combobox], [aria-autocomplete=list], [aria-autocomplete=both], [list]';
const NAMING = ['id', 'name', 'placeholder', 'aria-label'];

const passwords = new WeakSet<Element>();
const looked = new WeakSet<Element>();
/** The latest inputs among them. */
const sightings: Sighting[] = [];

/** Whether its text is drawn as dots. */
export const isMasked = (element: Element): boolean =>
  /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));

const namingOf = (field: Element): string => NAMING.map((name) => field.getAttribute(name) ?? '').join('');

/** Some toggles put a plain input in the password's place, which has its value or is named as it was. */
function standsInFor(input: HTMLInputElement, { field, parent }: Sighting): boolean {
  if (field.checkVisibility()) return false;
  if (input.value !== '' && input.value === field.value) return true;
  return namingOf(input) === namingOf(field) && (namingOf(input) !== '' || input.parentNode === parent);
}

function showsAsPassword(element: Element): boolean {
  if (element instanceof HTMLInputElement) {
    if (!TEXT_TYPES.has(element.type)) return element.type === 'password';
    const isNew = !looked.has(element);
    looked.add(element);
    if (isNew && sightings.some((sighting) => standsInFor(element, sighting))) return true;
  } else if (!(element instanceof HTMLTextAreaElement || element.hasAttribute('contenteditable')))
    return false;
  return (element.matches(DECLARED) && !element.matches(SUGGESTS)) || isMasked(element);
}

function add(field: Element): void {
  passwords.add(field);
  if (!(field instanceof HTMLInputElement)) return;
  if (sightings.push({ field, parent: field.parentNode }) > MAX_SIGHTINGS) sightings.shift();
}

/** A field that held one once does for good, since "show password" only changes its looks. */
export function isPassword(element: Element): boolean {
  if (!passwords.has(element) && showsAsPassword(element)) add(element);
  return passwords.has(element);
}

/** For a field that is about to get a secret. */
export function rememberPassword(element: Element): void {
  markStale(element);
  passwords.add(element);
}

/** A field may be switched to text before it has ever been looked at. */
export function noteUnmasking({ target, attributeName, oldValue }: MutationRecord): void {
  if (attributeName === 'type' && oldValue?.toLowerCase() === 'password') add(target as Element);
}

const MAX_WIDGET_TEXT = 24;
const widgets = new WeakSet<Element>();

/**
 * Hides the lone characters around a field that is about to get a secret. Some widgets draw a code one character to
 * an element, where no redaction of the whole code would find it.
 */
export function concealAround(field: Element): void {
  let widget = parentOf(field);
  for (let level = 0; widget && level < 3; level++, widget = parentOf(widget)) {
    if (widget.textContent.replace(/\s/g, '').length > MAX_WIDGET_TEXT) return;
    widgets.add(widget);
    markStale(widget);
  }
}

export const isConcealed = (text: Text): boolean =>
  /^\s*[\p{L}\p{N}]\s*$/u.test(text.data) && closest(text, (at) => widgets.has(at)) !== undefined;

export const CONCEALED = '•';
