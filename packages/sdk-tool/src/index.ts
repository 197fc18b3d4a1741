export type { ApprovalRequest, GoalStep, GoalTool, Reranker, Result } from '@tabwarden/core';
export { plannerFromSettings } from './planner.ts';
export { type BrowserToolOptions, type BrowserTools, createBrowserTools } from './tools.ts';
