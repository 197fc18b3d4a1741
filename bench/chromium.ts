import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { scratchFolder } from './scratch.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export function findChromium(): string {
  const onPath = NAMES.flatMap((name) =>
    (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)),
  );
  const found =
    process.env.TABWARDEN_EXECUTABLE_PATH ?? [...onPath, chromium.executablePath()].find(existsSync);
  if (!found) throw new Error('No Chromium found. Set TABWARDEN_EXECUTABLE_PATH to one.');
  return found;
}

/** A launcher that every tool is given as its browser: one Chromium, to which only 127.0.0.1 resolves. */
export async function loopbackChromium(): Promise<string> {
  const flags = ["'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'"];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const binary = `'${findChromium().replaceAll("'", "'\\''")}'`;
  const launcher = join(scratchFolder(), 'chromium');
  await writeFile(launcher, `#!/bin/sh\nexec ${binary} ${flags.join(' ')} "$@"\n`, { mode: 0o755 });
  return launcher;
}
