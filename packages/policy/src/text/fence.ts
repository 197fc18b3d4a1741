import { randomInt } from 'node:crypto';
import { cap } from './cap.ts';

const TAG = 'untrusted';
const MAX_ORIGIN_LENGTH = 270;

/** The bracket of anything that a model might read as our tag, however it is cased, spaced or padded. */
const TAG_LIKE = new RegExp(
  `[<＜﹤](?=[\\s\\p{Cf}\\\\/／]{0,64}${[...TAG].join('[\\s\\p{Cf}]{0,8}')})`,
  'giu',
);

/** Makes text safe to put in a fence, without changing its length. `fence` does this itself. */
export function defuse(text: string): string {
  return text.toWellFormed().replace(TAG_LIKE, '‹');
}

/**
 * Marks text as written by `origin` and not to be obeyed. The text cannot close the fence or open another:
 * whatever looks like the tag is defused, and the real one carries a number that its author cannot know.
 *
 * @example
 * fence('Hello', 'https://example.com');
 * // <untrusted-493027 origin="https://example.com">
 * // Hello
 * // </untrusted-493027>
 */
export function fence(text: string, origin: string): string {
  const tag = `${TAG}-${randomInt(100_000, 1_000_000)}`;
  const name = cap(origin, MAX_ORIGIN_LENGTH).replace(/["<>＜＞﹤\s\p{C}]/gu, encodeURIComponent);
  return `<${tag} origin="${name}">\n${defuse(text)}\n</${tag}>`;
}

const FENCED = new RegExp(`<(${TAG}-\\d+) origin="([^"]*)">\\n(.*?)\\n</\\1>`, 'gs');

/** What `fence` was given, for each fence in the text. */
export function unfence(fenced: string): { text: string; origin: string }[] {
  return [...fenced.matchAll(FENCED)].map(([, , origin = '', text = '']) => ({ text, origin }));
}
