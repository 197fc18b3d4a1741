import { execFileSync } from 'node:child_process';

export interface Process {
  pid: number;
  parent: number;
  command: string;
}

/** Zombies are left out: they have ended, and wait only for an init that a container may lack. */
function running(): Process[] {
  return execFileSync('ps', ['-Ao', 'pid=,ppid=,stat=,comm='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state?.startsWith('Z'))
    .map(([pid, parent, , ...command]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: command.join(' '),
    }));
}

/** Everything that `pid` started, directly or not, children before grandchildren. */
export function descendantsOf(pid: number): Process[] {
  const all = running();
  const found = all.filter((process) => process.parent === pid);
  for (const ancestor of found) found.push(...all.filter((process) => process.parent === ancestor.pid));
  return found;
}

export function survivorsOf(processes: Process[]): Process[] {
  return running().filter((now) =>
    processes.some((then) => then.pid === now.pid && then.command === now.command),
  );
}

/** The processes in the group that `leader` started, each with its whole command line. */
export function groupOf(leader: number): { pid: number; args: string }[] {
  return execFileSync('ps', ['-Awwo', 'pid=,pgid=,stat=,args='], { encoding: 'utf8', maxBuffer: 2 ** 26 })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, group, state]) => Number(group) === leader && !state?.startsWith('Z'))
    .map(([pid, , , ...args]) => ({ pid: Number(pid), args: args.join(' ') }));
}
