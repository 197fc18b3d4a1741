/** What a program's command line may hold, and the sorting of its words. */
import { parseArgs } from 'node:util';
import type { Settings } from '@tabwarden/core';
import { didYouMean, type Name, put, refusal, type Source } from '@tabwarden/core/internal';
import { flagsOf } from './names.ts';

/** A flag that is not a setting. Without a placeholder it is a switch. */
export interface Flag {
  summary: string;
  placeholder?: string;
  /** It may be given several times. Its values are in `lists`. */
  repeats?: boolean;
  /** A switch that also takes `--no-`, or `=false`, and then has the value `false` as text. */
  negatable?: boolean;
}

/** What help says beyond a summary. */
export interface Guide {
  /** One line for the overview, if the summary is longer. */
  brief?: string;
  /** Paragraphs. */
  details?: string[];
  /** The settings that matter most. A text replaces a setting's own summary. */
  settings?: Partial<Record<keyof Settings, true | string>>;
  /** A command line, without the program's name. */
  example?: string;
}

export interface CommandSyntax extends Guide {
  summary: string;
  /** One that ends in `?` may be left out. A last one that ends in `...` takes the remaining words, joined by spaces. */
  positionals: string[];
  /** One of its flags, whose value may also stand before the positionals. */
  leadingFlag?: string;
  flags?: Record<string, Flag>;
  /** Its section in help. Such a command checks its own positionals, and the overview gives only its name. */
  group?: string;
}

/** What a binary adds to the settings on its command line. */
export interface Program extends Pick<Guide, 'settings' | 'example'> {
  name: string;
  version: string;
  summary: string;
  /** It takes the server's flags too. */
  server?: boolean;
  flags?: Record<string, Flag>;
  commands?: Record<string, CommandSyntax>;
}

export const COMMON_FLAGS: Record<string, Flag> = {
  config: { placeholder: 'file', summary: 'A JSON file of settings' },
  help: { summary: 'Show this help' },
  version: { summary: 'Show the version' },
};

/** One use of a flag, as `parseArgs` gives it. */
interface Use {
  name: string;
  rawName: string;
  value?: string;
  inlineValue?: boolean;
}

/** Text that only starts as a flag does, such as a negative number, an amount or a line of a list. */
const NO_FLAG = /^-(?!-$|-?[a-z][^\s=]*(=|$))/i;
/** Keeps `parseArgs` from taking such a text for a group of short flags. No argument can hold it. */
const SHIELD = '\0';

const unshielded = (text: string): string => text.replace(SHIELD, '');

export function splitArguments(program: Program, args: string[]): { uses: Use[]; positionals: string[] } {
  const owners = [{ flags: COMMON_FLAGS }, program, ...Object.values(program.commands ?? {})];
  const options = [
    ...owners.flatMap(({ flags = {} }) => Object.entries(flags)),
    ...[...flagsOf(true)].map(([name, { setting }]) => [name, setting.kind] as const),
  ].flatMap(([name, { placeholder }]) =>
    placeholder ? [name, name.replaceAll('-', '_')].map((spelling) => [spelling, { type: 'string' }]) : [],
  );
  // A command's own switch hides the setting of the same name.
  const { flags: own = {} } =
    program.commands?.[args.find((arg) => Object.hasOwn(program.commands ?? {}, arg)) ?? ''] ?? {};
  const valued = options.filter(([name]) => own[name as string]?.placeholder || !own[name as string]);
  // Strict mode refuses `--read-only=false`, and its errors name the flag only in their wording.
  const { tokens } = parseArgs({
    args: args.map((arg) => (NO_FLAG.test(arg) ? SHIELD + arg : arg)),
    options: { ...Object.fromEntries(valued), help: { type: 'boolean', short: 'h' } },
    strict: false,
    tokens: true,
  });
  return {
    uses: tokens
      .filter((token) => token.kind === 'option')
      .map((use) => ({ ...use, value: use.value && unshielded(use.value) })),
    positionals: tokens.filter((token) => token.kind === 'positional').map(({ value }) => unshielded(value)),
  };
}

function textOf({ rawName, value, inlineValue }: Use, placeholder?: string): string | true {
  if (placeholder && (value === undefined || (!inlineValue && value.startsWith('--')))) {
    throw refusal(`${rawName} needs a value: ${rawName} <${placeholder}>.`);
  }
  return value ?? true;
}

function settingNamed({ name, rawName }: Use, names: Map<string, Name>, own: string[]): Name {
  const named = names.get(name);
  if (named) return named;
  const negated = names.get(name.replace(/^no-/, ''));
  if (negated?.setting.kind.type === 'boolean') return { ...negated, reversed: !negated.reversed };
  if (flagsOf(true).has(name)) throw refusal(`${rawName} is a flag of tabwarden-mcp only.`);
  throw refusal(`Unknown flag ${rawName}.${didYouMean(name, [...names.keys(), ...own], '--')}`);
}

/** Sorts flags into the program's `own` and settings. */
export function readFlags(
  uses: Use[],
  own: Record<string, Flag>,
  server?: boolean,
  folder?: string,
): { flags: Record<string, string | true>; lists: Record<string, string[]>; source: Source } {
  const names = flagsOf(server);
  const flags: Record<string, string | true> = {};
  const source: Source = new Map();
  const lists: Record<string, string[]> = {};
  for (const use of uses) {
    const dashed = use.name.replaceAll('_', '-');
    const negated = dashed.startsWith('no-') && own[dashed.slice(3)]?.negatable;
    if (negated) flags[dashed.slice(3)] = 'false';
    else if (Object.hasOwn(own, dashed)) {
      const { placeholder, repeats, negatable } = own[dashed] as Flag;
      if (!placeholder && !negatable && use.inlineValue) throw refusal(`${use.rawName} takes no value.`);
      if (placeholder && flags[dashed]) throw refusal(`${use.rawName} has two values. Keep one.`);
      if (repeats) lists[dashed] = [...(lists[dashed] ?? []), String(textOf(use, placeholder))];
      else flags[dashed] = textOf(use, placeholder);
    } else {
      const name = settingNamed(use, names, Object.keys(own));
      const { placeholder, list, separator = ',' } = name.setting.kind;
      const repeats = list ? uses.filter((other) => other.name === use.name) : [use];
      put(
        source,
        name,
        use.rawName,
        repeats.map((repeat) => textOf(repeat, placeholder)).join(separator),
        folder,
      );
    }
  }
  return { flags, lists, source };
}
