/** What the server tells its page. */
import type { ApprovalRequest, AuditRecord, SessionView, Settings } from '@tabwarden/core';

/** A record of the timeline. Its picture, if it has one, is at /api/pictures/<picture>. */
export interface Entry {
  number: number;
  record: AuditRecord;
  picture?: string;
}

/** The settings that decide what is held. */
export type Holding = Pick<Settings, 'writes' | 'rules' | 'readOnly' | 'otherHosts'>;

/** One line of /api/events. */
export interface Update {
  /** The server's clock, by which approvals expire. */
  now: number;
  /** What waits, and until when. */
  waiting: Pick<ApprovalRequest, 'id' | 'expiresAt'>[];
  /** Those of them that the last line did not have. */
  approvals: ApprovalRequest[];
  holding: Holding;
  sessions: SessionView[];
  /** Those that the last line did not have. */
  entries: Entry[];
}

/** The timeline keeps this many, of all sessions together. */
export const MAX_ENTRIES = 2000;
