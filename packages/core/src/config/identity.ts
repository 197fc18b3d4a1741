/** The values by which a browser describes itself to sites. */
import * as z from 'zod';
import type { Kind } from './values.ts';

/** `canonical` gives the standard spelling, and throws for a value that has none. */
function spelled(placeholder: string, expected: string, canonical: (text: string) => string): Kind<string> {
  const error = `must be ${expected}.`;
  return {
    placeholder,
    schema: () =>
      z
        .string(error)
        .trim()
        .transform((text, context) => {
          try {
            return canonical(text);
          } catch {
            context.addIssue(`must be ${expected}, not ${JSON.stringify(text)}.`);
            return z.NEVER;
          }
        }),
  };
}

/** It also takes the form of `LANG`, such as `de_DE.UTF-8`. */
export const locale = spelled('tag', 'a language tag such as de-DE', (text) => {
  const tag = new Intl.Locale(text.replace(/[.@].*/, '').replaceAll('_', '-'));
  // A word such as "German" has the form of a tag too.
  if (tag.language.length > 3) throw new RangeError();
  return tag.baseName;
});

export const timezone = spelled('zone', 'a time zone such as Europe/Berlin', (timeZone) => {
  const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  // Only the letter case is corrected: Node would also replace a zone's name by an older one.
  return known.toLowerCase() === timeZone.toLowerCase() ? known : timeZone;
});
