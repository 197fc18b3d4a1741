import { readFile } from 'node:fs/promises';
import { descendantsOf } from '../testing/processes.ts';

async function kilobytesOf(pid: number): Promise<number> {
  const rollup = await readFile(`/proc/${pid}/smaps_rollup`, 'utf8');
  return Number(rollup.match(/^Pss:\s+(\d+)/m)?.[1] ?? 0);
}

/** The proportional set size of a process and its descendants, in MiB: shared memory counts once. Linux only. */
export async function memoryOfTree(root: number): Promise<number> {
  // A descendant may have ended since it was listed.
  const others = descendantsOf(root).map(({ pid }) => kilobytesOf(pid).catch(() => 0));
  const sizes = await Promise.all([kilobytesOf(root), ...others]);
  return sizes.reduce((sum, size) => sum + size) / 1024;
}
