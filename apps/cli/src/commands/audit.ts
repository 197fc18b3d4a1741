/** The audit log, for a person to read. */
import { open } from 'node:fs/promises';
import type { AuditRecord } from '@tabwarden/core';
import { invalid } from '@tabwarden/core/internal';
import type { Command } from '../command.ts';

type Of<Event> = Extract<AuditRecord, { event: Event }>;

const TAKEOVERS: Record<Of<'takeover'>['state'], string> = {
  asked: 'the agent asked for help:',
  taken: 'the operator took over',
  paused: 'the operator paused the session',
  returned: 'the operator handed back',
  ended: 'the operator ended the session',
};

/** A page's words must not start a line of their own, or turn the direction of the text round. */
const oneLine = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, ' ');
const words = (...parts: unknown[]): string => parts.filter(Boolean).join(' ');

const actionOf = ({ action, target }: Pick<Of<'request'>, 'action' | 'target'>): string =>
  words(action, target?.role, target?.name && JSON.stringify(target.name));

/** The requests that write, whether they were sent or not, with their approvals and answers. */
function writesAmong(records: AuditRecord[]): AuditRecord[] {
  const ids = new Set(
    records.flatMap((record) => (record.event === 'request' && record.write ? record.id : [])),
  );
  return records.filter((record) => 'id' in record && ids.has(record.id as string));
}

function fateOf({ id, decision, error }: Of<'request'>, byId: Map<string, AuditRecord>): string {
  const approval = byId.get(`approval ${id}`) as Of<'approval'> | undefined;
  const response = byId.get(`response ${id}`) as Of<'response'> | undefined;
  if (decision === 'deny') return words('denied', error && `(${error})`);
  const decided = words(approval?.decision ?? 'held', approval?.by && `by ${approval.by}`);
  if (decision === 'ask' && approval?.decision !== 'approved') return `${decided}, not sent`;
  if (approval?.granted) return `${decided}, granting ${approval.granted}`;
  const answer = response?.status
    ? `answered ${response.status}`
    : response
      ? `failed: ${response.error}`
      : 'no answer seen';
  return `${approval ? decided : 'allowed'}, ${answer}`;
}

function linesOf(record: AuditRecord, byId: Map<string, AuditRecord>): string[] {
  if (record.event === 'takeover')
    return [words(TAKEOVERS[record.state], record.text && JSON.stringify(record.text))];
  if (record.event === 'approval')
    return byId.has(`request ${record.id}`)
      ? []
      : [words(record.id, record.decision, record.by && `by ${record.by}`)];
  if (record.event === 'request') {
    const { method, url, fields, action } = record;
    const cause = action ? `during ${actionOf(record)}` : '';
    const carried = fields?.length > 0 ? `with ${fields.join(', ')}` : '';
    return [words(method, url, '→', fateOf(record, byId)), words(carried, cause)].filter(Boolean);
  }
  if (record.event !== 'call') return [];
  return [record, ...(record.steps ?? [])].map((step) =>
    words(actionOf(step), step.url && `at ${step.url}`, '→', step.outcome),
  );
}

/** A request's approval and answer are told with it. Times are UTC. */
function timelineOf(records: AuditRecord[]): string {
  const byId = new Map(records.map((record) => [`${record.event} ${'id' in record && record.id}`, record]));
  return records
    .flatMap((record) => {
      const head = `${record.time.slice(0, 19).replace('T', ' ')}  ${record.session ?? '-'}  `;
      return linesOf(record, byId).map((line, at) =>
        oneLine((at === 0 ? head : ' '.repeat(head.length + 2)) + line),
      );
    })
    .join('\n');
}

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
      throw invalid(`${file} cannot be read: ${error.message}.`);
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
