export { browserActions } from './actions/description.ts';
export { browserTool } from './actions/tool.ts';
export type { BrowserInput, BrowserResult } from './actions/types.ts';
export { findBrowser } from './browser/process/discovery.ts';
export { type Invocation, parseCommandLine, readCommandLine } from './config/cli/command-line.ts';
export { type Options, resolveSettings, type Settings } from './config/settings.ts';
export { createEngine, type Engine } from './engine/engine.ts';
export type { Operator, SessionView } from './engine/operator.ts';
export { runFlow } from './engine/run-flow.ts';
export type { Session } from './engine/session.ts';
export {
  type Caller,
  createSessionRegistry,
  createSessionRegistry as createHandles,
  type SessionRegistry,
  type SessionRegistry as Handles,
} from './engine/session-registry.ts';
export type { Planner } from './goal/planner/model.ts';
export type { GoalStep, Reranker } from './goal/runtime/types.ts';
export { createGoalTools, type GoalTool } from './goal/tools.ts';
export { importLogins } from './logins/import/import.ts';
export { learnHosts } from './logins/learn/learn.ts';
export { type LoginList, listLogins } from './logins/list.ts';
export { type LoginOptions, login } from './logins/window.ts';
export type { EngineEvent } from './shared/events.ts';
export type { ApprovalRequest, Approver, AuditRecord } from './shared/oversight.ts';
export {
  type CallOptions,
  type ErrorCode,
  type Failure,
  type Result,
  resultContent,
  resultText,
  TabwardenError,
} from './shared/result.ts';
export { withScheme } from './shared/url.ts';
