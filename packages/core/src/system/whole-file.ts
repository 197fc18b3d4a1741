/**
 * Replaces a file in one step. The draft has a fixed name, so that one which a kill leaves
 * behind, with whatever secrets it holds, goes at the next write. Writers of one file must therefore take turns.
 */
import { createWriteStream, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { openPrivate, replaceFile } from './files.ts';

/** A draft that is left over is not written into, since it may have another mode. */
function draftFor(path: string): string {
  rmSync(`${path}.new`, { force: true });
  return `${path}.new`;
}

export function writeWhole(path: string, text: string): void {
  const draft = draftFor(path);
  writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
  replaceFile(draft, path);
}

/** For a large file with secrets. `onReplaced` runs in the same turn as the replacement, so nothing here sees the file before it. */
export async function streamWhole(
  path: string,
  parts: Iterable<string> | AsyncIterable<string>,
  onReplaced: (stats: Stats) => void,
): Promise<void> {
  const draft = draftFor(path);
  try {
    await pipeline(parts, createWriteStream(draft, { fd: openPrivate(draft, 'wx'), flush: true }));
    const stats = statSync(draft);
    replaceFile(draft, path);
    onReplaced(stats);
  } finally {
    rmSync(draft, { force: true });
  }
}
