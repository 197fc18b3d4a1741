import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { createPolicy, hostMatcher, urlMatcher } from '@tabwarden/policy';
import * as z from 'zod';
import { causeOf } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';

export type Environment = Record<string, string | undefined>;

/** A kind of value that a setting holds. */
export interface Kind<T> {
  /** What stands for the value in help. A switch has none. */
  placeholder?: string;
  /** Its flag may be repeated. */
  list?: true;
  /** What stands between the items of a list in one string, unless that is a comma. */
  separator?: string;
  /** `T` as it is written in `Settings`, unless that is `string`. */
  type?: string;
  /**
   * Takes the value as JSON or as the text of a flag; relative paths start at `folder`.
   * Its messages continue a sentence that begins with the setting's name.
   */
  schema(folder: string): z.ZodType<T>;
}

/** One message for every way to fail `schema`, which quotes the value as it was given. */
function mustBe<T>(expected: string, schema: z.ZodType<T>): z.ZodType<T> {
  const error = ({ input }: { input: unknown }): string =>
    `must be ${expected}, not ${JSON.stringify(input)?.slice(0, 80)}.`;
  return z.custom((value) => schema.safeParse(value).success, { error }).pipe(schema);
}

function word(placeholder: string): z.ZodType<string> {
  return mustBe(`a ${placeholder}`, z.string().trim().min(1));
}

function numeric(placeholder: string, expected: string, range: () => z.ZodNumber): Kind<number> {
  const digits = /^\s*\d+(\.\d+)?\s*$/;
  const schema = (): z.ZodType<number> =>
    mustBe(expected, z.number().or(z.string().regex(digits).transform(Number)).pipe(range()));
  return { placeholder, type: 'number', schema };
}

export function count(least: number, most: number): Kind<number> {
  return numeric('number', `a whole number from ${least} to ${most}`, () => z.int().min(least).max(most));
}

/** A count, or `auto` to leave the choice to each use. */
export function countOrAuto(least: number, most: number): Kind<number | 'auto'> {
  const expected = `a whole number from ${least} to ${most}, or auto`;
  const schema = (folder: string): z.ZodType<number | 'auto'> =>
    mustBe(expected, z.literal('auto').or(count(least, most).schema(folder)));
  return { placeholder: 'number', type: "number | 'auto'", schema };
}

export function seconds(most: number): Kind<number> {
  return numeric('seconds', `a number of seconds above 0 and at most ${most}`, () =>
    z.number().gt(0).max(most),
  );
}

const SWITCH_WORDS = { truthy: ['true', '1', 'yes', 'on'], falsy: ['false', '0', 'no', 'off'] };

export const toggle: Kind<boolean> = {
  type: 'boolean',
  schema: () => mustBe('true or false', z.coerce.string().trim().pipe(z.stringbool(SWITCH_WORDS))),
};

export function text(placeholder: string): Kind<string> {
  return { placeholder, schema: () => word(placeholder) };
}

export function matching(placeholder: string, pattern: RegExp, expected: string): Kind<string> {
  return { placeholder, schema: () => mustBe(expected, z.string().trim().regex(pattern)) };
}

export function oneOf(placeholder: string, known: readonly string[]): Kind<string> {
  const error = ({ input }: { input: unknown }): string =>
    `names an unknown ${placeholder}, "${input}".${didYouMean(String(input), known) || ` Choose from ${known.join(', ')}.`}`;
  return { placeholder, schema: () => word(placeholder).pipe(z.enum(known, { error })) };
}

/** As `oneOf`, with the choices as its type. */
export function choice<Word extends string>(
  placeholder: string,
  known: readonly Word[],
): Kind<NoInfer<Word>> {
  const { schema } = oneOf(placeholder, known);
  const type = known.map((word) => `'${word}'`).join(' | ');
  return { placeholder, type, schema: schema as Kind<Word>['schema'] };
}

/** A value that `compile` must accept. */
function compiled(placeholder: string, compile: (value: string) => unknown): Kind<string> {
  return {
    placeholder,
    schema: () =>
      word(placeholder).superRefine((value, context) => {
        try {
          compile(value);
        } catch (error) {
          context.addIssue(`is wrong. ${causeOf(error)}`);
        }
      }),
  };
}

export const host: Kind<string> = compiled('host', (pattern) => hostMatcher([pattern]));

export const urlPattern: Kind<string> = compiled('url pattern', (pattern) => urlMatcher([pattern]));

export const range: Kind<string> = compiled('range', (cidr) => createPolicy({ allowAddresses: [cidr] }));

export function url(...schemes: string[]): Kind<string> {
  // The value is left out of the message because it may hold a password.
  const error = `must be a URL that starts with ${schemes.map((name) => `${name}://`).join(' or ')}.`;
  const hasScheme = (address: string): boolean =>
    schemes.some((name) => URL.parse(address)?.protocol === `${name}:`);
  return { placeholder: 'url', schema: () => z.string(error).trim().refine(hasScheme, error) };
}

/** An MCP client starts the server without a shell, so nothing else expands the tilde. */
export function absolute(path: string, folder = '.'): string {
  return resolve(folder, path.replace(/^~(?=$|[/\\])/, homedir));
}

/** A value that does not match `isPath` is a name, and stays as it is. */
export function path(placeholder: string, isPath = /^/): Kind<string> {
  return {
    placeholder,
    schema: (folder) =>
      word(placeholder).transform((name) => (isPath.test(name) ? absolute(name, folder) : name)),
  };
}

export function nameOrPath(placeholder: string): Kind<string> {
  return path(placeholder, /^[.~]|[/\\]/);
}

/** An array of items, or one string of them with commas between. */
export function list(item: Kind<string>, { mayBeEmpty = true } = {}): Kind<string[]> {
  const split = (value: unknown): unknown =>
    typeof value === 'string' ? value.split(',').filter((part) => part.trim()) : value;
  return {
    placeholder: item.placeholder,
    list: true,
    type: 'string[]',
    schema: (folder) =>
      z
        .preprocess(split, mustBe('a list', z.array(z.unknown())))
        .pipe(z.array(item.schema(folder)).min(mayBeEmpty ? 0 : 1, `is empty. Name a ${item.placeholder}.`))
        .transform((items) => [...new Set(items)]),
  };
}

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
export const locale: Kind<string> = spelled('tag', 'a language tag such as de-DE', (text) => {
  const tag = new Intl.Locale(text.replace(/[.@].*/, '').replaceAll('_', '-'));
  // A word such as "German" has the form of a tag too.
  if (tag.language.length > 3) throw new RangeError();
  return tag.baseName;
});

export const timezone: Kind<string> = spelled('zone', 'a time zone such as Europe/Berlin', (timeZone) => {
  const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  // Only the letter case is corrected: Node would also replace a zone's name by an older one.
  return known.toLowerCase() === timeZone.toLowerCase() ? known : timeZone;
});
