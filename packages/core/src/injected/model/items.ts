import { CARD_CLASS } from '../../shared/lexicon.ts';
import type { PageNode } from './page-node.ts';

const ITEM_TAGS = new Set(['li', 'article']);
const ITEM_ROLES = /^(listitem|article|row|option|treeitem)$/;
const CARD_TAGS = /^(div|section|a|p|tr|tbody|figure|details|label|\w+-[\w-]+)$/;

/** Whether a node is one of a list: an item, a row, or a card that is built like its neighbour. */
export function isItem({ element, tag, block, cells }: PageNode): boolean {
  if (cells || ITEM_TAGS.has(tag) || ITEM_ROLES.test(element.getAttribute('role') ?? '')) return true;
  if (!block || !CARD_TAGS.test(tag)) return false;
  const kind = element.classList[0];
  const isAlike = (other: Element | null): boolean =>
    other?.localName === tag &&
    other.classList[0] === kind &&
    (kind !== undefined || other.childElementCount === element.childElementCount);
  return (
    isAlike(element.nextElementSibling) ||
    isAlike(element.previousElementSibling) ||
    CARD_CLASS.test(kind ?? '')
  );
}
