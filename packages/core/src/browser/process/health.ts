/** What the system says of a local browser's processes. Only Linux tells; elsewhere nothing is known. */
import { readdirSync, readFileSync } from 'node:fs';
import type { Activity, LocalProcesses } from '../cdp/connection.ts';

/** Nothing if the process has gone, or the system has no such files. */
function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function statOf(task: number | string): { state: string; parent: number; group: number } {
  const stat = unlessMissing(() => readFileSync(`/proc/${task}/stat`, 'latin1')) ?? '';
  // The program's name comes first, and may hold spaces and brackets.
  const [state = '', parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state, parent: Number(parent), group: Number(group) };
}

const isStopped = (state: string): boolean => state === 'T' || state === 't';

/** A thread that waits for a processor or for the disk counts as working. */
export function activityOf(pid: number | undefined): Activity {
  if (isStopped(statOf(pid ?? '').state)) return 'stopped';
  const threads = unlessMissing(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  return threads.some((thread) => /[RD]/.test(statOf(`${pid}/task/${thread}`).state)) ? 'working' : 'unknown';
}

function switchesOf(pid: number): string {
  const status = unlessMissing(() => readFileSync(`/proc/${pid}/status`, 'latin1')) ?? '';
  return status.match(/ctxt_switches:\s*\d+/g)?.join() ?? '';
}

/** Only members of the browser's process group count: one in a container reports ids that mean others here. */
export function processesOf(group: number | undefined): LocalProcesses {
  return {
    stoppedAmong(pids) {
      const found = new Set(pids);
      const stopped = new Map<number, string>();
      for (const pid of found) {
        const stat = statOf(pid);
        if (stat.group !== group) continue;
        if (isStopped(stat.state)) stopped.set(pid, switchesOf(pid));
        // The browser does not list the processes from which it forks the others.
        found.add(stat.parent);
      }
      return stopped;
    },
    kill: (pid) => void unlessMissing(() => process.kill(pid, 'SIGKILL')),
  };
}
