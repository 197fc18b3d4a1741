export type {
  ApprovalRequest,
  BrowserInput,
  BrowserResult,
  GoalStep,
  GoalTool,
  Reranker,
  Result,
} from '@tabwarden/core';
export { resultContent } from '@tabwarden/core';
export { plannerFromSettings } from './planner.ts';
export { type BrowserTool, type BrowserToolOptions, type BrowserTools, createBrowserTools } from './tools.ts';
