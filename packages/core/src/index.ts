export { type Invocation, readCommandLine } from './config/command-line.ts';
export { type Options, resolveSettings, type Settings } from './config/settings.ts';
export { type CallOptions, type ErrorCode, type Failure, type Result, TabwardenError } from './result.ts';
export { findBrowser } from './browser/discovery.ts';
