export type { Dial } from './egress/dial.ts';
export { createGuardedFetch } from './egress/fetch.ts';
export { type EgressProxy, type ProxyOptions, startProxy } from './egress/proxy.ts';
export { isGraphqlQuery } from './requests/graphql.ts';
export { type HttpRequest, requestFields, requestParts } from './requests/request.ts';
export { createRequestRules, type RequestDecision, type RequestRules } from './requests/request-rules.ts';
export { urlMatcher } from './requests/url-pattern.ts';
export { isLoopback } from './rules/address.ts';
export { hostMatcher, namedHostMatcher } from './rules/allowlist.ts';
export { type Binding, checkBinding } from './rules/binding.ts';
export {
  createPolicy,
  type Decision,
  type Policy,
  type PolicyOptions,
  type Refusal,
  RefusalError,
  type Use,
} from './rules/policy.ts';
export { siteOf } from './rules/target.ts';
export { cap } from './text/cap.ts';
export { defuse, fence, unfence } from './text/fence.ts';
export { createRedactor, type Redactor } from './text/redactor.ts';
