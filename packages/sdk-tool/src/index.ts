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
export { type BrowserTool, type BrowserToolOptions, type BrowserTools, createBrowserTools } from './tools.ts';
