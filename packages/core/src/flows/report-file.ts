/** A report's file. It is whole after every change, and one run at a time has it. */
import { createHash } from 'node:crypto';
import { closeSync, fsyncSync, ftruncateSync, openSync, statSync, writeSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { Lock } from '../logins/lock.ts';
import { causeOf, TabwardenError } from '../shared/result.ts';
import { RENEW_LOCK_MS, REPORT_LOCK_MS } from '../shared/time-limits.ts';
import { until } from '../shared/waiting.ts';
import { syncFolder } from '../system/files.ts';
import { writeWhole } from '../system/whole-file.ts';

function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

function withFile(path: string, use: (descriptor: number) => void): void {
  const descriptor = openSync(path, 'r+');
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export class ReportFile {
  /** The file as we found or left it. Nothing if there is none. */
  private stamp: string | undefined;
  private lines: string[] = [];
  private bytes = 0;
  private readonly renewal: NodeJS.Timeout;

  private constructor(
    readonly path: string,
    private readonly lock: Lock,
  ) {
    this.stamp = stampOf(path);
    this.renewal = setInterval(() => lock.take().catch(() => {}), RENEW_LOCK_MS).unref();
  }

  /** Throws `busy` if another run has it. */
  static async open(given: string): Promise<ReportFile> {
    const path = await realpath(given).catch(() => resolve(given));
    // A device such as /dev/null would be replaced by a file.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error('it is no plain file');
    const name = createHash('sha256').update(basename(path).toLowerCase()).digest('hex').slice(0, 8);
    const lock = new Lock(dirname(path), `report_${name}`);
    let holder: number | undefined;
    const take = async (): Promise<boolean> => {
      holder = await lock.take();
      return holder === undefined;
    };
    // Two runs that start together both step back at first.
    if (await until(take, REPORT_LOCK_MS)) return new ReportFile(path, lock);
    throw new TabwardenError(
      'busy',
      `Another run (process ${holder}) has the report ${given}. Wait for it to end. No row was begun.`,
    );
  }

  get exists(): boolean {
    return this.stamp !== undefined;
  }

  replace(lines: string[]): void {
    this.change(() => {
      const text = lines.join('');
      writeWhole(this.path, text);
      syncFolder(dirname(this.path));
      [this.lines, this.bytes] = [lines, Buffer.byteLength(text)];
    });
  }

  /** Changes a line, or adds the next. At the file's end, where a run mostly is, that costs the same at any size. */
  put(index: number, line: string): void {
    const { lines, bytes } = this;
    const [before, after] = [Buffer.byteLength(lines[index] ?? ''), Buffer.byteLength(line)];
    if (index < lines.length - 1 || (before > 0 && after > before)) {
      this.replace(lines.toSpliced(index, 1, line));
      return;
    }
    this.change(() =>
      withFile(this.path, (descriptor) => {
        // Until the file is cut, empty lines cover the rest of a longer one.
        const data = Buffer.from(line + '\n'.repeat(Math.max(before - after, 0)));
        const isWhole = writeSync(descriptor, data, 0, data.length, bytes - before) === data.length;
        this.bytes = isWhole ? bytes - before + after : bytes;
        ftruncateSync(descriptor, this.bytes);
        if (!isWhole) throw new Error('the disk is full');
        fsyncSync(descriptor);
        lines[index] = line;
      }),
    );
  }

  async close(): Promise<void> {
    clearInterval(this.renewal);
    await this.lock.release();
  }

  /** A lock lapses while its process is suspended, and holds on one machine only. So the file itself is looked at too. */
  private change(write: () => void): void {
    try {
      if (stampOf(this.path) !== this.stamp) throw new Error('another program has changed it');
      write();
      this.stamp = stampOf(this.path);
    } catch (error) {
      throw new TabwardenError(
        'storage_failed',
        `The report ${this.path} cannot be written: ${causeOf(error)}.`,
      );
    }
  }
}
