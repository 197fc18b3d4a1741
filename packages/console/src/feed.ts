/** What the server tells its page. */
import type { ApprovalRequest, AuditRecord, SessionView } from '@tabwarden/core';

/** A record of the timeline. Its picture, if it has one, is at /api/pictures/<picture>. */
export interface Entry {
  number: number;
  record: AuditRecord;
  picture?: string;
}

/** One line of /api/events. */
export interface Update {
  /** The server's clock, by which approvals expire. */
  now: number;
  approvals: ApprovalRequest[];
  sessions: SessionView[];
  /** Those that the last line did not have. */
  entries: Entry[];
}

/** The timeline keeps this many, of all sessions together. */
export const MAX_ENTRIES = 2000;
