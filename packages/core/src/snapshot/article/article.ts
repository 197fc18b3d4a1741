/** Finds a page's article. The less a page says that it is one, the more of it stays, and in doubt it is none. */
import type { Outline } from '../../injected/render/outline.ts';
import { isAside, isCaption, isComments } from './clutter.ts';
import { hasTwin, isOfRecords, isWorkedOn, repliesTo } from './kinds.ts';
import { articleTexts } from './readability.ts';
import {
  type Branch,
  blockOf,
  bodyOf,
  holds,
  isText,
  LEAST_PROSE,
  proseIn,
  sizeOf,
  upFrom,
  within,
} from './tree.ts';

interface Article {
  /** The element that holds most of its prose. */
  body: Branch;
  /** All in here stays, unless it is known to be clutter. */
  scope: Branch;
  /** The prose that Readability chose. */
  lead: Branch[];
  clutter: Set<Branch>;
  /** On a page that does not call itself an article, they may be what the reader came for. */
  replies: Branch[];
}

async function findArticle(branches: Branch[], declared: Outline['declared']): Promise<Article | undefined> {
  const prose = proseIn(branches.filter(isText));
  if (declared === 'thread' || sizeOf(prose) < LEAST_PROSE) return undefined;
  const proposed = await articleTexts(branches);
  // What wraps most of the text may have any name, such as "has-sidebar".
  const half = sizeOf(proposed) / 2;
  const captions = within(branches, (branch) => branch.size <= half && isCaption(branch));
  const chosen = new Set(proposed);
  const lead = prose.filter((text) => chosen.has(text) && !captions.has(text));
  const body = bodyOf(lead);
  if (!body || sizeOf(lead) < LEAST_PROSE || isOfRecords(body, branches, prose)) return undefined;

  const wraps = (branch: Branch): boolean =>
    holds(branch, body) || (holds(body, branch) && branch.size > half);
  const clutter = within(branches, (branch) => !wraps(branch) && isAside(branch));
  if (declared) return { body, scope: body, lead, clutter: new Set([...clutter, ...captions]), replies: [] };

  const element = upFrom(body).find(({ tag, role }) => tag === 'article' || role === 'article');
  const beside = branches.filter((branch) => !holds(element ?? body, branch) && !clutter.has(branch));
  const outweighed = !element && sizeOf(beside.filter(isText)) > body.size;
  const isPost = upFrom(body).some((around) => around.tag !== 'body' && isComments(around));
  if (outweighed || isPost || hasTwin(body, branches) || isWorkedOn(beside)) return undefined;
  const replies = repliesTo(element ?? body, branches, prose);
  return { body, scope: element ?? (branches[0] as Branch), lead, clutter, replies };
}

/** The outermost branches that are no part of the article. Nothing if the page is no article. */
export async function aroundArticle(
  branches: Branch[],
  declared: Outline['declared'],
): Promise<{ parts: Branch[]; hasReplies: boolean } | undefined> {
  const article = await findArticle(branches, declared);
  if (!article) return undefined;
  const { body, scope, lead, clutter, replies } = article;
  const start = lead.find((text) => holds(body, text)) as Branch;
  const headline = branches.findLast(
    ({ tag, size, place }) => tag === 'h1' && size > 0 && place < start.place,
  );
  const paragraphs = new Set(lead.filter((text) => blockOf(text).tag === 'p'));
  const dataAndCode = within(
    branches,
    (branch) => holds(body, branch) && (branch.tag === 'pre' || !!branch.row),
  );
  const kept = branches.filter((branch) => {
    if (dataAndCode.has(branch) || (headline && holds(headline, branch))) return true;
    if (replies.some((reply) => holds(reply, branch))) return true;
    return !clutter.has(branch) && (holds(scope, branch) || paragraphs.has(branch));
  });
  const needed = new Set<Branch | undefined>(kept);
  for (const branch of branches.toReversed()) if (needed.has(branch)) needed.add(branch.parent);
  // Spaces and line breaks stay, so that the words around them do not run together.
  const isSpace = ({ tag, size, block }: Branch): boolean => size === 0 && (tag === 'br' || (!block && !tag));
  const parts = branches.filter((one) => needed.has(one.parent) && !needed.has(one) && !isSpace(one));
  return { parts, hasReplies: replies.length > 0 };
}
