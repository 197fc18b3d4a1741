/**
 * The settings that name a password's variable. No message quotes a value other than a host: people put the
 * password itself there by mistake.
 */
import * as z from 'zod';
import { isObject } from '../shared/objects.ts';
import { didYouMean } from '../shared/spelling.ts';
import { host, type Kind, list, toggle } from './values.ts';

const SECRET = '{"env": "VARIABLE", "hosts": ["example.com"]}';

function secretError(issue: z.core.$ZodRawIssue): string {
  const name = String(issue.path?.[0]);
  if (issue.code !== 'unrecognized_keys')
    return `needs ${SECRET} for ${name}; the value goes in that variable.`;
  const [stray = ''] = issue.keys;
  return `has an unknown key "${stray}" in ${name}.${didYouMean(stray, ['env', 'hosts', 'totp']) || ` Write ${SECRET}.`}`;
}

function nameError({ input }: z.core.$ZodRawIssue): string {
  return `has "${input}", but a name is letters, digits, _, . and -.`;
}

/** `z.record` refuses an instance of a class, and drops a `__proto__` key in silence. */
function toMap(value: unknown): unknown {
  return isObject(value) ? new Map(Object.entries(value)) : value;
}

const variableName = (): z.ZodType<string> =>
  z
    .string('must be the name of an environment variable.')
    .trim()
    .regex(/^[a-z_]\w*$/i);

const hostList = (folder: string): z.ZodType<string[]> =>
  z.preprocess((value) => value ?? [], list(host, { mayBeEmpty: false }).schema(folder));

export const secrets: Kind<Record<string, { env: string; hosts: string[]; totp?: boolean }>> = {
  type: 'Record<string, { env: string; hosts: string[]; totp?: boolean }>',
  schema(folder) {
    const fields = { env: variableName(), hosts: hostList(folder), totp: toggle.schema(folder).optional() };
    const secret = z.strictObject(fields, { error: secretError });
    const name = z.string().regex(/^[\w.-]+$/, { error: nameError });
    return z
      .preprocess(toMap, z.map(name, secret, `must be an object such as {"NAME": ${SECRET}}.`))
      .transform((entries) => Object.fromEntries(entries));
  },
};

const ENTRY = '{"hosts": ["staging.example.com"], "username": "ann", "env": "VARIABLE"}';

function entryError(issue: z.core.$ZodRawIssue): string {
  if (issue.code !== 'unrecognized_keys') return `needs entries such as ${ENTRY}.`;
  const [stray = ''] = issue.keys;
  const help = didYouMean(stray, ['hosts', 'username', 'env']);
  return `has an unknown key "${stray}".${help || ` Write ${ENTRY}; the password goes in that variable.`}`;
}

/** Whether a host pattern stands for every host. */
export const isAnyHost = (pattern: string): boolean => /(^|[\s,])\*(?!\.)/.test(pattern);

export const httpAuth: Kind<{ hosts: string[]; username: string; env: string }[]> = {
  type: '{ hosts: string[]; username: string; env: string }[]',
  schema(folder) {
    const hosts = hostList(folder).refine(
      (patterns) => !patterns.some(isAnyHost),
      'would give the password to any site that asks. Name the hosts.',
    );
    const username = z.string('must be the name to sign in with.');
    const entry = z.strictObject({ hosts, username, env: variableName() }, { error: entryError });
    return z.array(entry, `must be a list such as [${ENTRY}].`);
  },
};
