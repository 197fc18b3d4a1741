/** The signs that a page with prose is a listing, a thread or an application, and so no article. */
import { groupBy } from '../../shared/objects.ts';
import { isAside, isComments } from './clutter.ts';
import { type Branch, holds, inside, isHeading, isText, PARAGRAPH, sizeOf, upFrom } from './tree.ts';

/** Many of these are the parts of one text, and no sign of many records. */
const TEXT_TAGS = /^(p|ul|ol|dl|dd|pre|blockquote|figure|h\d)$/;
const EXHIBITS = /^(figure|pre|table|ul|ol|dl|blockquote)$/;
const WIDGETS = new Set(['grid', 'treegrid', 'tree', 'application', 'log', 'slider', 'switch']);
/** A box for a reply asks for a name, an address, a site and the text, and may offer to remember them. */
const REPLY_FIELDS = 6;

/** Branches of one kind come from one template. Numbers and later classes only tell its instances apart. */
const kindOf = ({ tag, class: names = '' }: Branch): string =>
  `${tag}.${names.trim().split(/\s+/)[0]?.replace(/\d+/g, '')}`;

/** The kinds of a branch's first part, below any wrappers. */
function layoutOf(branch: Branch): string {
  const [first, second] = branch.children.filter(({ size }) => size > 0);
  if (!first) return '';
  return second ? kindOf(first) : `${kindOf(first)}>${layoutOf(first)}`;
}

/** A record has a short line beside its text: whose it is, what it costs, or a heading that leads elsewhere. */
function isRecord(branch: Branch, branches: Branch[], prose: Set<Branch>): boolean {
  return inside(branch, branches).some((text) => {
    if (!isText(text) || prose.has(text)) return false;
    const around = upFrom(text).filter((outer) => outer !== branch && holds(branch, outer));
    if (around.some(({ tag }) => EXHIBITS.test(tag))) return false;
    return !around.some(isHeading) || around.some(({ href }) => href !== undefined && !href.startsWith('#'));
  });
}

/** Whether most of the body's prose is that of records, such as posts or products. */
export function isOfRecords(body: Branch, branches: Branch[], prose: Branch[]): boolean {
  const inProse = new Set(prose);
  const own = prose.filter((text) => holds(body, text));
  const shares = new Map<Branch, number>();
  for (const text of own)
    for (const around of upFrom(text)) shares.set(around, (shares.get(around) ?? 0) + text.size);
  const half = sizeOf(own) / 2;
  const shareOf = (peers: Branch[]): number => peers.reduce((sum, peer) => sum + (shares.get(peer) ?? 0), 0);
  return [...shares]
    .filter(([, share]) => share >= half)
    .flatMap(([{ children }]) => {
      const parts = children.filter(({ tag, size }) => tag !== '' && size > 0 && !TEXT_TAGS.test(tag));
      return [...groupBy(parts, kindOf).values()];
    })
    .filter((peers) => peers.length > 1 && shareOf(peers) >= half)
    .some((peers) => {
      const records = peers.filter((peer) => isRecord(peer, branches, inProse));
      return [...groupBy(records, layoutOf).values()].some(
        ({ length }) => length > 1 && length * 2 > peers.length,
      );
    });
}

/** A post that is longer than this, and has few replies for its length, is taken for an article. */
const LONG_POST = 2500;
const REPLIES_SHARE = 0.25;
const LEAST_REPLY = 30;

/** The parts after a post that answer it: comments by their name, or records of prose that are no teasers. */
export function repliesTo(post: Branch, branches: Branch[], prose: Branch[]): Branch[] {
  const isTeaser = (branch: Branch): boolean => isHeading(branch) && branch.linked > 0;
  const commentsIn = (part: Branch): Branch[] =>
    isComments(part) ? [part] : isAside(part) ? [] : part.children.flatMap(commentsIn);
  const repliesIn = (part: Branch): Branch[] => {
    const named = commentsIn(part);
    if (named.length > 0 || part.size < PARAGRAPH || isAside(part)) return named;
    return !inside(part, branches).some(isTeaser) && isOfRecords(part, branches, prose) ? [part] : [];
  };
  const replies = upFrom(post)
    .flatMap(({ parent, place }) => parent?.children.filter((other) => other.place > place) ?? [])
    .flatMap(repliesIn);
  const isSaid = (text: Branch): boolean =>
    isText(text) && !upFrom(text).some((at) => isHeading(at) || /^(a|button|label|form)$/.test(at.tag));
  const said = sizeOf(replies.flatMap((part) => inside(part, branches)).filter(isSaid));
  return said >= (post.size > LONG_POST ? post.size * REPLIES_SHARE : LEAST_REPLY) ? replies : [];
}

/** Whether another text is set as the body is, as an answer is set like its question. */
export const hasTwin = (body: Branch, branches: Branch[]): boolean =>
  body.class !== undefined &&
  branches.some(
    (other) =>
      other.tag === body.tag &&
      other.class === body.class &&
      !holds(other, body) &&
      !holds(body, other) &&
      other.size - other.linked >= PARAGRAPH,
  );

/** Whether there is something to work with: rows of data, a widget, a written text, or a form that is more than a reply box. */
export function isWorkedOn(branches: Branch[]): boolean {
  const count = (test: (branch: Branch) => boolean | undefined): number => branches.filter(test).length;
  return (
    count(({ tag, role = '', filled }) => filled || tag === 'select' || WIDGETS.has(role)) > 0 ||
    count(({ tag }) => tag === 'input' || tag === 'textarea') > REPLY_FIELDS ||
    count(({ row, size, linked }) => row && linked < size) > 1
  );
}
