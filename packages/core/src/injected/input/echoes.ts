/** Some fields hand their text on and empty themselves, as a chat box or a tag input does. The page then shows it. */
import { closest, isElement } from '../dom/tree.ts';

const MAX_NODES = 500;
const COMPLAINTS = '[role=alert], [class*=error i], [class*=invalid i], [role=option], [role=listbox]';

let changed = new Set<Node>();
let watched: Element | undefined;
const observer = new MutationObserver(take);

function take(records: MutationRecord[]): void {
  for (const { type, target, addedNodes } of records) {
    for (const node of type === 'childList' ? addedNodes : [target])
      if (changed.size < MAX_NODES) changed.add(node);
  }
  if (changed.size >= MAX_NODES) observer.disconnect();
}

export function watchEchoes(field: Element): void {
  observer.disconnect();
  [changed, watched] = [new Set(), field];
  for (const root of new Set([document, field.getRootNode()]))
    observer.observe(root, { subtree: true, childList: true, characterData: true });
}

/**
 * Whether the page has taken `text` out of the field, which now holds `value`: each of its comma-separated
 * pieces that the field lacks has appeared as an item of its own or, from a textarea, anywhere.
 */
export function wasEchoed(text: string, value: string): boolean {
  take(observer.takeRecords());
  if (!watched || watched.matches('[aria-invalid=true]') || !text.endsWith(value)) return false;
  const nodes = [...changed].filter(
    (node) => node.isConnected && !closest(node, (at) => at.matches(COMPLAINTS)),
  );
  const taken = text.slice(0, text.length - value.length).trim();
  if (!taken) return false;
  if (watched.localName === 'textarea')
    return nodes
      .map((node) => node.textContent)
      .join('')
      .includes(taken);
  const texts = nodes
    .flatMap((node) =>
      isElement(node)
        ? [node, ...[node, ...node.querySelectorAll('*')].flatMap((at) => [...at.childNodes])]
        : node,
    )
    .map((node) => node.textContent?.trim());
  // Without a separator nothing was handed on: the page only mirrors what it then refused.
  return /[,;\s]/.test(text) && taken.split(/\s*[,;]\s*/).every((piece) => !piece || texts.includes(piece));
}
