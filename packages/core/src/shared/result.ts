import { stripVTControlCharacters } from 'node:util';
import type { ErrorCode } from './error-code.ts';
import type { Approver } from './oversight.ts';

export type { ErrorCode };

export type Fields = Record<string, unknown>;
type Success<T = Fields> = { ok: true } & T;
export type Failure = { ok: false; error: ErrorCode; message: string } & Fields;

/** What every call returns. Expected failures are returned, never thrown. */
export type Result<T = Fields> = Success<T> | Failure;

/** A request that the policy refused. */
export interface Blocked {
  url: string;
  error: ErrorCode;
  /** Of one that is held. */
  approval?: string;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** When the caller stops waiting, in milliseconds since the epoch. */
  deadlineAt?: number;
  /** Is asked about the requests that a rule holds, from this call until the session's next. */
  onApproval?: Approver;
}

/** An expected failure. The message names the cause and the next step; `fields` join the result. */
export class TabwardenError extends Error {
  readonly code: ErrorCode;
  readonly fields: Fields;

  constructor(code: ErrorCode, message: string, fields: Fields = {}) {
    super(message);
    this.name = 'TabwardenError';
    this.code = code;
    this.fields = fields;
  }
}

export const invalid = (message: string): TabwardenError => new TabwardenError('invalid_input', message);

/** The first line of an error, without the name of the Playwright call, its log or colour codes. */
export function causeOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return stripVTControlCharacters(text.split('\n')[0] ?? '').replace(/^\w+\.\w+: /, '');
}

export const OUTSIDE_THE_SANDBOX =
  'If this runs in an agent\'s sandbox, ask the user to let tabwarden run outside it: in Claude Code, with "tabwarden *" in sandbox.excludedCommands; in Codex, by approving the command. Or use the MCP server, which they run outside it (tabwarden config).';

/** Whether the system refused a call, as it does in a sandbox, so that trying again cannot help. */
export function isForbidden(error: unknown): boolean {
  return /^E(PERM|ACCES|ROFS)$/.test((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

export function toFailure(error: unknown): Failure {
  if (error instanceof TabwardenError) {
    return { ok: false, error: error.code, message: error.message, ...error.fields };
  }
  if (isForbidden(error) && /^(listen|connect)$/.test((error as NodeJS.ErrnoException).syscall ?? '')) {
    const message = `The system forbids a local socket that the browser needs (${causeOf(error)}). ${OUTSIDE_THE_SANDBOX}`;
    return { ok: false, error: 'browser_not_found', message };
  }
  return { ok: false, error: 'internal_error', message: `${causeOf(error)} Try the call again.` };
}

/** `JSON.stringify` leaves DEL and U+0080 to U+009F as they are, and a terminal obeys those. Its output stays JSON. */
export function withControlsEscaped(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A result as one block of text: the object as a line of JSON, then its fenced text as it is. */
export function resultText(result: Result): string {
  const { content, findings, images: _, ...fields } = result as Fields;
  return [withControlsEscaped(JSON.stringify(fields)), content, findings]
    .filter((text) => typeof text === 'string' && text)
    .join('\n');
}

/** A result as a model gets it: one block of text, and its pictures in base64. */
export function resultContent({ image, ...result }: Result): {
  text: string;
  pictures: { data: string; mimeType: string }[];
} {
  const [, mimeType, data] = /^data:([^;]+);base64,(.*)/.exec(String(image)) ?? [];
  const listed = (result.images ?? []) as { data: string; mimeType: string }[];
  return { text: resultText(result as Result), pictures: mimeType && data ? [{ data, mimeType }] : listed };
}
