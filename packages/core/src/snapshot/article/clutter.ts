/** What sites put around and into an article, known by its landmark or by what they call it. */
import { ASIDE_NAMES, CAPTION_NAMES, COMMENT_NAMES, COMMENTS_HEADING } from '../../shared/lexicon.ts';
import { type Branch, holds, isHeading } from './tree.ts';

const MENUS = new Set(['nav', 'navigation', 'banner', 'contentinfo', 'search']);
const MARGINS = new Set(['aside', 'complementary', 'footer']);

const namesOf = ({ class: names = '', id = '' }: Branch): string =>
  `${names} ${id}`
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_]/g, ' ')
    .toLowerCase();

/** By its name, or by the heading that it starts with. */
export function isComments(branch: Branch): boolean {
  if (!branch.block) return false;
  const first = branch.children.find(({ size }) => size > 0);
  const heading = first && isHeading(first) ? first.children.map(({ text }) => text ?? '').join('') : '';
  return COMMENT_NAMES.test(namesOf(branch)) || COMMENTS_HEADING.test(heading);
}

/** A menu, or the site's own header or footer. */
const isMenu = ({ tag, role = '', parent }: Branch): boolean =>
  MENUS.has(tag) || MENUS.has(role) || (/^(header|footer)$/.test(tag) && parent?.tag === 'body');

/** The menus outside what the page itself calls its main part. None if it names no such part. */
export function menusAroundMain(branches: Branch[]): Branch[] {
  const mains = branches.filter(({ tag, role, size }) => (tag === 'main' || role === 'main') && size > 0);
  const isApart = (menu: Branch): boolean => !mains.some((main) => holds(main, menu) || holds(menu, main));
  return mains.length > 0 ? branches.filter(isMenu).filter(isApart) : [];
}

export function isAside(branch: Branch): boolean {
  const { tag, role = '', block } = branch;
  if (isMenu(branch) || MARGINS.has(tag) || MARGINS.has(role)) return true;
  return isComments(branch) || (block === true && ASIDE_NAMES.test(namesOf(branch)));
}

export const isCaption = (branch: Branch): boolean =>
  branch.tag === 'figcaption' || (branch.tag !== '' && CAPTION_NAMES.test(namesOf(branch)));
