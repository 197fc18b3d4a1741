/** The commands that run one goal tool. */
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  createGoalTools,
  type GoalStep,
  type GoalTool,
  type Result,
  type Settings,
  TabwardenError,
} from '@tabwarden/core';
import { refusal } from '@tabwarden/core/internal';
import { plannerFromSettings } from '@tabwarden/sdk-tool/internal';
import { type Command, startEngine } from '../command.ts';
import { printable } from '../output.ts';

function showProgress({ step, message }: GoalStep): void {
  if (process.stderr.isTTY) console.error(printable(`${step}. ${message}`));
}

/** Runs one goal tool in a browser of its own. */
async function runGoal(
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
function showFindings(result: Result): string {
  const listed = (label: string, items: unknown): string[] =>
    ((items ?? []) as object[]).map((item) => `${label}: ${Object.values(item).join(' ')}`);
  return [
    ...(result.ok ? [`Status: ${result.status}`, `Page: ${result.title}`, `URL: ${result.finalUrl}`] : []),
    ...(result.note ? [`Note: ${result.note}`] : []),
    ...listed('Step', result.steps),
    ...listed('Link', result.links),
    ...listed('Skipped', result.skipped),
    ...(result.ok ? listed('Blocked', result.blocked) : []),
    ...(result.findings ? ['', result.findings] : []),
  ].join('\n');
}

export const browse: Command = {
  summary: 'Find something on a site, and quote it',
  positionals: ['url', 'goal...'],
  flags: {
    keywords: {
      placeholder: 'words',
      summary: 'Up to 10 other words or phrases that the site might use, with commas between them',
      repeats: true,
    },
  },
  run: ({ positionals: [url, goal], lists, settings }, signal) =>
    runGoal('browse_for', { url, goal, keywords: lists.keywords?.join() }, settings, signal),
  show: showFindings,
};

export const act: Command = {
  summary: 'Have a model do something on a site. It may click, type and submit',
  positionals: ['url', 'goal...'],
  async run({ positionals: [url, goal], settings }, signal) {
    if (!settings.model) throw refusal('act needs a model. Give --model and --model-url.');
    if (settings.readOnly) throw refusal('act contradicts --read-only. Use browse.');
    // Whoever types `act` has allowed it to write.
    return runGoal('act_for', { url, goal }, { ...settings, allowWrites: true }, signal);
  },
  show: showFindings,
};

/** A new folder each time, so that no earlier picture is overwritten. */
async function defaultPath(outputDir = tmpdir()): Promise<string> {
  await mkdir(outputDir, { recursive: true });
  return join(await mkdtemp(join(outputDir, 'screenshot-')), 'page.jpg');
}

export const screenshot: Command = {
  summary: 'Save a picture of a page',
  positionals: ['url'],
  flags: {
    out: { placeholder: 'file', summary: 'The JPEG file to write. Default: a new one in the output folder' },
    part: { placeholder: 'number', summary: 'Which part of a long page. Default: 1' },
  },
  async run({ positionals: [url], flags: { out, part }, settings }, signal) {
    const result = await runGoal('screenshot_page', { url, part }, settings, signal);
    if (!result.ok) return result;
    try {
      const path = typeof out === 'string' ? resolve(out) : await defaultPath(settings.outputDir);
      await writeFile(path, String(result.image).split(',')[1] ?? '', 'base64');
      return { ...result, path };
    } catch (error) {
      throw new TabwardenError(
        'storage_failed',
        `The picture could not be saved: ${(error as Error).message}.`,
      );
    }
  },
  show({ ok, path, part, parts }) {
    if (!ok) return '';
    return parts === 1 ? String(path) : `${path}\nPart ${part} of ${parts}. Choose another with --part.`;
  },
};
