export { browserTool } from './actions/tool.ts';
export { findBrowser } from './browser/discovery.ts';
export { type Caller, createHandles, type Handles } from './browser/handles.ts';
export type { Session } from './browser/session.ts';
export { type Invocation, readCommandLine } from './config/command-line.ts';
export { type Options, resolveSettings, type Settings } from './config/settings.ts';
export { resultText } from './dispatch/fitting.ts';
export { createEngine, type Engine } from './engine.ts';
export { type CallOptions, type ErrorCode, type Failure, type Result, TabwardenError } from './result.ts';
