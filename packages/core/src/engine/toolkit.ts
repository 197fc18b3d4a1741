/** What a program needs beside `Engine` and `Session` to write a tool of its own: schemas, and functions without state. */
export type { InputOf, Outcome } from '../actions/action.ts';
export { LIMITS, url } from '../actions/fields.ts';
export { fieldsOf, jsonSchemaOf, parseInput } from '../actions/input.ts';
export type { OperationInput, OperationOutput, Operations } from '../actions/operations/operation.ts';
export { loginRequired } from '../actions/operations/reading.ts';
export { answeredWith } from '../actions/operations/sending.ts';
export {
  blocked,
  dialogs,
  encodedPicture,
  findings,
  ownId,
  report,
  request,
  type Some,
  siteText,
  siteTextUpTo,
} from '../actions/output.ts';
export { browserTool, type ToolDefinition } from '../actions/tool.ts';
export type { Fetched, Fetcher } from '../browser/cdp/fetcher.ts';
export type { FormControl } from '../injected/goal/forms.ts';
export { checkedVisit } from '../session/visits.ts';
