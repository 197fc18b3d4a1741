import type { Span } from './needles.ts';

const MARKER = '[redacted:credentials]';
const NEVER = String.raw`\s/\\?#"<>\0\p{Noncharacter_Code_Point}`;
const USER = String.raw`[^${NEVER}:,()[\]]`;

const USERINFO = new RegExp(
  `(?<=//)(?:${[
    `${USER}*:[^${NEVER}]*(?=@)`,
    // A long name with no password is a token.
    `${USER}{20,}(?=@)`,
    // A cut took the "@" away. Digits alone are a port.
    String.raw`${USER}*:(?!\d{0,5}…)[^${NEVER}@…]+(?=…)`,
  ].join('|')})`,
  'gu',
);

/** A quick test, which also passes text where the URL is escaped. */
export const mayHoldUserinfo = (text: string): boolean => /[@…]|%(?:25)*40|\\u0040|&#/.test(text);

/** The `user:password` of every URL in the text. */
export function userinfoIn(text: string): Span[] {
  if (!text.includes('//')) return [];
  return [...text.matchAll(USERINFO)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    marker: MARKER,
  }));
}
