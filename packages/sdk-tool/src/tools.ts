import {
  type Approver,
  type BrowserInput,
  type BrowserResult,
  browserTool,
  type CallOptions,
  createGoalTools,
  type GoalStep,
  type GoalTool,
  type Options,
  type Reranker,
  resolveSettings,
} from '@tabwarden/core';
import { createSessionRegistry, refusal, toFailure } from '@tabwarden/core/internal';
import { createEngineWithConsole } from './internal.ts';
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
  /** Decides the requests that an `ask` rule holds. A goal waits for it until its deadline. */
  onApproval?: Approver;
}

/** Drives one browser session, step by step. */
export interface BrowserTool extends Omit<GoalTool, 'name' | 'handler'> {
  name: 'browser';
  /** Expected failures are returned, never thrown. */
  handler<Action extends BrowserInput['action']>(
    input: BrowserInput & { action: Action },
    options?: CallOptions,
  ): Promise<BrowserResult<Action>>;
}

type Named<Name> = Name extends string ? GoalTool & { name: Name } : never;

/** Its `name` tells the compiler which it is. */
type AnyTool = BrowserTool | Named<'browse_for' | 'screenshot_page' | 'submit_form' | 'act_for'>;

export interface BrowserTools<Tool = GoalTool> {
  /** In the shape of a Coresource `AgentTool`. */
  tools: Tool[];
  /** Ends running calls and stops the browser. */
  close(): Promise<void>;
}

/** Checks the options that are not settings, and the one setting that has no default here. */
function checkOptions({ allowHosts, model, reranker, onStep, onApproval }: BrowserToolOptions): void {
  if (!allowHosts)
    throw refusal(
      "allowHosts is required. List the hosts that may be visited, or give ['*'] for any public host.",
    );
  if (model && typeof model !== 'string' && !model.specificationVersion)
    throw refusal('model must be an AI SDK language model, or a name beside modelUrl.');
  for (const [name, given] of Object.entries({ reranker, onStep, onApproval }))
    if (given && typeof given !== 'function') throw refusal(`${name} must be a function.`);
}

/**
 * The goal tools, or those that `tools` names, on one guarded browser that starts with the first call.
 * Throws a `TabwardenError` with the code `invalid_setting` for a bad option.
 *
 * @example
 * const { tools, close } = createBrowserTools({ allowHosts: ['docs.example.com'] });
 * const agent = createAgent({ type: 'agent', tools });
 */
export function createBrowserTools<const Name extends string = never>(
  options: BrowserToolOptions & { tools?: readonly Name[] },
): BrowserTools<string extends Name ? GoalTool : 'browser' extends Name ? AnyTool : GoalTool>;
export function createBrowserTools(options: BrowserToolOptions): BrowserTools<unknown> {
  const { model, reranker, onStep, onApproval, ...rest } = { ...options };
  const settings = resolveSettings(typeof model === 'string' ? { ...rest, model } : rest);
  checkOptions({ ...options });
  const planner =
    model && typeof model !== 'string' ? plannerFromModel(() => model) : plannerFromSettings(settings);
  const engine = createEngineWithConsole(settings, { onApproval });
  const goals = createGoalTools(engine, { planner, reranker, onStep });
  const { call } = createSessionRegistry(engine).connect({ owner: true });
  const all: GoalTool[] = [{ ...browserTool(settings), handler: call }, ...goals];
  const tools = rest.tools
    ? settings.tools.flatMap((name) => all.filter((tool) => tool.name === name))
    : goals;
  /** No call runs before the console is there, or at all if it cannot start. */
  const afterConsole = (tool: GoalTool): GoalTool => ({
    ...tool,
    handler: (...given) => engine.consoleUrl.then(() => tool.handler(...given), toFailure),
  });
  return { tools: settings.consolePort === undefined ? tools : tools.map(afterConsole), close: engine.close };
}
