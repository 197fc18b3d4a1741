/** Which fields hold a password. One that did once does for good, since "show password" only changes its looks. */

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

export function isPassword(element: Element): boolean {
  if (!passwords.has(element) && showsAsPassword(element)) add(element);
  return passwords.has(element);
}

/** For a field that is about to get a secret. */
export function rememberPassword(element: Element): void {
  passwords.add(element);
}

/** A field may be switched to text before it has ever been looked at. */
export function noteUnmasking({ target, attributeName, oldValue }: MutationRecord): void {
  if (attributeName === 'type' && oldValue?.toLowerCase() === 'password') add(target as Element);
}
