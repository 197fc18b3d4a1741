/** Many frameworks let a header or a field name another method than the request's own. */
import { type Field, looseFormFields } from './formats.ts';
import { type Content, type HttpRequest, isWriting } from './request.ts';

/** Stands for a method that cannot be known, and so may be any. */
export const UNKNOWN_METHOD = '?';

/** Tried on a name's letters alone. */
const OVERRIDE = /^x?(http|original|forwarded|request|real|rest)method$|methodoverride|override(http)?method/;
/** PHP reads a leading dot or space as an underscore. */
const UNDERSCORE_METHOD = /(^[\s.$]+|^_+|[[.]_+)method[\s_\]]*($|\[)/;
/** A plain `method` more often names a remote procedure, so only these count there. */
const WRITING_METHOD = /^(PUT|PATCH|DELETE|MERGE)$/;

const lettersOf = (name: string): string => name.replace(/[^a-z]/g, '');

function namedBy(fields: Field[], method: string): string[] {
  return fields.flatMap(({ name: written, key = written, value }) => {
    const name = key
      .slice(-200)
      .toLowerCase()
      .replace(/[\0\\]/g, '');
    if (!lettersOf(name).includes('method')) return [];
    const named = value.trim().toUpperCase();
    const overrides =
      UNDERSCORE_METHOD.test(name) ||
      OVERRIDE.test(lettersOf(name)) ||
      (method === 'POST' && /^x?method$/.test(lettersOf(name)) && WRITING_METHOD.test(named));
    return overrides && named !== '' && named !== method ? [named] : [];
  });
}

/** The other methods that a header or the URL names. */
export function overridesInHead({ url, method, headers = {} }: HttpRequest): string[] {
  const { pathname, search } = new URL(url);
  const fields = Object.entries(headers).map(([name, value]) => ({ name, value }));
  const named = namedBy([...fields, ...looseFormFields(pathname + search)], method);
  // Servers have headers of their own for this, which they heed on a POST. None makes it a read.
  const unusual = fields
    .filter(({ name }) => method === 'POST' && /^x[-_].*method/i.test(name))
    .map(({ value }) => value.trim().toUpperCase())
    .map((value) => (isWriting(value) ? value : method));
  return [...named, ...unusual];
}

/** The other methods that the body of a POST names, read as any type. */
export function overridesInBody({ method }: HttpRequest, { body, possible }: Content): string[] {
  if (method !== 'POST') return [];
  return body === undefined ? [UNKNOWN_METHOD] : namedBy(possible, method);
}
