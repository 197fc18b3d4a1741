import { parseArgs } from 'node:util';
import { toFailure } from '../../shared/result.ts';
import { didYouMean } from '../../shared/spelling.ts';
import { flagsOf, type Name, PREFIX } from '../names.ts';
import { type Settings, settingsFrom } from '../settings.ts';
import { type Environment, fromEnvironment, fromFile, put, refusal, type Source } from '../sources.ts';
import { path, toggle } from '../values.ts';
import { helpText } from './help.ts';
import { COMMON_FLAGS, type Flag, type Program } from './program.ts';

export interface Invocation<Command extends string = string> {
  /** Empty for a program without commands. */
  command: Command;
  /** One value for each of the command's positionals. */
  positionals: string[];
  /** The program's and the command's own flags; a switch is `true`. */
  flags: Record<string, string | true | undefined>;
  settings: Settings;
}

interface Word {
  name: string;
  rawName: string;
  value?: string;
  inlineValue?: boolean;
}

function split(program: Program, argv: string[]): { words: Word[]; positionals: string[] } {
  const commands = Object.values(program.commands ?? {});
  const own = [COMMON_FLAGS, program.flags, ...commands.map((command) => command.flags)];
  const withValue = [
    ...own.flatMap((flags) => Object.entries(flags ?? {})).filter(([, flag]) => flag.placeholder),
    ...[...flagsOf(true)].filter(([, { setting }]) => setting.kind.placeholder),
  ];
  const { tokens, positionals } = parseArgs({
    args: argv,
    options: {
      ...Object.fromEntries(withValue.map(([name]) => [name, { type: 'string' as const }])),
      help: { type: 'boolean', short: 'h' },
    },
    strict: false,
    tokens: true,
  });
  return { words: tokens.filter((token) => token.kind === 'option'), positionals };
}

function valueAfter({ rawName, value, inlineValue }: Word, placeholder: string): string {
  if (value === undefined || (!inlineValue && value.startsWith('--'))) {
    throw refusal(`${rawName} needs a value: ${rawName} <${placeholder}>.`);
  }
  return value;
}

function settingNamed(word: Word, names: Map<string, Name>, own: string[]): Name {
  const name = names.get(word.name);
  if (name) return name;
  const negated = names.get(word.name.replace(/^no-/, ''));
  if (negated?.setting.kind === toggle) return { ...negated, reversed: !negated.reversed };
  if (flagsOf(true).has(word.name)) throw refusal(`${word.rawName} is a flag of tabwarden-mcp only.`);
  throw refusal(`Unknown flag ${word.rawName}.${didYouMean(word.name, [...names.keys(), ...own], '--')}`);
}

function readFlags(
  words: Word[],
  own: Record<string, Flag>,
  server?: boolean,
): [Invocation['flags'], Source] {
  const names = flagsOf(server);
  const flags: Invocation['flags'] = {};
  const source: Source = new Map();
  for (const word of words) {
    if (Object.hasOwn(own, word.name)) {
      const placeholder = own[word.name]?.placeholder;
      if (!placeholder && word.inlineValue) throw refusal(`${word.rawName} takes no value.`);
      if (placeholder && flags[word.name]) throw refusal(`${word.rawName} has two values. Keep one.`);
      flags[word.name] = placeholder ? valueAfter(word, placeholder) : true;
      continue;
    }
    const name = settingNamed(word, names, Object.keys(own));
    const { placeholder, list } = name.setting.kind;
    const uses = list ? words.filter((other) => other.name === word.name) : [word];
    const values = uses.map((use) => (placeholder ? valueAfter(use, placeholder) : (use.value ?? true)));
    put(source, name, word.rawName, values.join(','));
  }
  return [flags, source];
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
  const { words, positionals: given } = split(program, argv);
  if (words.some((word) => word.name === 'help') || given[0] === 'help') return helpText(program);
  if (words.some((word) => word.name === 'version')) return program.version;

  const command = given[0] ?? '';
  const own = { ...COMMON_FLAGS, ...program.flags, ...program.commands?.[command]?.flags };
  const [flags, fromFlags] = readFlags(words, own, program.server);
  const positionals = readPositionals(program, given);

  if (flags.config === '') throw refusal('--config needs a value: --config <file>.');
  const config = flags.config ?? environment[`${PREFIX}CONFIG`]?.trim();
  const file: Source = config ? fromFile(path('file').parse(config, '.')) : new Map();
  const secrets = Object.values((file.get('secrets')?.value ?? {}) as Settings['secrets']);
  const variables = fromEnvironment(
    environment,
    secrets.map((secret) => secret.env),
  );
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
