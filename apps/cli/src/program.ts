import { type Invocation, parseCommandLine, TabwardenError } from '@tabwarden/core';
import manifest from '../package.json' with { type: 'json' };
import type { Command } from './command.ts';
import { act } from './commands/act.ts';
import { audit } from './commands/audit.ts';
import { browse } from './commands/browse.ts';
import { check } from './commands/check.ts';
import { config } from './commands/config.ts';
import { consoles } from './commands/console.ts';
import { doctor } from './commands/doctor.ts';
import { importCommand } from './commands/import.ts';
import { learn } from './commands/learn.ts';
import { login } from './commands/login.ts';
import { logins } from './commands/logins.ts';
import { run } from './commands/run.ts';
import { screenshot } from './commands/screenshot.ts';
import { close, sessions } from './commands/sessions.ts';
import { actionCommands, inputOf } from './shell/actions.ts';

/** These run in the process that was started, and not in a session's. */
const own: Record<string, Command> = {
  browse,
  act,
  run,
  sessions,
  close,
  config,
  login,
  logins,
  learn,
  import: importCommand,
  check,
  audit,
  console: consoles,
  doctor,
};

// `close` and `console` are the names of commands above.
const { screenshot: screenshotAction, close: _, console: __, ...actions } = actionCommands;

const program = {
  name: 'tabwarden',
  version: manifest.version,
  summary: 'A guarded browser for AI agents, on the command line.',
  flags: { json: { summary: 'Print the result object alone' } },
  commands: {
    ...own,
    // With a URL it is a command of its own, and with none an action.
    screenshot: {
      summary: "Save a picture of a page, or without a URL of the session's window",
      positionals: ['url?'],
      flags: { ...screenshot.flags, ...screenshotAction?.flags },
    },
    ...actions,
  },
};

export type Request = { invocation: Invocation } & (
  | { command: Command }
  | { input: Record<string, unknown> }
);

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
    if (foreign)
      throw new TabwardenError(
        'invalid_setting',
        `screenshot takes --${foreign} only ${command ? 'without' : 'with'} a <url>.`,
      );
  }
  return command ? { invocation, command } : { invocation, input: inputOf(invocation, folder) };
}
