import { open } from 'node:fs/promises';
import { type AuditRecord, TabwardenError } from '@tabwarden/core';
import { timelineOf, writesAmong } from '../audit-timeline.ts';
import type { Command } from '../command.ts';

const VERSION = 1;

function parsed(line: string): Partial<Record<keyof AuditRecord, unknown>> | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}

async function read(file: string): Promise<{ records: AuditRecord[]; damaged_lines: number[] }> {
  const [records, damaged_lines]: [AuditRecord[], number[]] = [[], []];
  let number = 0;
  for await (const line of (await open(file)).readLines()) {
    number++;
    const record = parsed(line.trim());
    if (Number(record?.version) > VERSION)
      throw new Error(`line ${number} is of version ${record?.version}, which needs a later Tabwarden`);
    if (typeof record?.event === 'string' && typeof record.time === 'string')
      records.push(record as AuditRecord);
    else if (line.trim()) damaged_lines.push(number);
  }
  if (records.length === 0 && damaged_lines.length > 0) throw new Error('it has no line of an audit log');
  return { records, damaged_lines };
}

export const audit: Command = {
  summary: 'Print an audit log as a timeline',
  positionals: ['file'],
  flags: { writes: { summary: 'Only the writes, each with the action that sent it' } },
  async run({ positionals: [file = ''], flags }) {
    const { records, damaged_lines } = await read(file).catch((error: Error) => {
      throw new TabwardenError('invalid_input', `${file} cannot be read: ${error.message}.`);
    });
    return {
      ok: true,
      records: flags.writes ? writesAmong(records) : records,
      damaged_lines,
      content_trusted: false,
    };
  },
  show({ ok, records, damaged_lines }) {
    if (!ok) return '';
    const damaged = damaged_lines as number[];
    const note = `Lines that could not be read: ${damaged.slice(0, 20).join(', ')}${damaged.length > 20 ? ', …' : ''}`;
    return [
      timelineOf(records as AuditRecord[]) || 'Nothing is recorded.',
      ...(damaged.length > 0 ? [note] : []),
    ].join('\n');
  },
};
