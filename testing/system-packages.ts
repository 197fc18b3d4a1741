import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * The Debian packages that tests need besides a browser, each with the program that they run from it.
 * A test names those that it needs as its tags: `{ tags: ['xvfb'] }`.
 */
export const SYSTEM_PACKAGES: Record<string, string> = {
  bubblewrap: 'bwrap',
  git: 'git',
  haproxy: 'haproxy',
  procps: 'ps',
  'util-linux': 'prlimit',
  xdotool: 'xdotool',
  xvfb: 'Xvfb',
};

/** HAProxy is in /usr/sbin, which only root has on its PATH. */
export const PROGRAM_PATH: string = `${process.env.PATH}${delimiter}/usr/sbin`;

export function hasProgram(program: string): boolean {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  return PROGRAM_PATH.split(delimiter).some((folder) => existsSync(join(folder, file)));
}

export function missingPackages(): string[] {
  return Object.entries(SYSTEM_PACKAGES).flatMap(([name, program]) => (hasProgram(program) ? [] : name));
}
