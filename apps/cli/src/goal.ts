import { createGoalTools, type GoalStep, type GoalTool, type Result, type Settings } from '@tabwarden/core';
import { plannerFromSettings } from '@tabwarden/sdk-tool';
import { printable } from './command.ts';
import { startEngine } from './engine.ts';

function showProgress({ step, message }: GoalStep): void {
  if (process.stderr.isTTY) console.error(printable(`${step}. ${message}`));
}

/** Runs one goal tool in a browser of its own. */
export async function runGoal(
  name: string,
  input: object,
  settings: Settings,
  signal: AbortSignal,
): Promise<Result> {
  const engine = await startEngine(settings);
  const tools = createGoalTools(engine, { planner: plannerFromSettings(settings), onStep: showProgress });
  return (tools.find((tool) => tool.name === name) as GoalTool)
    .handler(input, { signal })
    .finally(engine.close);
}

/** The result of `browse_for` or `act_for` for a person. */
export function showFindings(result: Result): string {
  const listed = (label: string, items: unknown): string[] =>
    ((items ?? []) as object[]).map((item) => `${label}: ${Object.values(item).join(' ')}`);
  return [
    ...(result.ok ? [`Status: ${result.status}`, `Page: ${result.title}`, `URL: ${result.finalUrl}`] : []),
    ...(result.note ? [`Note: ${result.note}`] : []),
    ...listed('Step', result.steps),
    ...listed('Skipped', result.skipped),
    ...(result.ok ? listed('Blocked', result.blocked) : []),
    ...(result.findings ? ['', result.findings] : []),
  ].join('\n');
}
