import { existsSync, readFileSync } from 'node:fs';

// biome-ignore lint/suspicious/noExplicitAny: each event has its own fields
type AuditLine = Record<string, any>;

/** The lines of an audit log, or those of one event. It throws unless each is whole. */
export function auditLines(file: string, event?: string): AuditLine[] {
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const lines: AuditLine[] = text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  return lines.filter((line) => !event || line.event === event);
}
