export { type CallOptions, type ErrorCode, type Failure, type Result, TabwardenError } from './result.ts';
