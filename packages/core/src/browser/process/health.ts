/** What the system says of a local browser's processes. Only Linux tells; elsewhere nothing is known. */
import { readFileSync } from 'node:fs';
import type { Activity, LocalProcesses } from '../cdp/connection.ts';

const ACTIVITIES: Record<string, Activity> = { R: 'working', D: 'working', T: 'stopped', t: 'stopped' };

function statOf(pid: number): { activity: Activity; parent: number; group: number } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    // The program's name comes first, and may hold spaces and brackets.
    const [state = '', parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { activity: ACTIVITIES[state] ?? 'unknown', parent: Number(parent), group: Number(group) };
  } catch {
    return undefined;
  }
}

export function activityOf(pid: number | undefined): Activity {
  return (pid !== undefined && statOf(pid)?.activity) || 'unknown';
}

/** Only members of the browser's process group count: one in a container reports ids that mean others here. */
export function processesOf(group: number | undefined): LocalProcesses {
  return {
    stoppedAmong(pids) {
      const found = new Set(pids);
      const stopped: number[] = [];
      for (const pid of found) {
        const stat = statOf(pid);
        if (!stat || stat.group !== group) continue;
        if (stat.activity === 'stopped') stopped.push(pid);
        // The browser does not list the processes from which it forks the others.
        found.add(stat.parent);
      }
      return stopped;
    },
    kill(pid) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // Already gone.
      }
    },
  };
}
