import { toFailure, withControlsEscaped } from '../../shared/result.ts';
import { didYouMean } from '../../shared/spelling.ts';
import { secretVariables } from '../access.ts';
import { flagOf, PREFIX } from '../names.ts';
import { merge, type Options, type Settings, settingsFrom } from '../settings.ts';
import { type Environment, fromEnvironment, fromFile, refusal, type Source } from '../sources.ts';
import { table } from '../table.ts';
import { absolute } from '../values.ts';
import { readFlags, splitArguments } from './flags.ts';
import { commandHelp, commandUsage, helpText } from './help.ts';
import { COMMON_FLAGS, type Command, type Program } from './program.ts';

export interface Invocation<Name extends string = string> {
  /** Empty for a program without commands. */
  command: Name;
  /** One value for each of the command's positionals. */
  positionals: string[];
  /** The program's and the command's own flags; a switch is `true`. */
  flags: Record<string, string | true | undefined>;
  /** The values of the flags that repeat. */
  lists: Record<string, string[]>;
  /** The settings that the flags, the environment and the file give, with absolute paths and no defaults. */
  options: Options;
  /** Flags that give another program those settings, from any folder. */
  settingFlags: string[];
  settings: Settings;
}

function commandOf({ name, commands }: Program, word: string): [string, Command | undefined] {
  if (!commands) {
    if (word) throw refusal(`Unexpected argument "${word}". ${name} takes only flags.`);
    return ['', undefined];
  }
  const known = Object.keys(commands);
  const spelled = word.replaceAll('-', '_');
  const command = known.find((one) => one === word || one === spelled);
  if (command) return [command, commands[command]];
  const problem = word ? `Unknown command "${word}".` : 'A command is missing.';
  throw refusal(problem + (didYouMean(word, known) || ` Choose from ${known.join(', ')}.`));
}

function readPositionals(usage: string, { positionals: wanted, group }: Command, given: string[]): string[] {
  if (group) return given;
  if (wanted.at(-1)?.endsWith('...') && given.length > wanted.length) {
    given.push(given.splice(wanted.length - 1).join(' '));
  }
  const missing = wanted[given.length];
  if (missing && !missing.endsWith('?')) throw refusal(`<${missing}> is missing. Usage: ${usage}`);
  if (given.length > wanted.length)
    throw refusal(`Unexpected argument "${given[wanted.length]}". Usage: ${usage}`);
  return given;
}

const optionsOf = (source: Source): Partial<Settings> =>
  Object.fromEntries([...source].map(([key, { value }]) => [key, value]));

function asFlags(source: Source): string[] {
  return [...source].flatMap(([key, { value }]) => {
    const flag = `--${flagOf(key, table[key])}`;
    if (typeof value === 'boolean') return value ? flag : `${flag}=false`;
    return [value].flat().flatMap((one) => [flag, String(one)]);
  });
}

/**
 * Reads a command line that need not be this process's; its relative paths start at `folder`. Returns the text to print
 * for `--help` and `--version`, and throws for wrong usage. Settings that contradict each other throw when `settings` is read.
 *
 * @example
 * const invocation = parseCommandLine(program, ['browse', 'example.com', 'Prices'], process.env);
 */
export function parseCommandLine(
  program: Program,
  argv: string[],
  environment: Environment,
  folder?: string,
): Invocation | string {
  const { uses, positionals: given } = splitArguments(program, argv);
  const askedByWord = given[0] === 'help';
  const [word = '', ...words] = given.slice(Number(askedByWord));
  if (askedByWord || uses.some(({ name }) => name === 'help')) {
    const [name, command] = word && program.commands ? commandOf(program, word) : [''];
    return command?.group ? commandHelp(program, name, command) : helpText(program);
  }
  if (uses.some(({ name }) => name === 'version')) return program.version;

  const asked = program.commands?.[word] ?? program.commands?.[word.replaceAll('-', '_')];
  const own = { ...COMMON_FLAGS, ...program.flags, ...asked?.flags };
  const { flags, lists, source: fromFlags } = readFlags(uses, own, program.server, folder);
  const [name, command] = commandOf(program, word);
  const { leadingFlag, positionals: wanted = [] } = command ?? {};
  if (
    leadingFlag &&
    !flags[leadingFlag] &&
    words.length === wanted.length + 1 &&
    /^[a-z]+$/i.test(words[0] ?? '')
  )
    flags[leadingFlag] = words.shift() as string;
  const positionals = command
    ? readPositionals(`${program.name} ${commandUsage(name, command)}`, command, words)
    : [];

  const config = String(flags.config ?? environment[`${PREFIX}CONFIG`] ?? '').trim();
  if ('config' in flags && !config) throw refusal('--config needs a value: --config <file>.');
  const file: Source = config ? fromFile(absolute(config, folder)) : new Map();
  const variables = fromEnvironment(environment, secretVariables(optionsOf(file)), folder);
  const sources = [fromFlags, variables, file];
  let settings: Settings | undefined;
  return {
    ...{ command: name, positionals, flags, lists },
    options: optionsOf(merge(sources)),
    settingFlags: [
      ...(config ? ['--config', absolute(config, folder)] : []),
      ...asFlags(merge([fromFlags, variables])),
    ],
    get settings() {
      settings ??= settingsFrom(sources, environment);
      return settings;
    },
  };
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
export function readCommandLine<Name extends string>(program: Program<Name>): Invocation<Name> {
  const argv = process.argv.slice(2);
  try {
    const parsed = parseCommandLine(program, argv, process.env);
    if (typeof parsed !== 'string') return { ...parsed } as Invocation<Name>;
    console.log(parsed);
    process.exit(0);
  } catch (error) {
    const failure = toFailure(error);
    if (program.flags?.json && argv.includes('--json'))
      console.log(withControlsEscaped(JSON.stringify(failure)));
    console.error(withControlsEscaped(`${program.name}: ${failure.message}\nSee ${program.name} --help.`));
    process.exit(2);
  }
}
