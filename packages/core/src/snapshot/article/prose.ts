/** Finds running prose, and the element that holds most of it. */
import { groupBy } from '../../shared/objects.ts';
import { type Branch, blockOf, isHeading, sizeOf, upFrom } from './tree.ts';

/** The least size of a paragraph. */
export const PARAGRAPH = 70;
/** The least prose that makes an article. */
export const LEAST_PROSE = 250;
/** The body is the smallest element with this share of the prose. */
const BODY_SHARE = 0.8;

/** The texts that stand in a block of some length which is not mostly links. */
export function proseIn(texts: Branch[]): Branch[] {
  return [...groupBy(texts, blockOf)].flatMap(([block, own]) => {
    const size = sizeOf(own);
    if (size < PARAGRAPH || isHeading(block)) return [];
    const linked = own.filter((text) => upFrom(text).some(({ href }) => href !== undefined));
    return sizeOf(linked) * 2 < size ? own : [];
  });
}

export function bodyOf(prose: Branch[]): Branch | undefined {
  const sizes = new Map<Branch, number>();
  for (const text of prose)
    for (const around of upFrom(text)) sizes.set(around, (sizes.get(around) ?? 0) + text.size);
  const least = sizeOf(prose) * BODY_SHARE;
  return [...sizes]
    .filter(
      ([{ block, tag }, size]) => block && !/^(p|li|[uod]l|dd|blockquote|pre)$/.test(tag) && size >= least,
    )
    .map(([branch]) => branch)
    .sort((a, b) => b.place - a.place)[0];
}
