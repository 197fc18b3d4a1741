import { keys, type Name, type Setting } from '@tabwarden/core/internal';
import { COMMON_FLAGS, type CommandSyntax, type Flag, type Guide, type Program } from './flags.ts';
import { flagOf, groupsOf, OTHER_VARIABLES, PREFIX } from './names.ts';

type Row = [term: string, meaning: string];

const TERM_WIDTH = 32;
const LINE = /\S.{0,65}(?=\s|$)|\S+/g;
const WIDE_LINE = /\S.{0,95}(?=\s|$)|\S+/g;

function spell(flag: string, placeholder?: string): string {
  return placeholder ? `--${flag} <${placeholder}>` : `--${flag}`;
}

/** A setting's flags as they are typed; none for a setting of the file only. */
export function usageOf(key: string, setting: Setting): string[] {
  const flag = flagOf(key, setting);
  if (!flag) return [];
  const usage = spell(flag, setting.kind.placeholder) + (setting.kind.list ? '...' : '');
  return setting.opposite ? [usage, spell(setting.opposite)] : [usage];
}

/** A setting's default in Markdown, unless it is off or empty. */
export function defaultOf({ default: value, defaultText }: Setting): string | undefined {
  if (defaultText) return defaultText;
  if (value === true) return 'on';
  return typeof value === 'number' || typeof value === 'string' ? `\`${value}\`` : undefined;
}

function section(title: string, rows: Row[]): string[] {
  const indent = `\n${' '.repeat(TERM_WIDTH + 3)}`;
  const lines = rows.map(([term, meaning]) =>
    `  ${term.padEnd(TERM_WIDTH)} ${meaning.replaceAll('`', '').match(LINE)?.join(indent) ?? ''}`.trimEnd(),
  );
  return rows.length > 0 ? ['', `${title}:`, ...lines] : [];
}

function flagRows(flags: Record<string, Flag> = {}, indent = ''): Row[] {
  return Object.entries(flags).map(([name, flag]) => [
    indent + spell(name, flag.placeholder) + (flag.repeats ? '...' : ''),
    flag.summary,
  ]);
}

function settingRow([key, setting]: [string, Setting]): Row {
  const fallback = defaultOf(setting);
  return [
    usageOf(key, setting).join(', ') || `${key} (file only)`,
    fallback ? `${setting.summary}. Default: ${fallback}` : setting.summary,
  ];
}

export function commandUsage(word: string, { positionals }: CommandSyntax): string {
  return [
    word,
    ...positionals.map((name) => (name.endsWith('?') ? `[${name.slice(0, -1)}]` : `<${name}>`)),
  ].join(' ');
}

const wrapped = (text: string): string[] => text.replaceAll('`', '').match(WIDE_LINE) ?? [];

function chosenRows({ settings = {} }: Guide): Row[] {
  return Object.entries(settings).map(([key, own]) => {
    const [term, meaning] = settingRow([key, (keys.get(key) as Name).setting]);
    return [term, own === true ? meaning : own];
  });
}

const exampleOf = (name: string, { example }: Guide): string[] =>
  example ? ['', 'Example:', `  ${name} ${example}`] : [];

function headOf({ name, summary, commands }: Program): string[] {
  return [summary, '', `Usage: ${name} ${commands ? '<command> ' : ''}[flags]`];
}

/** The commands by their section. */
function sectionsOf({ commands = {} }: Program): [string | undefined, [string, CommandSyntax][]][] {
  const all = Object.entries(commands);
  const titles = new Set(all.map(([, { group }]) => group));
  return [...titles].map((title) => [title, all.filter(([, { group }]) => group === title)]);
}

function settingSections({ server, flags }: Program): string[] {
  return [
    ...section('General', flagRows({ ...flags, ...COMMON_FLAGS })),
    ...groupsOf(server).flatMap((group) =>
      section(group.title, Object.entries(group.settings).map(settingRow)),
    ),
    ...section('Environment', [
      [
        `${PREFIX}<FLAG>`,
        `Any setting, as in ${PREFIX}MAX_CHARS. A flag overrides it; it overrides the file`,
      ],
      ...Object.entries(OTHER_VARIABLES).map(([word, meaning]): Row => [PREFIX + word, meaning]),
    ]),
  ];
}

export function commandHelp({ name, flags }: Program, word: string, command: CommandSyntax): string {
  return [
    `Usage: ${name} ${commandUsage(word, command)} [flags]`,
    ...[`${command.summary}.`, ...(command.details ?? [])].flatMap((text) => ['', ...wrapped(text)]),
    ...section('Flags', flagRows({ ...command.flags, ...flags })),
    ...section('Settings', chosenRows(command)),
    ...exampleOf(name, command),
    '',
    `${name} help settings lists all settings.`,
  ].join('\n');
}

/** A line for each command, and the way to the rest. */
export function overview(program: Program): string {
  const { name } = program;
  return [
    ...headOf(program),
    ...sectionsOf(program).flatMap(([title, commands]) =>
      title
        ? ['', `${title}:`, ...wrapped(commands.map(([word]) => word).join(', ')).map((line) => `  ${line}`)]
        : section(
            'Commands',
            commands.map(([word, one]) => [commandUsage(word, one), one.brief ?? one.summary]),
          ),
    ),
    ...section('Common flags', [...chosenRows(program), ...flagRows({ ...program.flags, ...COMMON_FLAGS })]),
    ...exampleOf(name, program),
    ...section('More', [
      [`${name} <command> --help`, "One command's flags and settings, with an example"],
      [`${name} help settings`, 'All settings, and their variables'],
      [`${name} help all`, 'All commands and all settings'],
    ]),
  ].join('\n');
}

export function settingsHelp(program: Program): string {
  return [`Every command of ${program.name} takes these.`, ...settingSections(program)].join('\n');
}

export function fullHelp(program: Program): string {
  const rowsOf = ([word, command]: [string, CommandSyntax]): Row[] => [
    [commandUsage(word, command), command.summary],
    ...(command.group ? [] : flagRows(command.flags, '  ')),
  ];
  return [
    ...headOf(program),
    ...sectionsOf(program).flatMap(([title, commands]) =>
      section(title ?? 'Commands', commands.flatMap(rowsOf)),
    ),
    ...settingSections(program),
  ].join('\n');
}
