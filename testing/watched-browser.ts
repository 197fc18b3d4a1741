import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';
import { groupOf } from './processes.ts';

/** A program for `executablePath` that notes each browser it starts, so that a test can signal its own and no other. */
interface WatchedBrowser {
  path: string;
  /** The ids of the browsers that were started, the latest last. */
  started(): number[];
  /** Signals the latest browser, or those of its processes whose command line has `kind`. Gives their number. */
  signal(name: NodeJS.Signals, kind?: string): number;
  /** What is left of all the browsers. */
  survivors(): { pid: number; args: string }[];
  remove(): void;
}

/** `first` is shell code that runs in the browser's process before the browser does. */
export async function watchedBrowser(first = ''): Promise<WatchedBrowser> {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  const [path, list] = [join(folder, 'browser'), join(folder, 'started')];
  writeFileSync(list, '');
  const script = `#!/bin/sh\necho $$ >> '${list}'\n${first}\nexec '${await findBrowser()}' "$@"\n`;
  writeFileSync(path, script, { mode: 0o755 });
  const started = (): number[] => readFileSync(list, 'utf8').split('\n').filter(Boolean).map(Number);
  return {
    path,
    started,
    signal(name, kind) {
      const leader = started().at(-1);
      if (leader === undefined) return 0;
      const chosen = groupOf(leader).filter(({ pid, args }) => (kind ? args.includes(kind) : pid === leader));
      return chosen.filter(({ pid }) => {
        try {
          return process.kill(pid, name);
        } catch {
          // It has just ended.
          return false;
        }
      }).length;
    },
    survivors: () => started().flatMap(groupOf),
    remove: () => rmSync(folder, { recursive: true }),
  };
}
