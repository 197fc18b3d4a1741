/** Files that are private, replaced in one step and safe from a power cut, on every system. */
import { execFileSync } from 'node:child_process';
import { closeSync, existsSync, fsyncSync, openSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { win32 } from 'node:path';
import { PERMISSIONS_MS, REPLACE_AGAIN_MS, REPLACE_MS } from '../shared/time-limits.ts';
import { isWithin } from './paths.ts';
import { PLATFORM } from './platform.ts';

/**
 * The command that keeps a file on Windows for one user. Windows ignores a file's mode and gives it the rights of its
 * folder. Those of the home folder are private already, so there it is nothing.
 */
export function restriction(
  path: string,
  { homedir, username }: { homedir: string; username: string },
  { SYSTEMROOT = 'C:\\Windows', USERDOMAIN }: NodeJS.ProcessEnv,
): [program: string, ...args: string[]] | undefined {
  if (isWithin(path, homedir, 'win32')) return undefined;
  const user = USERDOMAIN ? `${USERDOMAIN}\\${username}` : username;
  return [win32.join(SYSTEMROOT, 'System32', 'icacls.exe'), path, '/inheritance:r', '/grant:r', `${user}:F`];
}

/** Opens a file. If it is new, only its owner can read it. */
export function openPrivate(path: string, flags: 'a+' | 'wx'): number {
  const needsRights = PLATFORM === 'win32' && !existsSync(path);
  const descriptor = openSync(path, flags, 0o600);
  if (!needsRights) return descriptor;
  try {
    const user = { homedir: realpathSync.native(homedir()), username: userInfo().username };
    const [program, ...args] = restriction(realpathSync.native(path), user, process.env) ?? [];
    if (program) execFileSync(program, args, { stdio: 'ignore', windowsHide: true, timeout: PERMISSIONS_MS });
    return descriptor;
  } catch (cause) {
    closeSync(descriptor);
    rmSync(path);
    throw new Error(`icacls could not make it private. Choose a place inside ${homedir()}`, { cause });
  }
}

/** Windows refuses to replace a file while any program has it open, as a virus scanner does for a moment. */
export function replaceFile(draft: string, path: string): void {
  for (const end = Date.now() + REPLACE_MS; ; ) {
    try {
      renameSync(draft, path);
      return;
    } catch (cause) {
      if (PLATFORM !== 'win32' || !/^E(PERM|ACCES|BUSY)$/.test((cause as NodeJS.ErrnoException).code ?? ''))
        throw cause;
      if (Date.now() > end) throw new Error('another program has it open, or it is read-only', { cause });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, REPLACE_AGAIN_MS);
    }
  }
}

/** Makes a folder's new names outlast a power cut. Windows cannot do that for a folder. */
export function syncFolder(folder: string): void {
  if (PLATFORM === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
