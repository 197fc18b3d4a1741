/** Each running console leaves a note for `tabwarden consoles`, which only its user can read. */
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';

const note = z.object({ pid: z.int().positive(), link: z.string() });

interface RunningConsole {
  pid: number;
  /** It holds the token, unless the operator chose that. */
  link: string;
}

const folder = (): string => join(envPaths('tabwarden', { suffix: '' }).data, 'consoles');

/** Returns the function that removes the note. */
export async function register(port: number, link: string): Promise<() => Promise<void>> {
  // A hidden file is never uploaded, whichever folders the agent may upload from.
  const file = join(folder(), `.${process.pid}-${port}.json`);
  await mkdir(folder(), { recursive: true, mode: 0o700 });
  await writeFile(file, JSON.stringify({ pid: process.pid, link }), { mode: 0o600 });
  return () => rm(file, { force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The consoles that this user's processes serve. It removes the notes of those that were killed. */
export async function runningConsoles(): Promise<RunningConsole[]> {
  const running: RunningConsole[] = [];
  for (const name of await readdir(folder()).catch(() => [])) {
    const file = join(folder(), name);
    const written = await readFile(file, 'utf8')
      .then(JSON.parse)
      .catch(() => {});
    const { data } = note.safeParse(written);
    if (data && isRunning(data.pid)) running.push(data);
    else if (data) await rm(file, { force: true });
  }
  return running;
}
