import type { Setting } from '@tabwarden/core/internal';
import { COMMON_FLAGS, type CommandSyntax, type Flag, type Program } from './flags.ts';
import { flagOf, groupsOf, OTHER_VARIABLES, PREFIX } from './names.ts';

type Row = [term: string, meaning: string];

const TERM_WIDTH = 32;
const LINE = /\S.{0,65}(?=\s|$)|\S+/g;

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

export function commandHelp({ name, flags }: Program, word: string, command: CommandSyntax): string {
  return [
    command.summary.replaceAll('`', ''),
    '',
    `Usage: ${name} ${commandUsage(word, command)} [flags]`,
    ...section('Flags', flagRows({ ...command.flags, ...flags })),
    '',
    `${name} --help lists the settings.`,
  ].join('\n');
}

export function helpText({ name, summary, server, flags, commands }: Program): string {
  const all = Object.entries(commands ?? {});
  const rowsOf = ([word, command]: [string, CommandSyntax]): Row[] => [
    [commandUsage(word, command), command.summary],
    ...(command.group ? [] : flagRows(command.flags, '  ')),
  ];
  return [
    summary,
    '',
    `Usage: ${name} ${commands ? '<command> ' : ''}[flags]`,
    ...[...new Set(all.map(([, { group }]) => group))].flatMap((title) =>
      section(title ?? 'Commands', all.filter(([, { group }]) => group === title).flatMap(rowsOf)),
    ),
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
  ].join('\n');
}
