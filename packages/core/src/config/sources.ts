import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { type Key, type Setting, table } from './table.ts';

/** The checked values of one source, each with the name it was given by, for messages. */
export type Source = Map<Key, { value: unknown; label: string }>;

/** What one spelling of a setting stands for. */
export interface Name {
  key: Key;
  setting: Setting;
  /** The spelling means the reverse of the setting, as `--headed` does. */
  reversed?: boolean;
}

/** By the spellings that options and files use. */
export const keys = new Map<string, Name>();
for (const [key, setting] of Object.entries(table) as [Key, Setting][]) {
  keys.set(key, { key, setting });
  if (setting.alias) keys.set(setting.alias, { key, setting });
  if (setting.opposite) keys.set(setting.opposite, { key, setting, reversed: true });
}

export function refusal(message: string): TabwardenError {
  return new TabwardenError('invalid_setting', message);
}

function problemOf({ issues }: z.ZodError): string {
  // A misspelt key is also why the right one is missing.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const [entry, field] = issue?.path.map(String) ?? [];
  return `${field ? `has ${entry}, whose "${field}" ` : ''}${issue?.message}`;
}

export function put(source: Source, name: Name, label: string, raw: unknown, folder = '.'): void {
  let value: unknown;
  try {
    value = name.setting.kind.schema(folder).parse(raw);
  } catch (error) {
    throw refusal(`${label} ${causeOf(error instanceof z.ZodError ? problemOf(error) : error)}`);
  }
  if (name.reversed) value = !value;
  const earlier = source.get(name.key);
  if (earlier && !isDeepStrictEqual(earlier.value, value)) {
    const clash = earlier.label === label ? 'has two values' : `contradicts ${earlier.label}`;
    throw refusal(`${label} ${clash}. Keep one.`);
  }
  source.set(name.key, { value, label });
}

/** In-process options, or the content of `file`. */
export function fromObject(object: object, file?: string): Source {
  const source: Source = new Map();
  const place = file ? ` in ${file}` : '';
  for (const [key, raw] of Object.entries(object)) {
    const name = keys.get(key);
    if (!name) throw refusal(`Unknown setting "${key}"${place}.${didYouMean(key, keys.keys())}`);
    if (raw !== undefined && raw !== null) put(source, name, key + place, raw, file && dirname(file));
  }
  return source;
}
