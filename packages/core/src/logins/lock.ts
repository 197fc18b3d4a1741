import { randomBytes, randomInt } from 'node:crypto';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LOCK_TURN_MS, RENEW_LOCK_MS, STALE_LOCK_MS } from '../shared/time-limits.ts';
import { sleep } from '../shared/waiting.ts';
import { isGone } from '../system/processes.ts';

/** In a container, the process has the same id at every start. */
const THIS_PROCESS = randomBytes(4).toString('hex');

/**
 * A lock between processes. Each contender creates a file of its own and then looks for others',
 * so removing a dead one's file can never remove a live one's. The file names its process, so the lock of one
 * that was killed is free at once, where proper-lockfile would wait for it to grow old.
 */
export class Lock {
  private readonly name: string;
  private renewed: number | undefined;

  constructor(
    private readonly folder: string,
    private readonly kind: string,
  ) {
    this.name = `${kind}-${process.pid}-${THIS_PROCESS}-${randomInt(2 ** 32)}.lock`;
  }

  get held(): boolean {
    return this.renewed !== undefined;
  }

  /** Takes or renews the lock. If another has it, gives that one's process id. */
  async take(): Promise<number | undefined> {
    if (this.renewed !== undefined && Date.now() - this.renewed < RENEW_LOCK_MS) return undefined;
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    // Looking first keeps a contender that is only waiting from showing up as a rival.
    let holder = await this.rival();
    if (holder === undefined) {
      await writeFile(join(this.folder, this.name), '', { mode: 0o600 });
      holder = await this.rival();
    }
    if (holder === undefined) this.renewed = Date.now();
    else await this.release();
    return holder;
  }

  /** Waits for the lock, and holds it while `work` runs. */
  async during(work: () => Promise<void>): Promise<void> {
    for (const end = Date.now() + LOCK_TURN_MS; (await this.take()) !== undefined; ) {
      if (Date.now() > end) throw new Error('another process is still writing');
      await sleep(10 + Math.random() * 30);
    }
    await work().finally(() => this.release());
  }

  async release(): Promise<void> {
    this.renewed = undefined;
    await rm(join(this.folder, this.name), { force: true }).catch(() => {});
  }

  private async rival(): Promise<number | undefined> {
    for (const name of await readdir(this.folder)) {
      const [, kind, id, nonce] = /^(\w+)-(\d+)-(\w+)-\d+\.lock$/.exec(name) ?? [];
      if (kind !== this.kind || name === this.name) continue;
      const [pid, path] = [Number(id), join(this.folder, name)];
      const touched = await stat(path).catch(() => undefined);
      if (!touched) continue;
      const dead = pid === process.pid ? nonce !== THIS_PROCESS : isGone(pid);
      if (!dead && Date.now() - touched.mtimeMs < STALE_LOCK_MS) return pid;
      await rm(path, { force: true });
    }
    return undefined;
  }
}
