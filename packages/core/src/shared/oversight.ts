/** What an operator is asked, and what is recorded for them. */
import { randomBytes } from 'node:crypto';
import type { ErrorCode } from './error-code.ts';

/** An element, as the snapshot showed it. */
export interface ActionTarget {
  role: string;
  name: string;
}

/** A field of a request that the agent has changed on the page. */
export interface ChangedField {
  label: string;
  /** Its name in the request, and what is sent under that. */
  name: string;
  value: string;
  was: string;
  /** What the agent entered or chose, if that reads otherwise. */
  given?: string;
}

/** What waits for the operator. It is redacted, but a page chose its words: show them as text. */
export interface ApprovalRequest {
  id: string;
  session: string;
  /** A request that a rule holds, one whose host must be granted, or an agent's call for help. */
  kind: 'request' | 'host' | 'takeover';
  /** Empty in a call for help. */
  method: string;
  url: string;
  /** From the query and the body. A name that is repeated has a list. A call for help has `text`. */
  fields: Record<string, string | string[]>;
  /** The same whole and in order. A form's body is its fields, and any other is its text, with JSON indented. */
  query: [name: string, value: string][];
  body: [name: string, value: string][] | string;
  /** They are too long to be shown whole. */
  cut: boolean;
  changed: ChangedField[];
  /** Of the tab that sends it. */
  title?: string | undefined;
  /** Why the operator is asked. */
  reason: string;
  /** That it repeats a request which was approved. */
  warning?: string | undefined;
  by?: 'operator' | undefined;
  /** The action that sent it, if any. */
  action?: string | undefined;
  target?: ActionTarget | undefined;
  /** When it is dropped, in milliseconds since the epoch. Nothing while a person has taken over. */
  expiresAt: number | undefined;
}

/** Only `true` sends the request, or grants the host. `signal` aborts when it has been decided or dropped. */
export type Approver = (
  request: ApprovalRequest,
  options: { signal: AbortSignal },
) => Promise<boolean> | boolean;

export type ApprovalOutcome = 'approved' | 'refused' | 'expired' | 'dropped';

export interface StepRecord {
  /** Its number in the call, by which a request names it. */
  step?: number | undefined;
  action: string;
  target?: ActionTarget | undefined;
  /** The page that it acted on, or went to. */
  url?: string | undefined;
  outcome: 'ok' | ErrorCode;
}

export type AuditEntry =
  | ({
      event: 'call';
      call: string;
      tool: string;
      parent?: string | undefined;
      steps?: StepRecord[];
    } & StepRecord)
  /** For a console only. The log has the steps in their call. */
  | ({ event: 'step'; call: string } & StepRecord)
  | {
      event: 'request';
      id: string;
      call: string | null;
      step?: number | undefined;
      by?: 'operator' | undefined;
      tab?: string | undefined;
      title?: string | undefined;
      action?: string | undefined;
      target?: ActionTarget | undefined;
      /** `null`: the proxy refused a connection before any request was seen. */
      method: string | null;
      url: string;
      fields: string[];
      /** Only with `auditValues`, as are the values of `changed`. */
      values?: ApprovalRequest['fields'] | undefined;
      changed?: (Pick<ChangedField, 'label' | 'name'> & Partial<ChangedField>)[] | undefined;
      /** False for a read that was held or refused. */
      write: boolean;
      decision: 'allow' | 'ask' | 'deny';
      /** A mock answers it, and it is not sent. */
      mocked?: true;
      error?: ErrorCode | undefined;
      reason: string;
    }
  | {
      event: 'response';
      id: string;
      status: number | null;
      location?: string | undefined;
      error?: string | undefined;
      /** It was stopped before it left. */
      unsent?: true | undefined;
    }
  | {
      event: 'approval';
      id: string;
      decision: ApprovalOutcome;
      by?: string | undefined;
      granted?: string | undefined;
    }
  | {
      event: 'takeover';
      state: 'asked' | 'taken' | 'paused' | 'returned' | 'ended';
      id?: string;
      text?: string;
    };

/** One line of the audit log. docs/oversight.md describes each. */
export type AuditRecord = { version: 1; time: string; session: string | null } & AuditEntry;

/** Several processes may share one log, and each counts from 1. */
const PROCESS = randomBytes(3).toString('hex');

export const sessionName = (id: number): string => `${PROCESS}-s${id}`;
export const callName = (id: number): string => `${PROCESS}-c${id}`;

/** It cannot be guessed, and is short enough for a model to repeat. */
export const newRequestId = (): string => `r${randomBytes(8).toString('hex')}`;
