/** The settings that a session was opened with. They outlive its process, so that no restart can widen them. */
import { existsSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Invocation } from '@tabwarden/command-line';
import type { Options, Settings } from '@tabwarden/core';
import { refusal } from '@tabwarden/core/internal';
import { SESSION_NAME, settingsFile } from './protocol.ts';

export interface FixedSettings {
  version: 1;
  options: Options;
  /** The working folder, from which files may be uploaded. */
  folder: string;
  /** In milliseconds since the epoch. */
  openedAt: number;
  /** The signed-in site that the session is bound to. */
  boundTo?: string;
}

export function sessionOf({ flags }: Invocation, environment: NodeJS.ProcessEnv = process.env): string {
  const name = String(flags.session ?? (environment.TABWARDEN_SESSION || 'default'));
  if (SESSION_NAME.test(name)) return name;
  throw refusal(
    '--session must be at most 64 letters, digits, _, . and -, and start with none of the last two.',
  );
}

/** Nothing if the session is not open. */
export function readFixed(name: string): FixedSettings | undefined {
  const file = settingsFile(name);
  if (!existsSync(file)) return undefined;
  try {
    const fixed: FixedSettings = JSON.parse(readFileSync(file, 'utf8'));
    if (fixed.version === 1 && fixed.options) return fixed;
  } catch {}
  throw refusal(
    `The settings of the session "${name}" in ${file} are damaged, or are of a later Tabwarden. Run tabwarden close --session ${name}, and open it again with all its settings.`,
  );
}

/** Only the order of rules matters. */
const comparable = (key: string, value: unknown): unknown =>
  Array.isArray(value) && key !== 'rules' ? value.toSorted() : value;

/** Throws if a command gives a setting that the session has another value for. */
export function requireSame(name: string, given: Options, known: [Options, Settings]): void {
  // A list of `*` is not the same as none, under which a caller is bound.
  const differing = Object.entries(given).filter(([key, value]) =>
    (key === 'allowHosts' ? known.slice(0, 1) : known).every(
      (one) => !isDeepStrictEqual(comparable(key, Reflect.get(one, key)), comparable(key, value)),
    ),
  );
  if (differing.length === 0) return;
  throw refusal(
    `The session "${name}" was opened with other settings for ${differing.map(([key]) => key).join(', ')}, and keeps them until tabwarden close. Nothing was done. Leave them out of the command, the TABWARDEN_ variables and the settings file.`,
  );
}
