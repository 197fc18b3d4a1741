/** Children that styles put in another order than the DOM's. */
import { dependOn } from '../dom/dependencies.ts';
import { isElement, someChild } from '../dom/tree.ts';
import type { PageNode } from './page-node.ts';

const MAX_PLACED = 1000;
const MAX_ORDERED = 30;
const PLACING = /translate|(^|[\s;])top ?:/;

function childNodesOf(element: Element): Node[] {
  const nodes: Node[] = [];
  someChild(element, (child) => void nodes.push(child));
  return nodes;
}

/** A list that recycles its rows moves each to its place by an inline style. */
function byPlace(element: Element): Node[] | undefined {
  const second = element.firstElementChild?.nextElementSibling;
  if (!second || !PLACING.test(second.getAttribute('style') ?? '') || element.childElementCount > MAX_PLACED)
    return undefined;
  const rows = [...element.children];
  const isPlaced = (row: Element): boolean =>
    PLACING.test(row.getAttribute('style') ?? '') && getComputedStyle(row).position === 'absolute';
  const placed = rows.filter((row) => row.localName === second.localName && isPlaced(row));
  if (placed.length < Math.max(2, rows.length - 2)) return undefined;
  dependOn();
  const boxes = new Map(placed.map((row) => [row as Node, row.getBoundingClientRect()]));
  const sorted = [...boxes]
    .sort(([, a], [, b]) => Math.round(a.top - b.top) || a.left - b.left)
    .map(([row]) => row);
  return childNodesOf(element).map((child) => (boxes.has(child) ? (sorted.shift() as Node) : child));
}

function byStyle({ element, display, style }: PageNode): Node[] | undefined {
  const count = element.childElementCount;
  if (count < 2) return undefined;
  const reversed = display.endsWith('flex') && style.flexDirection.endsWith('reverse');
  const orderOf = (child: Node): number => (isElement(child) ? Number(getComputedStyle(child).order) : 0);
  // In a long list, a few items tell whether it is sorted by `order`.
  const sample =
    count > MAX_ORDERED ? [element.firstElementChild, element.lastElementChild] : element.children;
  const ordered = [...sample].some((child) => child && orderOf(child) !== 0);
  if (!reversed && !ordered) return undefined;
  const orders = childNodesOf(element).map((child) => ({ child, order: ordered ? orderOf(child) : 0 }));
  const nodes = orders.sort((a, b) => a.order - b.order).map(({ child }) => child);
  return reversed ? nodes.reverse() : nodes;
}

/** A node's children in the order seen. Nothing if that is the DOM's. */
export function reordered(node: PageNode): Node[] | undefined {
  const { element, display } = node;
  if (!node.block && display === 'inline') return undefined;
  return (
    byPlace(element) ?? (display.endsWith('flex') || display.endsWith('grid') ? byStyle(node) : undefined)
  );
}
