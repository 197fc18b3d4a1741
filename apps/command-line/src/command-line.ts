import type { Options, Settings } from '@tabwarden/core';
import {
  absolute,
  didYouMean,
  fromObject,
  isObject,
  keys,
  merge,
  type Name,
  put,
  readJsonFile,
  refusal,
  type Source,
  secretVariables,
  settingsFrom,
} from '@tabwarden/core/internal';
import { COMMON_FLAGS, type CommandSyntax, type Program, readFlags, splitArguments } from './flags.ts';
import { commandHelp, commandUsage, fullHelp, overview, settingsHelp } from './help.ts';
import { flagOf, OTHER_VARIABLES, PREFIX, variables } from './names.ts';

export interface Invocation {
  /** Empty for a program without commands. */
  command: string;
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

function commandOf({ name, commands }: Program, word: string): [string, CommandSyntax | undefined] {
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

function helpOn(program: Program, word: string): string {
  if (!program.commands || word === 'all') return fullHelp(program);
  if (word === 'settings') return settingsHelp(program);
  if (word === '' || word === 'help') return overview(program);
  const [name, command] = commandOf(program, word);
  return commandHelp(program, name, command as CommandSyntax);
}

function readPositionals(
  usage: string,
  { positionals: wanted, group }: CommandSyntax,
  given: string[],
): string[] {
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

function fromFile(file: string): Source {
  const content = readJsonFile(file, (problem) => refusal(`The settings file ${file} ${problem}`));
  if (!isObject(content)) throw refusal(`The settings file ${file} must hold one JSON object.`);
  return fromObject(content, file);
}

/** `ofSecrets` are the variables that secrets read, which may carry the prefix too. */
function fromEnvironment(environment: NodeJS.ProcessEnv, ofSecrets: string[], folder?: string): Source {
  const source: Source = new Map();
  for (const [given, raw = ''] of Object.entries(environment)) {
    // Windows finds a variable in any letter case.
    const variable = environment[given.toUpperCase()] === raw ? given.toUpperCase() : given;
    if (!variable.startsWith(PREFIX) || ofSecrets.includes(variable)) continue;
    const word = variable.slice(PREFIX.length);
    if (Object.hasOwn(OTHER_VARIABLES, word)) continue;
    const name = variables.get(word);
    if (!name) {
      const help = didYouMean(word, [...variables.keys(), ...Object.keys(OTHER_VARIABLES)], PREFIX);
      throw refusal(`Unknown environment variable ${variable}.${help}`);
    }
    // Container templates pass an unset variable on as an empty one. Only the allowlist must not take that for `*`.
    if (raw !== '' || name.key === 'allowHosts') put(source, name, variable, raw, folder);
  }
  return source;
}

const optionsOf = (source: Source): Partial<Settings> =>
  Object.fromEntries([...source].map(([key, { value }]) => [key, value]));

function asFlags(source: Source): string[] {
  return [...source].flatMap(([key, { value }]) => {
    const flag = `--${flagOf(key, (keys.get(key) as Name).setting)}`;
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
  environment: NodeJS.ProcessEnv,
  folder?: string,
): Invocation | string {
  const { uses, positionals: given } = splitArguments(program, argv);
  const askedByWord = given[0] === 'help';
  const [word = '', ...words] = given.slice(Number(askedByWord));
  if (askedByWord || uses.some(({ name }) => name === 'help')) return helpOn(program, word);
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
  const fromVariables = fromEnvironment(environment, secretVariables(optionsOf(file)), folder);
  const sources = [fromFlags, fromVariables, file];
  let settings: Settings | undefined;
  return {
    ...{ command: name, positionals, flags, lists },
    options: optionsOf(merge(sources)),
    settingFlags: [
      ...(config ? ['--config', absolute(config, folder)] : []),
      ...asFlags(merge([fromFlags, fromVariables])),
    ],
    get settings() {
      settings ??= settingsFrom(sources, environment);
      return settings;
    },
  };
}
