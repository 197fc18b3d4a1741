import {
  createEngine,
  createGoalTools,
  type GoalStep,
  type GoalTool,
  type Options,
  type Reranker,
  resolveSettings,
  TabwardenError,
} from '@tabwarden/core';
import { type Model, plannerFromModel, plannerFromSettings } from './planner.ts';

export interface BrowserToolOptions extends Omit<Options, 'model'> {
  /** The hosts that may be visited. `['*']` says any public host. */
  allowHosts: readonly string[];
  /** An AI SDK language model, or with `modelUrl` the name of an OpenAI-compatible one. */
  model?: Model | string;
  /** Reorders the best passages before they are quoted. */
  reranker?: Reranker;
  /** Hears of each step of every goal. */
  onStep?(step: GoalStep): void;
}

export interface BrowserTools {
  /** In the shape of a Coresource `AgentTool`. */
  tools: GoalTool[];
  /** Ends running calls and stops the browser. */
  close(): Promise<void>;
}

/** Checks the options that are not settings, and the one setting that has no default here. */
function checkOptions({ allowHosts, model, reranker, onStep }: BrowserToolOptions): void {
  function refuse(problem: string): never {
    throw new TabwardenError('invalid_setting', problem);
  }
  if (!allowHosts)
    refuse("allowHosts is required. List the hosts that may be visited, or give ['*'] for any public host.");
  if (model && typeof model !== 'string' && !model.specificationVersion)
    refuse('model must be an AI SDK language model, or a name beside modelUrl.');
  if (reranker && typeof reranker !== 'function') refuse('reranker must be a function.');
  if (onStep && typeof onStep !== 'function') refuse('onStep must be a function.');
}

/**
 * The goal tools, on one guarded browser that starts with the first call.
 * Throws a `TabwardenError` with the code `invalid_setting` for a bad option.
 *
 * @example
 * const { tools, close } = createBrowserTools({ allowHosts: ['docs.example.com'] });
 * const agent = createAgent({ type: 'agent', tools });
 */
export function createBrowserTools(options: BrowserToolOptions): BrowserTools {
  const { model, reranker, onStep, ...rest } = { ...options };
  const settings = resolveSettings(typeof model === 'string' ? { ...rest, model } : rest);
  checkOptions({ ...options });
  const planner =
    model && typeof model !== 'string' ? plannerFromModel(() => model) : plannerFromSettings(settings);
  const engine = createEngine(settings);
  return { tools: createGoalTools(engine, { planner, reranker, onStep }), close: engine.close };
}
