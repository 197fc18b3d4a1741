import type { Engine } from '../../engine/engine.ts';
import type { CallOptions } from '../../shared/result.ts';

/** Something that a goal is about to do. The message may hold a page's words. */
export interface GoalStep {
  step: number;
  message: string;
}

export interface GoalOptions extends CallOptions {
  onStep?(step: GoalStep): void;
  /** Whose goal it is, if not the engine's own caller's. */
  binding?: Engine['binding'] | undefined;
}

/** Scores passages for a goal, one number each, higher for better. The passages are untrusted page text. */
export type Reranker = (
  goal: string,
  passages: { text: string; heading: string; url: string }[],
  options: { signal: AbortSignal },
) => Promise<number[]> | number[];
