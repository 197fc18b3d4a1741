export { browserTool } from './actions/tool.ts';
export type { BrowserInput, BrowserResult } from './actions/types.ts';
export { type Options, resolveSettings, type Settings } from './config/settings.ts';
export { createEngine, type Engine } from './engine/engine.ts';
export type { Operator, SessionView } from './engine/operator.ts';
export { runFlow } from './engine/run-flow.ts';
export type { Session } from './engine/session.ts';
export type { Planner } from './goal/planner/model.ts';
export type { GoalStep, Reranker } from './goal/runtime/types.ts';
export { createGoalTools, type GoalTool } from './goal/tools.ts';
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
