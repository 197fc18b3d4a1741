import type { ErrorCode } from '../../shared/error-code.ts';

/** An expected failure inside the page. `passing`: it may clear by itself, so it is worth a retry. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly passing = false,
  ) {
    super(message);
  }
}

export const notActionable = (message: string, passing = false): Refusal =>
  new Refusal('not_actionable', message, passing);
