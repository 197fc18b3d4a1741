import { closeSync, fstatSync, mkdirSync, readSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import type { AuditEntry, AuditRecord } from '../shared/oversight.ts';
import { causeOf, TabwardenError, withControlsEscaped } from '../shared/result.ts';
import { openPrivate } from '../system/files.ts';

const NEWLINE = 0x0a;

function endsInMidLine(descriptor: number): boolean {
  const { size } = fstatSync(descriptor);
  const last = Buffer.alloc(1);
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}

/** The record of one engine: the file of `--audit-log`, and whoever follows it live. */
export class AuditTrail {
  private readonly followers = new Set<(record: AuditRecord) => void>();
  /** A full disk may have left half a line, here or in an earlier process. */
  private mayBeTorn = true;
  private failing = false;

  constructor(
    private readonly file: string | undefined,
    /** Hears of the first of a run of failures. */
    private readonly onFailure: (message: string) => void,
  ) {
    if (!file) return;
    try {
      mkdirSync(dirname(file), { recursive: true });
      closeSync(openPrivate(file, 'a+'));
    } catch (error) {
      throw new TabwardenError(
        'invalid_setting',
        `--audit-log (auditLog) cannot be written: ${causeOf(error)}`,
      );
    }
  }

  /** Whether anything is done with a record. */
  get wanted(): boolean {
    return this.file !== undefined || this.followed;
  }

  get followed(): boolean {
    return this.followers.size > 0;
  }

  /** Returns the function that stops that. */
  follow(follower: (record: AuditRecord) => void): () => void {
    this.followers.add(follower);
    return () => void this.followers.delete(follower);
  }

  /** False if it could not be written. `entry` must be redacted. */
  record(session: string | null, entry: AuditEntry): boolean {
    const head = { version: 1, time: new Date().toISOString(), event: entry.event, session } as const;
    const record = { ...head, ...entry };
    const written =
      !this.file ||
      entry.event === 'step' ||
      this.append(this.file, withControlsEscaped(JSON.stringify(record)));
    // What could not be written is not sent, so a follower must not hear that it was.
    const isVoid = !written && 'decision' in entry && entry.decision !== 'deny';
    if (!isVoid) for (const follower of this.followers) follower(record);
    return written;
  }

  /**
   * One write in append mode keeps a line whole beside those of other processes, and through a kill.
   * The file is opened for each, so that it can be rotated.
   */
  private append(file: string, line: string): boolean {
    let descriptor: number | undefined;
    try {
      descriptor = openPrivate(file, 'a+');
      const bytes = Buffer.from(`${this.mayBeTorn && endsInMidLine(descriptor) ? '\n' : ''}${line}\n`);
      if (writeSync(descriptor, bytes) < bytes.length) throw new Error('the disk is full');
      this.failing = false;
    } catch (error) {
      if (!this.failing) this.onFailure(causeOf(error));
      this.failing = true;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
    this.mayBeTorn = this.failing;
    return !this.failing;
  }
}
