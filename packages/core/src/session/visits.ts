import type { Policy } from '@tabwarden/policy';
import { type ErrorCode, TabwardenError } from '../shared/result.ts';

/** A URL that the policy refused before the browser was asked for it. */
export class VisitRefused extends TabwardenError {
  constructor(
    readonly url: string,
    code: ErrorCode,
    reason: string,
  ) {
    super(code, reason);
  }
}

/** The URL as it will be asked for. Throws if the policy refuses the visit. */
export function checkedVisit(policy: Policy, address: string): string {
  const decision = policy.checkUrl(address);
  if (decision.allowed) return decision.url;
  throw new VisitRefused(decision.url, decision.code, decision.reason);
}
