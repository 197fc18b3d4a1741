import { createRequestRules } from '@tabwarden/policy';
import * as z from 'zod';
import { causeOf } from '../shared/result.ts';
import type { Kind } from './values.ts';

/** A URL may hold commas, so one string of several rules has a line for each. Their order and repeats are kept. */
export const rules: Kind<string[]> = {
  placeholder: 'rule',
  list: true,
  separator: '\n',
  type: 'string[]',
  schema: () =>
    z
      .preprocess(
        (value) => (typeof value === 'string' ? value.trim().split(/\s*\n\s*/) : value),
        z.array(z.string('must hold each rule as one string.').trim(), 'must be a list of rules.'),
      )
      .superRefine((all, context) => {
        try {
          createRequestRules({ rules: all });
        } catch (error) {
          context.addIssue(`is wrong. ${causeOf(error)}`);
        }
      }),
};

/** The position of the first rule with this decision, from 1. It is 0 if there is none. */
export const firstRuleThat = (decision: 'allow' | 'ask', all: string[]): number =>
  all.findIndex((rule) => rule.toLowerCase().startsWith(decision)) + 1;

export const mayAsk = (settings: { rules: string[]; writes: string }): boolean =>
  settings.writes === 'ask' || firstRuleThat('ask', settings.rules) > 0;
