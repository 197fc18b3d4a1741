/** Where a snapshot starts, and the headings that lie above and below a part of it. */

import { clip, oneLine } from '../../shared/marks.ts';
import { textOf } from '../aria/names.ts';
import { HEADINGS, headingLevel } from '../aria/roles.ts';
import { nodeAt, nodeIdOf } from '../dom/node-ids.ts';
import { childElements, closest, follows, isRendered, parentOf } from '../dom/tree.ts';
import type { PageRange } from '../model/page-node.ts';
import { markFor } from '../refs/identity.ts';

const headingsIn = (root: ParentNode): Element[] => [...root.querySelectorAll(HEADINGS)];

export function inDocumentTree(node: Node): Node {
  if (node.getRootNode() === document) return node;
  return closest(node, (element) => element.getRootNode() === document) ?? node;
}

/** The first block that reaches into the window, when the page is scrolled. */
export function firstInView(): Element | undefined {
  if (scrollY < 1 || !document.body) return undefined;
  let found: Element = document.body;
  while (found.localName !== 'tr' && found.getBoundingClientRect().top < 0) {
    const next = childElements(found).find((child) => {
      const { bottom, height } = child.getBoundingClientRect();
      if (height > 0 && bottom <= 1) return false;
      const { position, display, float } = getComputedStyle(child);
      if (height === 0 && display !== 'contents') return false;
      return (position === 'static' || position === 'relative') && float === 'none';
    });
    // Text above an inline element would be lost by starting at that element.
    if (!next || (getComputedStyle(next).display === 'inline' && found.clientHeight < innerHeight)) break;
    found = next;
  }
  return found === document.body ? undefined : found;
}

export const startAt = (node: Node): PageRange['from'] => ({
  nodeId: nodeIdOf(node),
  offset: 0,
  midLine: false,
});

/** A heading and what stands under it, up to the next heading of its rank. */
export function sectionOf(heading: Element): PageRange {
  const level = headingLevel(heading);
  const root = heading.getRootNode() as Document | ShadowRoot;
  const end = headingsIn(root).find(
    (other) => follows(other, heading) && headingLevel(other) <= level && isRendered(other),
  );
  const scope = root === document ? document.documentElement : (parentOf(heading) as Element);
  return { root: nodeIdOf(scope), from: startAt(heading), ...(end && { until: nodeIdOf(end) }) };
}

/** At most `count` of the headings: the highest ranks, spread over the whole run. */
function pick(headings: Element[], count: number): Element[] {
  let chosen = headings;
  for (let level = 5; level > 0 && chosen.length > count; level--) {
    const higher = headings.filter((heading) => headingLevel(heading) <= level);
    if (higher.length < 2) break;
    chosen = higher;
  }
  const step = Math.ceil(chosen.length / count);
  return chosen.filter((heading, index) => index % step === 0 && isRendered(heading));
}

/** Links to at most `count` of the headings before or after a node. */
export function headingsBeside(nodeId: number, side: 'above' | 'below', count: number): string[] {
  const node = nodeAt(nodeId);
  if (!node) return [];
  const place = inDocumentTree(node);
  const all = headingsIn(document);
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (follows(place, all[middle] as Element)) low = middle + 1;
    else high = middle;
  }
  const run = side === 'above' ? all.slice(0, low).reverse() : all.slice(low);
  const chosen = pick(run, count);
  if (side === 'above') chosen.reverse();
  return chosen.flatMap((heading) => {
    const title = clip(textOf(heading), 40);
    return title ? `[${title}](${markFor(heading, 'heading')})` : [];
  });
}

export const titleOf = (): string => oneLine(document.title.slice(0, 5000));
