import { cap } from '../text/cap.ts';
import { described, isWrite, readOnlyReason } from './read-only.ts';
import { type Finding, findingsFor } from './readings.ts';
import { type HttpRequest, isWriting } from './request.ts';
import { parseRule, type Rule, VERDICTS, type Verdict, withAnyQuery } from './rule.ts';

export interface RequestRuleOptions {
  /** Each is `<allow|ask|deny> <METHOD|write|*> <url pattern> [field=NAME[=VALUE]] [mutation=NAME]`. The first match decides. */
  rules?: readonly string[];
  /** Decides a write that no rule matches. The default is `allow`. */
  writes?: Verdict;
  /** Refuses a write that no `allow` rule passes; with `'always'`, every write. */
  readOnly?: boolean | 'always';
  /** URL prefixes that read by POST or WebSocket. What they cover is no write. */
  allowPost?: readonly string[];
}

export interface RequestDecision {
  verdict: Verdict;
  /** Of a denial. */
  code?: 'rule_denied' | 'read_only';
  reason: string;
  /** The rule that decided, if one did. Its position counts from 1. */
  rule?: { position: number; text: string };
  /** Whether the request may change something on its server. */
  write: boolean;
}

export interface RequestRules {
  /** Needs no network. Where the request can be read in several ways, the strictest decision counts. */
  decide(request: HttpRequest): Promise<RequestDecision>;
  /** Which requests can get another verdict than `allow`. The others need not be shown to `decide`. */
  readonly scope: 'none' | 'writes' | 'all';
}

const DOES: Record<Verdict, string> = { allow: 'allows', ask: 'asks the operator about', deny: 'denies' };
const OTHER_READING = ' A server could read the request so, or a part of it cannot be seen.';
const INSIDE_TLS = ' Its path is inside TLS, so only an earlier rule for the whole host can allow it.';

/**
 * Compiles the rules for what an agent may send. Throws a TypeError on a bad rule.
 *
 * @example
 * const rules = createRequestRules({ rules: ['deny write https://db.example.com/* field=delete'] });
 * (await rules.decide({ method: 'POST', url: 'https://db.example.com/?delete=1' })).verdict; // 'deny'
 */
export function createRequestRules(options: RequestRuleOptions = {}): RequestRules {
  const { writes = 'allow', readOnly = false } = options;
  if (!VERDICTS.includes(writes)) throw new TypeError(`writes must be allow, ask or deny, not "${writes}".`);
  const rules = (options.rules ?? []).map(parseRule);
  const prefixes = (options.allowPost ?? []).map((prefix) => new URL(prefix));
  const limits = rules.filter(({ verdict }) => verdict !== 'allow');

  function decisionOf(request: HttpRequest, write: boolean, finding: Finding): RequestDecision {
    const { rule, byOtherReading } = finding;
    const passes = rule?.verdict === 'allow' && readOnly !== 'always';
    if (write && readOnly && !passes && rule?.verdict !== 'deny')
      return { verdict: 'deny', code: 'read_only', reason: readOnlyReason(request), write };
    const verdict = rule?.verdict ?? (write ? writes : 'allow');
    const decision = { verdict, ...(verdict === 'deny' && { code: 'rule_denied' as const }), write };
    const what = described(request);
    const doubt = verdict === 'allow' ? '' : request.originOnly ? INSIDE_TLS : OTHER_READING;
    const note = byOtherReading || (request.originOnly && !rule) ? doubt : '';
    if (!rule) {
      const fallback = write ? `--writes ${writes} decides` : 'it does not write';
      return { ...decision, reason: `No rule matches ${what}, and ${fallback}.${note}` };
    }
    const { position, text } = rule;
    const reason = `Rule ${position} (${cap(text, 200)}) ${DOES[verdict]} ${what}.${note}`;
    return { ...decision, reason, rule: { position, text } };
  }

  async function strictestFor(request: HttpRequest, write: boolean, list: Rule[]): Promise<RequestDecision> {
    const strictness = ({ verdict }: RequestDecision): number => VERDICTS.indexOf(verdict);
    // Among equals, the reason that needs no other reading is the clearest.
    return (await findingsFor(request, list, write))
      .toSorted((a, b) => Number(a.byOtherReading) - Number(b.byOtherReading))
      .map((finding) => decisionOf(request, write, finding))
      .reduce((strictest, next) => (strictness(next) > strictness(strictest) ? next : strictest));
  }

  /** Says so if only the query keeps a rule from allowing the request. */
  async function noteOnQuery(request: HttpRequest, write: boolean): Promise<string> {
    const hasQuery = new URL(request.url).search !== '';
    const wider = rules.map((rule) => (rule.verdict === 'allow' ? withAnyQuery(rule, hasQuery) : rule));
    const { verdict, rule } = await strictestFor(request, write, wider);
    if (verdict !== 'allow' || !rule) return '';
    return ` Only its query keeps rule ${rule.position} from allowing it. This rule would match: ${cap(rule.text, 200)}`;
  }

  const mayLimitReads = limits.some(
    ({ method, mutation }) => mutation !== undefined || method === '*' || !isWriting(method),
  );
  const mayLimitWrites = limits.length > 0 || writes !== 'allow' || readOnly !== false;
  return {
    scope: mayLimitReads ? 'all' : mayLimitWrites ? 'writes' : 'none',
    async decide(given) {
      const request = { ...given, method: given.method.toUpperCase() };
      const write = await isWrite(request, prefixes);
      const decision = await strictestFor(request, write, rules);
      if (decision.verdict === 'allow') return decision;
      return { ...decision, reason: decision.reason + (await noteOnQuery(request, write)) };
    },
  };
}
