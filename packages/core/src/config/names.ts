import { type Group, groups, type Key, type Setting } from './table.ts';

/** What one spelling of a setting stands for. */
export interface Name {
  key: Key;
  setting: Setting;
  /** The spelling means the reverse of the setting, as `--headed` does. */
  reversed?: boolean;
}

export const PREFIX = 'TABWARDEN_';

function dashed(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** Without its leading dashes. */
export function flagOf(key: string, setting: Setting): string | undefined {
  return setting.flag === false ? undefined : (setting.flag ?? dashed(key));
}

/** Without its prefix. */
function variableOf(name: string): string {
  return dashed(name).replaceAll('-', '_').toUpperCase();
}

export function groupsOf(server = false): Group[] {
  return groups.filter((group) => server || !group.serverOnly);
}

function index(
  from: Group[],
  spellings: (key: string, setting: Setting) => (string | undefined)[],
  respell = (name: string): string => name,
): Map<string, Name> {
  const names = new Map<string, Name>();
  for (const [key, setting] of from.flatMap((group) => Object.entries(group.settings))) {
    const name = { key: key as Key, setting };
    for (const spelling of spellings(key, setting)) if (spelling) names.set(respell(spelling), name);
    if (setting.opposite) names.set(respell(setting.opposite), { ...name, reversed: true });
  }
  return names;
}

export const keys = index(groups, (key, setting) => [key, setting.alias]);

/** A list goes by its flag and by its plural key: `ALLOW_HOST` and `ALLOW_HOSTS`. */
export const variables = index(
  groups,
  (key, setting) => (setting.flag === false ? [] : [flagOf(key, setting), key, setting.alias]),
  variableOf,
);

export function flagsOf(server?: boolean): Map<string, Name> {
  return index(groupsOf(server), (key, setting) => [flagOf(key, setting)]);
}
