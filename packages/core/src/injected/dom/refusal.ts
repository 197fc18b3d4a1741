import type { ErrorCode } from '../../shared/result.ts';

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
