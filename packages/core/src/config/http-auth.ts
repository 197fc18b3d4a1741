import * as z from 'zod';
import { didYouMean } from '../shared/spelling.ts';
import { hostList, variableName } from './secrets.ts';
import type { Kind } from './values.ts';

const ENTRY = '{"hosts": ["staging.example.com"], "username": "ann", "env": "VARIABLE"}';

// No message quotes a value other than a host: people put the password itself there by mistake.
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
