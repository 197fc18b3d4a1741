import { toFailure } from '../../shared/result.ts';
import { didYouMean } from '../../shared/spelling.ts';
import { secretVariables } from '../access.ts';
import { PREFIX } from '../names.ts';
import { type Settings, settingsFrom } from '../settings.ts';
import { type Environment, fromEnvironment, fromFile, refusal, type Source } from '../sources.ts';
import { absolute } from '../values.ts';
import { readFlags, splitArguments } from './flags.ts';
import { helpText } from './help.ts';
import { COMMON_FLAGS, type Program } from './program.ts';

export interface Invocation<Command extends string = string> {
  /** Empty for a program without commands. */
  command: Command;
  /** One value for each of the command's positionals. */
  positionals: string[];
  /** The program's and the command's own flags; a switch is `true`. */
  flags: Record<string, string | true | undefined>;
  settings: Settings;
}

function readPositionals({ name, commands }: Program, [command = '', ...given]: string[]): string[] {
  if (!commands) {
    if (command) throw refusal(`Unexpected argument "${command}". ${name} takes only flags.`);
    return [];
  }
  const known = Object.keys(commands);
  const wanted = known.includes(command) ? commands[command]?.positionals : undefined;
  if (!wanted) {
    const problem = command ? `Unknown command "${command}".` : 'A command is missing.';
    throw refusal(problem + (didYouMean(command, known) || ` Choose from ${known.join(', ')}.`));
  }
  if (wanted.at(-1)?.endsWith('...') && given.length > wanted.length) {
    given.push(given.splice(wanted.length - 1).join(' '));
  }
  if (given.length !== wanted.length) {
    const missing = wanted[given.length];
    const problem = missing ? `<${missing}> is missing` : `Unexpected argument "${given[wanted.length]}"`;
    throw refusal(`${problem}. Usage: ${[name, command, ...wanted.map((word) => `<${word}>`)].join(' ')}`);
  }
  return given;
}

/** Returns the text to print for `--help` and `--version`, and throws for wrong usage. */
export function parseCommandLine(
  program: Program,
  argv: string[],
  environment: Environment,
): Invocation | string {
  const { uses, positionals: given } = splitArguments(program, argv);
  if (uses.some(({ name }) => name === 'help') || given[0] === 'help') return helpText(program);
  if (uses.some(({ name }) => name === 'version')) return program.version;

  const command = given[0] ?? '';
  const own = { ...COMMON_FLAGS, ...program.flags, ...program.commands?.[command]?.flags };
  const { flags, source: fromFlags } = readFlags(uses, own, program.server);
  const positionals = readPositionals(program, given);

  const config = String(flags.config ?? environment[`${PREFIX}CONFIG`] ?? '').trim();
  if ('config' in flags && !config) throw refusal('--config needs a value: --config <file>.');
  const file: Source = config ? fromFile(absolute(config)) : new Map();
  const inFile = Object.fromEntries([...file].map(([key, { value }]) => [key, value]));
  const variables = fromEnvironment(environment, secretVariables(inFile));
  return { command, positionals, flags, settings: settingsFrom([fromFlags, variables, file], environment) };
}

/**
 * Reads this process's flags, environment and settings file. It ends the process after `--help` or
 * `--version`, and with status 2 on wrong usage, which a `--json` flag also prints as a result.
 *
 * @example
 * const { command, positionals, flags, settings } = readCommandLine({
 *   name: 'tabwarden',
 *   version: '0.1.0',
 *   summary: 'A guarded browser',
 *   flags: { json: { summary: 'Print the result object alone' } },
 *   commands: { browse: { summary: 'Find something', positionals: ['url', 'goal...'] } },
 * });
 */
export function readCommandLine<Command extends string>(program: Program<Command>): Invocation<Command> {
  const argv = process.argv.slice(2);
  try {
    const parsed = parseCommandLine(program, argv, process.env);
    if (typeof parsed !== 'string') return parsed as Invocation<Command>;
    console.log(parsed);
    process.exit(0);
  } catch (error) {
    const failure = toFailure(error);
    if (program.flags?.json && argv.includes('--json')) console.log(JSON.stringify(failure));
    console.error(`${program.name}: ${failure.message}\nSee ${program.name} --help.`);
    process.exit(2);
  }
}
