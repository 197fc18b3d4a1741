import type { Fields } from '../../shared/result.ts';

export interface PlannerCall {
  /** The name of one of the request's tools, if the model got it right. */
  name: string;
  /** An object, or the text that the model sent if that was not JSON. */
  input: unknown;
  /** Anything that the planner needs in order to repeat the call to its model. It comes back unchanged in `history`. */
  memo?: unknown;
}

export interface PlannerRequest {
  system: string;
  task: string;
  /**
   * The calls so far, oldest first. Those without a `memo` come first, and belong in the opening message: a snapshot
   * that no model asked for, and all calls from before the history last grew too long, whose old results are then
   * shortened. At any other time, the history is only added to.
   */
  history: (PlannerCall & { result: string })[];
  tools: { name: string; description: string; inputSchema: Fields }[];
  signal: AbortSignal;
}

/** Asks a model for its next calls. It throws if the model cannot be reached. */
export type Planner = (request: PlannerRequest) => Promise<{
  calls: PlannerCall[];
  /** Input and output together. Without it, four characters count as a token. */
  tokens?: number;
  /** The reply ended at the provider's limit on its length. */
  cutOff?: boolean;
}>;
