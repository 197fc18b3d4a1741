import { parseArgs } from 'node:util';
import { didYouMean } from '../../shared/spelling.ts';
import { flagsOf, type Name } from '../names.ts';
import { put, refusal, type Source } from '../sources.ts';
import { toggle } from '../values.ts';
import { COMMON_FLAGS, type Flag, type Program } from './program.ts';

/** One use of a flag, as `parseArgs` gives it. */
interface Use {
  name: string;
  rawName: string;
  value?: string;
  inlineValue?: boolean;
}

export function splitArguments(program: Program, args: string[]): { uses: Use[]; positionals: string[] } {
  const owners = [{ flags: COMMON_FLAGS }, program, ...Object.values(program.commands ?? {})];
  const options = [
    ...owners.flatMap(({ flags = {} }) => Object.entries(flags)),
    ...[...flagsOf(true)].map(([name, { setting }]) => [name, setting.kind] as const),
  ].flatMap(([name, { placeholder }]) => (placeholder ? [[name, { type: 'string' }]] : []));
  // A command's own switch hides the setting of the same name.
  const { flags: own = {} } =
    program.commands?.[args.find((arg) => Object.hasOwn(program.commands ?? {}, arg)) ?? ''] ?? {};
  const valued = options.filter(([name]) => own[name as string]?.placeholder || !own[name as string]);
  // Strict mode refuses `--read-only=false`, and its errors name the flag only in their wording.
  const { tokens, positionals } = parseArgs({
    args,
    options: { ...Object.fromEntries(valued), help: { type: 'boolean', short: 'h' } },
    strict: false,
    tokens: true,
  });
  return { uses: tokens.filter((token) => token.kind === 'option'), positionals };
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
  if (negated?.setting.kind === toggle) return { ...negated, reversed: !negated.reversed };
  if (flagsOf(true).has(name)) throw refusal(`${rawName} is a flag of tabwarden-mcp only.`);
  throw refusal(`Unknown flag ${rawName}.${didYouMean(name, [...names.keys(), ...own], '--')}`);
}

/** Sorts flags into the program's `own` and settings. */
export function readFlags(
  uses: Use[],
  own: Record<string, Flag>,
  server?: boolean,
): { flags: Record<string, string | true>; source: Source } {
  const names = flagsOf(server);
  const flags: Record<string, string | true> = {};
  const source: Source = new Map();
  for (const use of uses) {
    if (Object.hasOwn(own, use.name)) {
      const placeholder = own[use.name]?.placeholder;
      if (!placeholder && use.inlineValue) throw refusal(`${use.rawName} takes no value.`);
      if (placeholder && flags[use.name]) throw refusal(`${use.rawName} has two values. Keep one.`);
      flags[use.name] = textOf(use, placeholder);
    } else {
      const name = settingNamed(use, names, Object.keys(own));
      const { placeholder, list, separator = ',' } = name.setting.kind;
      const repeats = list ? uses.filter((other) => other.name === use.name) : [use];
      put(source, name, use.rawName, repeats.map((repeat) => textOf(repeat, placeholder)).join(separator));
    }
  }
  return { flags, source };
}
