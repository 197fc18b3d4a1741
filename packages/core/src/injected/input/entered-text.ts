/** What becomes of the text that a field was given, at once and when the focus leaves. */
import { COMPLAINTS } from '../../shared/lexicon.ts';
import { lastChanges, nodesOf, quiet } from '../activity/activity.ts';
import { floats } from '../dom/layout.ts';
import { closest, focusedElement, isElement, isInside, isRendered, labelsOf } from '../dom/tree.ts';
import { takesText } from './key-guard.ts';

const MAX_NODES = 500;

let changed = new Set<Node>();
let watched: Element | undefined;
const observer = new MutationObserver(take);

function take(records: MutationRecord[]): void {
  for (const record of records)
    for (const node of nodesOf(record)) if (changed.size < MAX_NODES) changed.add(node);
  if (changed.size >= MAX_NODES) observer.disconnect();
}

/** Some fields hand their text on and empty themselves, as a chat box or a tag input does. The page then shows it. */
export function watchEchoes(field: Element): void {
  observer.disconnect();
  [changed, watched] = [new Set(), field];
  for (const root of new Set([document, field.getRootNode()]))
    observer.observe(root, { subtree: true, childList: true, characterData: true });
}

function piecesOf(node: Node): (string | undefined)[] {
  const holders = isElement(node) ? [node, ...node.querySelectorAll('*')] : [];
  return [node, ...holders.flatMap((holder) => [...holder.childNodes])].map((part) =>
    part.textContent?.trim(),
  );
}

/**
 * What became of the part of `text` that the field lacks, which now holds `value`.
 * - `echoed`: it has appeared on the page.
 * - `refused`: the page complains, or the field is one whose value a form sends.
 * `keyed`: it went in key by key, so a page that refused each key never had the whole to quote.
 */
export function fateOfText(text: string, value: string, keyed: boolean): 'echoed' | 'refused' | 'unknown' {
  take(observer.takeRecords());
  const taken = text.slice(0, text.length - value.length).trim();
  if (!watched || watched.matches('[aria-invalid=true]') || !text.endsWith(value)) return 'refused';
  const all = [...changed].filter((node) => node.isConnected && node.textContent?.trim());
  const nodes = all.filter((node) => !closest(node, (at) => at.matches(COMPLAINTS)));
  const streamed = watched.localName === 'textarea' || (keyed && value === '' && taken.length > 1);
  const shown = nodes.map((node) => node.textContent).join('');
  if (taken && streamed && shown.includes(taken)) return 'echoed';
  // A tag input makes an item of each piece. With no separator, the page only mirrors what it then refused.
  const items = /[,;\s]/.test(text) ? nodes.flatMap(piecesOf) : [];
  const pieces = taken.split(/\s*[,;]\s*/).filter(Boolean);
  if (pieces.length > 0 && pieces.every((piece) => items.includes(piece))) return 'echoed';
  return nodes.length < all.length || watched.matches('form [name]') ? 'refused' : 'unknown';
}

const CHOICES = 'li, a, button, [role=option], [onclick]';

/** The fields that the page did not put the focus into itself, as it does with an editor that closes on leaving. */
const ordinary = new WeakSet<Element>();
let entered: Element | undefined;

/** Call it before the field is given the focus. */
export function noteEntry(field: Element): void {
  entered = field;
  const isLabelled = field.hasAttribute('autofocus') || [...labelsOf(field)].length > 0;
  if (isLabelled || focusedElement() !== field) ordinary.add(field);
}

/** Whether the text has brought up something to choose from, which leaving would close. */
function hasOffered(field: Element): boolean {
  return lastChanges().parts.some((part) => {
    if (isInside(field, part) || part.closest('label, legend') || !isRendered(part)) return false;
    if (part.matches(CHOICES) || part.querySelector(CHOICES)) return true;
    // What is only announced to screen readers offers nothing.
    return (
      part.textContent &&
      !part.matches('[aria-live], [aria-live] *, :has([aria-live])') &&
      closest(part, (at) => !isInside(field, at) && floats(at))
    );
  });
}

/**
 * Leaves the field that was just filled, which many pages wait for to reformat or check it, and comes back. Returns
 * what it held meanwhile, if that was another text.
 */
export async function tryLeaving(): Promise<string | undefined> {
  const field = entered;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return undefined;
  if (focusedElement() !== field || !ordinary.has(field) || field.type === 'search' || hasOffered(field))
    return undefined;
  const typed = field.value;
  field.blur();
  await quiet({ timerMs: 100, boundMs: 300 });
  const left = field.value;
  if (focusedElement() === document.body) field.focus({ preventScroll: true });
  return field.isConnected && left !== typed ? left : undefined;
}

/** A field may save its text when a press takes the focus from it. False if no field had the focus. */
export function leaveField(): boolean {
  const focused = focusedElement();
  if (!focused || !takesText(focused)) return false;
  (focused as HTMLElement).blur();
  return true;
}
