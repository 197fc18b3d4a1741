import { unescape as percentDecode } from 'node:querystring';
import type { Cookie } from 'playwright-core';

const SHORTEST = 16;
const CREDENTIAL_NAME = /sess|sid|token|auth|jwt|key|secret|[cx]srf|remember|login/i;
/** What sites keep in any kind of cookie and also show: a URL, a path, an e-mail address, a date. */
const SHOWN_ANYWAY = [/^https?:\/\/\S*$/i, /^[\w.+-]+@[\w-]+(\.[\w-]+)+$/, /^\d{4}-\d\d-\d\d[T ][\d:.+Z-]+$/];

export const isShownAnyway = (text: string): boolean => SHOWN_ANYWAY.some((form) => form.test(text));

/** Words, numbers and slugs change between digits, small letters and capitals only now and then. */
export function looksRandom(text: string): boolean {
  return (text.match(/[a-z\d]{8,}/gi) ?? []).some((run) => {
    const stretches = run.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
    return (
      run.length >= 24 ||
      (stretches.length >= 3 && run.length / stretches.length < 4) ||
      (run.length >= SHORTEST && /\d/.test(run))
    );
  });
}

/** The texts in a cookie that could let someone else in: its value, and tokens inside it. */
export function credentialsIn({
  name,
  value,
  httpOnly,
}: Pick<Cookie, 'name' | 'value' | 'httpOnly'>): string[] {
  if (value.length < SHORTEST) return [];
  const bare = value.replace(/^"(.*)"$/, '$1');
  const text = percentDecode(bare);
  if (isShownAnyway(text)) return [];
  // A token in base64 may start with a slash too.
  const guarded =
    !text.startsWith('/') && (httpOnly || CREDENTIAL_NAME.test(name)) && !/^[\p{L} ]+ \p{L}+$/u.test(text);
  if (!guarded && !looksRandom(text)) return [];
  const inside = (text.match(/[\w.+/-]{20,}/g) ?? []).filter(looksRandom);
  return [...new Set([bare, ...inside.slice(0, 8)])];
}
