/** The audit log, for a person to read. */
import { open } from 'node:fs/promises';
import { storyOf } from '@tabwarden/console';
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

/** The requests that write, whether they were sent or not, with their approvals, their answers and their calls. */
function writesAmong(records: AuditRecord[]): AuditRecord[] {
  const writes = records.filter(
    (record): record is Of<'request'> => record.event === 'request' && record.write,
  );
  const ids = new Set(writes.flatMap(({ id, action, call }) => (action ? [id, call] : id)));
  return records.filter((record) =>
    ids.has('id' in record ? (record.id ?? '') : 'call' in record ? record.call : ''),
  );
}

const MAX_NAMES = 8;
const quoted = (value: unknown): string => JSON.stringify(value);

/** What the agent changed, or else the first of the request's fields. */
function contentOf({ changed, fields = [], values }: Of<'request'>): string[] {
  if (changed?.some(({ value }) => value !== undefined)) {
    return changed.map(({ label, was, value, given }) =>
      words(
        `changed ${quoted(label)}`,
        was && `from ${quoted(was)}`,
        `to ${quoted(value)}`,
        given && `(${quoted(given)})`,
      ),
    );
  }
  if (changed) return [`changed ${changed.map(({ label }) => quoted(label)).join(', ')}`];
  const names = fields.slice(0, MAX_NAMES).map((name) => (values ? `${name}=${quoted(values[name])}` : name));
  const more = fields.length > MAX_NAMES && `and ${fields.length - MAX_NAMES} more`;
  return names.length > 0 ? [words(`with ${names.join(', ')}`, more)] : [];
}

type Scene = ReturnType<typeof storyOf>[number];

function requestLines({ record, outcome }: Scene['requests'][number], under: Scene['step']): string[] {
  const { method, url, title, by, action } = record;
  const sender = by
    ? 'sent by the operator'
    : action && action !== under?.action && `sent by ${actionOf(record)}`;
  const details = [words(sender, title && `on the page ${quoted(title)}`), ...contentOf(record)].filter(
    Boolean,
  );
  return [words(method, url, '→', outcome.text), ...details.map((line) => `  ${line}`)];
}

function linesOf({ record, step, outcome, requests }: Scene): string[] {
  const sent = requests.flatMap((request) => requestLines(request, step));
  if (record.event === 'takeover')
    return [
      words(TAKEOVERS[record.state], record.text && quoted(record.text), outcome && `→ ${outcome.text}`),
    ];
  if (!step) return sent;
  const line = words(actionOf(step), step.url && `at ${step.url}`, '→', outcome?.text ?? step.outcome);
  return [line, ...sent.map((one) => `  ${one}`)];
}

/** Times are UTC. */
function timelineOf(scenes: Scene[]): string {
  return scenes
    .flatMap((scene) => {
      const head = `${scene.record.time.slice(0, 19).replace('T', ' ')}  ${scene.record.session ?? '-'}  `;
      return linesOf(scene).map((line, at) => oneLine((at === 0 ? head : ' '.repeat(head.length)) + line));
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
  summary: 'Print an audit log as the story of the job',
  positionals: ['file'],
  flags: { writes: { summary: 'Only the writes, each with the action that sent it' } },
  async run({ positionals: [file = ''], flags }) {
    const { records, damaged_lines } = await read(file).catch((error: Error) => {
      throw invalid(`${file} cannot be read: ${error.message}.`);
    });
    return {
      ok: true,
      records: flags.writes ? writesAmong(records) : records,
      only_writes: Boolean(flags.writes),
      damaged_lines,
      content_trusted: false,
    };
  },
  show({ ok, records, only_writes, damaged_lines }) {
    if (!ok) return '';
    const damaged = damaged_lines as number[];
    const note = `Lines that could not be read: ${damaged.slice(0, 20).join(', ')}${damaged.length > 20 ? ', …' : ''}`;
    const scenes = storyOf(records as AuditRecord[]).filter(
      ({ requests }) => !only_writes || requests.length > 0,
    );
    return [timelineOf(scenes) || 'Nothing is recorded.', ...(damaged.length > 0 ? [note] : [])].join('\n');
  },
};
