import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';

const UNSHARE = 'unshare --map-root-user --mount';
/** Where each kind of browser looks for its policies, under /etc. */
const BRANDS = ['chromium', 'opt/chrome', 'opt/chrome_for_testing', 'opt/edge'];

/** Whether this system lets a process have mounts of its own. */
export const canManage: boolean = spawnSync('sh', ['-c', `${UNSHARE} mount --bind /etc /etc`]).status === 0;

/**
 * The path of a real browser under real policies, for one test. Only that browser sees them, through its own mounts.
 * It is root there, so it needs `noSandbox`. `ownFolder` makes it ignore the folder that it is given.
 */
export async function managedBrowser(policies: object, { ownFolder = false } = {}): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  for (const brand of BRANDS) {
    mkdirSync(join(folder, brand, 'policies/managed'), { recursive: true });
    writeFileSync(join(folder, brand, 'policies/managed/test.json'), JSON.stringify(policies));
  }
  const mounts = ['chromium', 'opt']
    .filter((name) => existsSync(`/etc/${name}`))
    .map((name) => `mount --bind "${folder}/${name}" /etc/${name}`);
  const start = `exec "${await findBrowser()}" "$@" ${ownFolder ? `--user-data-dir="${folder}/data"` : ''}`;
  const path = join(folder, 'browser');
  writeFileSync(path, `#!/bin/sh\nexec ${UNSHARE} sh -c '${[...mounts, start].join(' && ')}' sh "$@"\n`, {
    mode: 0o755,
  });
  return path;
}
