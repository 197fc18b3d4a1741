/** Some fields hand their text on and empty themselves, as a chat box or a tag input does. The page then shows it. */
import { COMPLAINTS } from '../../shared/lexicon.ts';
import { nodesOf } from '../activity/activity.ts';
import { closest, isElement } from '../dom/tree.ts';

const MAX_NODES = 500;

let changed = new Set<Node>();
let watched: Element | undefined;
const observer = new MutationObserver(take);

function take(records: MutationRecord[]): void {
  for (const record of records)
    for (const node of nodesOf(record)) if (changed.size < MAX_NODES) changed.add(node);
  if (changed.size >= MAX_NODES) observer.disconnect();
}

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
