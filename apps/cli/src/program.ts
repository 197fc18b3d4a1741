/** All the commands, and the running of any command line. */
import { type Invocation, parseCommandLine } from '@tabwarden/command-line';
import { TabwardenError } from '@tabwarden/core';
import { refusal, toFailure } from '@tabwarden/core/internal';
import manifest from '../package.json' with { type: 'json' };
import type { Command } from './command.ts';
import { audit } from './commands/audit.ts';
import { check } from './commands/check.ts';
import { config } from './commands/config.ts';
import { consoles } from './commands/consoles.ts';
import { doctor } from './commands/doctor.ts';
import { exportCommand, parameterizeCommand } from './commands/flows.ts';
import { act, browse, screenshot } from './commands/goals.ts';
import { importCommand } from './commands/import.ts';
import { learn, login, logins } from './commands/logins.ts';
import { run } from './commands/run.ts';
import { close, sessions } from './commands/sessions.ts';
import { GENERAL_GUIDE, withGuides } from './guides.ts';
import { type Output, outputOf, usageOutput } from './output.ts';
import { actionCommands, inputOf } from './shell/actions.ts';
import { sendOrOpen } from './shell/opening.ts';

const own: Record<string, Command> = {
  browse,
  act,
  run,
  parameterize: parameterizeCommand,
  export: exportCommand,
  sessions,
  close,
  config,
  login,
  logins,
  learn,
  import: importCommand,
  check,
  audit,
  consoles,
  doctor,
};

// `close` is the name of a command above.
const { screenshot: screenshotAction, close: _, ...actions } = actionCommands;

const program = {
  name: 'tabwarden',
  version: manifest.version,
  summary: 'A guarded browser for AI agents, on the command line.',
  flags: { json: { summary: 'Print the result object alone' } },
  ...GENERAL_GUIDE,
  commands: withGuides({
    ...own,
    // With a URL it is a command of its own, and with none an action.
    screenshot: {
      summary: "Save a picture of a page, or without a URL of the session's window",
      positionals: ['url?'],
      flags: { ...screenshot.flags, ...screenshotAction?.flags },
    },
    ...actions,
  }),
};

type Request = { invocation: Invocation } & ({ command: Command } | { input: Record<string, unknown> });

/** Gives the text to print for `--help` and `--version`, and throws for wrong usage. */
export function readRequest(
  argv: string[],
  environment: NodeJS.ProcessEnv,
  folder: string,
): Request | string {
  const invocation = parseCommandLine(program, argv, environment, folder);
  if (typeof invocation === 'string') return invocation;
  const { command: name, positionals } = invocation;
  const command = name === 'screenshot' && positionals.length > 0 ? screenshot : own[name];
  if (name === 'screenshot') {
    const foreign = Object.keys((command ? screenshotAction : screenshot)?.flags ?? {}).find(
      (flag) => flag in invocation.flags,
    );
    if (foreign) throw refusal(`screenshot takes --${foreign} only ${command ? 'without' : 'with'} a <url>.`);
  }
  return command ? { invocation, command } : { invocation, input: inputOf(invocation, folder) };
}

async function perform(request: Request, argv: string[]): Promise<Output> {
  const { invocation } = request;
  if ('input' in request) return sendOrOpen(invocation, argv);
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => interrupt.abort());
  const result = await request.command.run(invocation, interrupt.signal).catch(toFailure);
  const json = Boolean(invocation.flags.json);
  return outputOf(result, json, json ? '' : request.command.show(result));
}

export async function runCommand(argv: string[]): Promise<Output> {
  try {
    const request = readRequest(argv, process.env, process.cwd());
    return typeof request === 'string'
      ? { stdout: request, stderr: '', status: 0 }
      : await perform(request, argv);
  } catch (error) {
    if (error instanceof TabwardenError && ['invalid_setting', 'invalid_input'].includes(error.code))
      return usageOutput(error, argv);
    return outputOf(toFailure(error), argv.includes('--json'));
  }
}
