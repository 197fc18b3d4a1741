import { readFileSync } from 'node:fs';
import { PLATFORM } from './platform.ts';

/** Whether a child can lead a process group, which one signal ends. On Windows, a browser's processes end with it. */
export const HAS_PROCESS_GROUPS: boolean = PLATFORM !== 'win32';

/** Ends a child, with its process group if it has one. */
export function killGroup(pid: number): void {
  try {
    process.kill(HAS_PROCESS_GROUPS ? -pid : pid, 'SIGKILL');
  } catch {
    // Already gone.
  }
}

export function isGone(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // One that was killed keeps its id until its parent has asked for it.
    return PLATFORM === 'linux' && /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
