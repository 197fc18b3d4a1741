import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { isObject } from '../shared/objects.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { readJsonFile } from './json-file.ts';
import { keys, type Name, PREFIX, variables } from './names.ts';
import type { Key } from './table.ts';

/** The checked values of one source, each with the name it was given by, for messages. */
export type Source = Map<Key, { value: unknown; label: string }>;
export type Environment = Record<string, string | undefined>;

/** Variables that are no setting, so that their values never stand in a flag or a file. */
export const OTHER_VARIABLES: Record<string, string> = {
  CONFIG: 'The settings file, when there is no `--config`',
  SESSION: 'The session of shell commands, when there is no `--session`',
  TOKEN: 'The bearer token that HTTP clients must send',
  OPERATOR_TOKEN: "The console's token, in the place of a random one",
  PROFILE_KEY: 'The key that encrypts the profile',
  MODEL_API_KEY: 'The key for `--model-url`',
};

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

export function fromFile(file: string): Source {
  const content = readJsonFile(file, (problem) => refusal(`The settings file ${file} ${problem}`));
  if (!isObject(content)) throw refusal(`The settings file ${file} must hold one JSON object.`);
  return fromObject(content, file);
}

/** `secretVariables` are those that secrets read, which may carry the prefix too. */
export function fromEnvironment(
  environment: Environment,
  secretVariables: string[],
  folder?: string,
): Source {
  const source: Source = new Map();
  for (const [variable, raw = ''] of Object.entries(environment)) {
    if (!variable.startsWith(PREFIX) || secretVariables.includes(variable)) continue;
    const word = variable.slice(PREFIX.length);
    if (Object.hasOwn(OTHER_VARIABLES, word)) continue;
    const name = variables.get(word);
    if (!name) {
      const help = didYouMean(word, [...variables.keys(), ...Object.keys(OTHER_VARIABLES)], PREFIX);
      throw refusal(`Unknown environment variable ${variable}.${help}`);
    }
    // Container templates pass an unset variable on as an empty one. Only the allowlist must not take that for `*`.
    if (raw !== '' || name.key === 'allowHosts') put(source, name, variable, raw, folder);
  }
  return source;
}
