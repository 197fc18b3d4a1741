export type { Dial } from './egress/dial.ts';
export { createGuardedFetch } from './egress/fetch.ts';
export { type EgressProxy, type ProxyOptions, startProxy } from './egress/proxy.ts';
export { hostMatcher } from './rules/allowlist.ts';
export { type Decision, type Refusal, RefusalError } from './rules/decision.ts';
export { createPolicy, type Policy, type PolicyOptions, type Use } from './rules/policy.ts';
export { cap } from './text/cap.ts';
export { defuse, fence, unfence } from './text/fence.ts';
export { createRedactor, type Redactor } from './text/redactor.ts';
