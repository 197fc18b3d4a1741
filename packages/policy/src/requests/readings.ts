/** Matches one request against rules, in each way that a server might read it. */

import { fieldMatch } from './field-rule.ts';
import { type Mutations, mutationsIn } from './graphql.ts';
import { overridesInBody, overridesInHead, UNKNOWN_METHOD } from './method-override.ts';
import { type Content, contentOf, type HttpRequest, isSocket, isWriting } from './request.ts';
import type { Rule } from './rule.ts';
import { addressOf, type Match } from './url-pattern.ts';

/** One thing that a server might do with the request. */
interface Reading {
  method: string;
  /** The mutation that it runs. `null`: one that cannot be seen. */
  mutation: string | null | undefined;
}

/** A rule that decides one reading, or no rule for a reading that none decides. */
export interface Finding {
  rule: Rule | undefined;
  /** The request does not match as it is written. */
  byOtherReading: boolean;
}

const MAX_READINGS = 1000;

function methodMatch(rule: Rule, method: string, write: boolean): Match {
  if (rule.method === '*' || rule.method === method) return 'yes';
  if (rule.method === 'write') return write ? 'yes' : 'no';
  if (method === UNKNOWN_METHOD) return isWriting(rule.method) ? 'maybe' : 'no';
  // Servers answer a HEAD by running the GET.
  return method === 'HEAD' && rule.method === 'GET' ? 'maybe' : 'no';
}

function mutationMatch(rule: Rule, { mutation }: Reading): Match {
  if (rule.mutation === undefined || rule.mutation === mutation) return 'yes';
  return mutation === null || rule.mutation.toLowerCase() === mutation?.toLowerCase() ? 'maybe' : 'no';
}

const all = (...matches: Match[]): Match =>
  matches.includes('no') ? 'no' : matches.includes('maybe') ? 'maybe' : 'yes';

function readingsOf(request: HttpRequest, content: Content, found: Mutations | undefined): Reading[] {
  const overrides = [...overridesInHead(request), ...overridesInBody(request, content)];
  const methods = [...new Set([request.method, ...overrides])];
  const mutations: Reading['mutation'][] = [...(found?.names ?? []), ...(found?.hidden ? [null] : [])];
  if (mutations.length === 0) mutations.push(undefined);
  if (methods.length * mutations.length > MAX_READINGS)
    return [UNKNOWN_METHOD, request.method, 'GET'].map((method) => ({ method, mutation: null }));
  return methods.flatMap((method) => mutations.map((mutation) => ({ method, mutation })));
}

/** For each reading, the first rule that surely matches, and the earlier ones that may. */
export async function findingsFor(request: HttpRequest, rules: Rule[], write: boolean): Promise<Finding[]> {
  const address = addressOf(request);
  const near = rules
    .map((rule) => ({ rule, url: rule.url.matches(address) }))
    .filter(({ url }) => url !== 'no');
  if (near.length === 0) return [{ rule: undefined, byOtherReading: false }];

  const content = contentOf(request);
  const mutations = near.some(({ rule }) => rule.mutation) ? await mutationsIn(content) : undefined;
  const candidates = near.map(({ rule, url }) => ({
    rule,
    url,
    field: rule.field ? fieldMatch(rule.field, content) : ('yes' as const),
  }));
  return readingsOf(request, content, mutations).flatMap((reading) => {
    const findings: Finding[] = [];
    const overridden = reading.method !== request.method;
    for (const { rule, url, field } of candidates) {
      let method = methodMatch(rule, reading.method, write);
      // A WebSocket opens with a GET, but a rule about pages is not meant for it.
      if (isSocket(request) && rule.method === 'GET' && !rule.url.forSockets)
        method = url === 'yes' ? 'maybe' : 'no';
      // Some servers run a mutation that comes by GET.
      if (method === 'no' && rule.mutation && rule.mutation === reading.mutation) method = 'maybe';
      const match = all(url, method, field, mutationMatch(rule, reading));
      if (match === 'yes') return [...findings, { rule, byOtherReading: overridden }];
      if (match === 'maybe' && rule.verdict !== 'allow') findings.push({ rule, byOtherReading: true });
    }
    return [...findings, { rule: undefined, byOtherReading: overridden }];
  });
}
