import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A real application on loopback, with data of its own. */
export interface App {
  origin: string;
  /** Ends the application and deletes its data. */
  stop(): Promise<void>;
}

export interface Login {
  username: string;
  password: string;
}

/** Where an application will keep its data and listen. */
export interface Place {
  folder: string;
  port: number;
  origin: string;
}

const START_MS = 60_000;

export async function freshPlace(name: string): Promise<Place> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const folder = await mkdtemp(join(tmpdir(), `tabwarden-${name}-`));
  return { folder, port, origin: `http://127.0.0.1:${port}` };
}

/** Runs a server and waits until its front page has this status. One that does not start fails with its own output. */
export async function serve(
  { folder, origin }: Place,
  command: string,
  args: string[],
  status = 200,
): Promise<App> {
  const child = spawn(command, args, { cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(child, 'spawn');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  const exited = once(child, 'exit');
  const kill = (): boolean => child.kill('SIGKILL');
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await exited;
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  };

  const deadline = Date.now() + START_MS;
  while (child.exitCode === null && Date.now() < deadline) {
    const response = await fetch(origin).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.status === status) return { origin, stop };
    await sleep(100);
  }
  await stop();
  throw new Error(`${command} did not start at ${origin}:\n${output}`);
}

export async function fetchJson<T>(url: string, init?: RequestInit): Promise<T> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as T;
}
