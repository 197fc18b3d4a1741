/** What the settings are called as flags and as variables. */
import { type Group, groups, keys, type Name, type Setting } from '@tabwarden/core/internal';

export const PREFIX = 'TABWARDEN_';

/** Variables that are no setting, so that their values never stand in a flag or a file. */
export const OTHER_VARIABLES: Record<string, string> = {
  CONFIG: 'The settings file, when there is no `--config`',
  SESSION: 'The session of shell commands, when there is no `--session`',
  TOKEN: 'The bearer token that HTTP clients must send',
  OPERATOR_TOKEN: "The console's token, in the place of a random one",
  PROFILE_KEY: 'The key that encrypts the profile',
  MODEL_API_KEY: 'The key for `--model-url`',
};

const dashed = (key: string): string => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** Without its leading dashes. */
export function flagOf(key: string, setting: Setting): string | undefined {
  return setting.flag === false ? undefined : (setting.flag ?? dashed(key));
}

export const groupsOf = (server = false): Group[] => groups.filter((group) => server || !group.serverOnly);

export function flagsOf(server?: boolean): Map<string, Name> {
  const flags = [...keys].flatMap(([spelling, name]): [string, Name][] => {
    const flag = name.reversed ? spelling : flagOf(name.key, name.setting);
    return flag && groupsOf(server).some(({ settings }) => name.key in settings) ? [[flag, name]] : [];
  });
  return new Map(flags);
}

/** Without their prefix. A list goes by its flag and by its plural key: `ALLOW_HOST` and `ALLOW_HOSTS`. */
export const variables = new Map<string, Name>(
  [...flagsOf(true), ...keys]
    .filter(([, { setting }]) => setting.flag !== false)
    .map(([spelling, name]) => [dashed(spelling).replaceAll('-', '_').toUpperCase(), name]),
);
