import { readFile } from 'node:fs/promises';
import { descendantsOf } from '../testing/processes.ts';

async function kilobytesOf(pid: number): Promise<number> {
  const rollup = await readFile(`/proc/${pid}/smaps_rollup`, 'utf8');
  return Number(rollup.match(/^Pss:\s+(\d+)/m)?.[1] ?? 0);
}

/** The proportional set size of processes, in MiB: shared memory counts once. Linux only. */
export async function memoryOf(pids: number[]): Promise<number> {
  // One may have ended since it was listed.
  const sizes = await Promise.all(pids.map((pid) => kilobytesOf(pid).catch(() => 0)));
  return sizes.reduce((sum, size) => sum + size, 0) / 1024;
}

export function memoryOfTree(root: number): Promise<number> {
  return memoryOf([root, ...descendantsOf(root).map(({ pid }) => pid)]);
}
