/**
 * Replaces a file in one step, for its owner alone. The draft has a fixed name, so that one which a kill leaves
 * behind, with whatever secrets it holds, goes at the next write. Writers of one file must therefore take turns.
 */
import { renameSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';

const NEW_FILE = { mode: 0o600, flag: 'wx', flush: true };

/** A draft that is left over is not written into, since it may have another mode. */
function draftFor(path: string): string {
  rmSync(`${path}.new`, { force: true });
  return `${path}.new`;
}

export function writeWhole(path: string, text: string): void {
  const draft = draftFor(path);
  writeFileSync(draft, text, NEW_FILE);
  renameSync(draft, path);
}

/** For a large file. `onReplaced` runs in the same turn as the replacement, so nothing here sees the file before it. */
export async function streamWhole(
  path: string,
  parts: Iterable<string> | AsyncIterable<string>,
  onReplaced: (stats: Stats) => void,
): Promise<void> {
  const draft = draftFor(path);
  try {
    await writeFile(draft, parts, NEW_FILE);
    const stats = statSync(draft);
    renameSync(draft, path);
    onReplaced(stats);
  } finally {
    rmSync(draft, { force: true });
  }
}
