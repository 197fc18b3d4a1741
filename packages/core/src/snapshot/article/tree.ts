/** A page's outline as a tree, and the prose in it. */
import type { OutlineNode } from '../../injected/render/outline.ts';
import { groupBy } from '../../shared/objects.ts';

/** A node of the outline, with the sums of what is inside it. */
export interface Branch extends Omit<OutlineNode, 'parent'> {
  place: number;
  /** The place after its last descendant. */
  end: number;
  parent: Branch | undefined;
  children: Branch[];
  /** Its text's length. Scripts that put a word into a character or two count for more. */
  size: number;
  /** How much of that is in links. */
  linked: number;
}

const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

export function treeOf(outline: OutlineNode[]): Branch[] {
  const branches: Branch[] = [];
  for (const [place, node] of outline.entries()) {
    const parent = branches[node.parent];
    const text = node.text?.trim() ?? '';
    const size = text.length + 2 * (text.match(DENSE)?.length ?? 0);
    const branch = { ...node, place, end: place + 1, parent, children: [], size, linked: 0 };
    parent?.children.push(branch);
    branches.push(branch);
  }
  for (const branch of branches.toReversed()) {
    const { parent } = branch;
    if (branch.tag === 'a' && branch.href !== undefined) branch.linked = branch.size;
    if (!parent) continue;
    parent.size += branch.size;
    parent.linked += branch.linked;
    parent.end = Math.max(parent.end, branch.end);
  }
  return branches;
}

export const holds = (outer: Branch, inner: Branch): boolean =>
  outer.place <= inner.place && inner.place < outer.end;

/** The branch itself, then those around it. */
export function upFrom(branch: Branch): Branch[] {
  const around: Branch[] = [];
  for (let at: Branch | undefined = branch; at; at = at.parent) around.push(at);
  return around;
}

/** The nearest branch around a text that has lines to itself. */
export const blockOf = (text: Branch): Branch => upFrom(text).find(({ block }) => block) ?? text;

export const inside = (branch: Branch, branches: Branch[]): Branch[] =>
  branches.slice(branch.place, branch.end);
export const sizeOf = (branches: Branch[]): number => branches.reduce((sum, { size }) => sum + size, 0);
export const isText = ({ tag, size }: Branch): boolean => tag === '' && size > 0;
export const isHeading = ({ tag }: Branch): boolean => /^h[1-6]$/.test(tag);

/** The branches that pass a test, and all that is inside them. */
export function within(branches: Branch[], test: (branch: Branch) => boolean): Set<Branch> {
  const found = new Set<Branch>();
  for (const branch of branches)
    if ((branch.parent && found.has(branch.parent)) || test(branch)) found.add(branch);
  return found;
}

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
