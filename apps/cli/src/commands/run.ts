import type { Invocation } from '@tabwarden/command-line';
import { type Result, resultText, runFlow } from '@tabwarden/core';
import { refusal } from '@tabwarden/core/internal';
import { type Command, startEngine } from '../command.ts';
import { printable } from '../output.ts';
import { Progress } from '../progress.ts';

export const ROW_FLAGS = {
  each: { placeholder: 'rows.csv', summary: 'The rows. Their columns are variables' },
  report: { placeholder: 'report.csv', summary: 'Says which rows are done. Default: rows.report.csv' },
  encoding: { placeholder: 'name', summary: 'Of rows that are not in UTF-8, such as windows-1252' },
};

const MAX_LISTED = 20;

export function rowOptionsOf(flags: Invocation['flags']): Record<keyof typeof ROW_FLAGS, string | undefined> {
  const { each, report, encoding } = flags as Record<string, string | undefined>;
  const blank = Object.keys(ROW_FLAGS).find((name) => flags[name] === '');
  if (blank) throw refusal(`--${blank} needs a value.`);
  if (!each && (report || encoding))
    throw refusal(`--${report ? 'report' : 'encoding'} needs --each <rows.csv>.`);
  return { each, report, encoding };
}

function variablesOf(pairs: string[] = []): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)/s.exec(pair) ?? [];
    // The text is left out of the message because it may be a password.
    if (!name) throw refusal('--var must be name=value.');
    return [name.trim(), value];
  });
  return Object.fromEntries(entries);
}

function showStep({ step, label, result }: { step: number; label: string; result: Result }): void {
  const paths = [result, ...((result.downloads ?? []) as Result[])].flatMap(({ path }) =>
    path ? [`\n   ${path}`] : [],
  );
  console.log(printable(`${step}. ${label}: ${result.ok ? 'ok' : 'failed'}${paths.join('')}`));
}

function summaryOf({ rows, done, done_before, failed, unknown, not_begun, report }: Result): string {
  const which = (wanted: string): string => {
    const numbers = (rows as { row: number; status: string }[]).flatMap(({ row, status }) =>
      status === wanted ? row : [],
    );
    return `(${numbers.length > 1 ? 'rows' : 'row'} ${numbers.slice(0, MAX_LISTED).join(', ')}${numbers.length > MAX_LISTED ? ', …' : ''})`;
  };
  const counts = [
    `${done} done${done_before ? ` (${done_before} before this run)` : ''}`,
    failed && `${failed} failed ${which('failed')}`,
    unknown && `${unknown} unknown ${which('unknown')}`,
    not_begun && `${not_begun} not begun`,
  ];
  return `${counts.filter(Boolean).join(', ')}.\nReport: ${report}`;
}

export const run: Command = {
  summary: 'Run a flow with no model, up to the first step that fails; with --each, once for every row',
  positionals: ['flow.json'],
  flags: {
    var: { placeholder: 'name=value', summary: 'The value of {{var:name}}', repeats: true },
    ...ROW_FLAGS,
  },
  async run({ positionals: [file = ''], lists, flags, settings }, signal) {
    const vars = variablesOf(lists.var);
    const rows = rowOptionsOf(flags);
    const engine = await startEngine(settings);
    const options = { vars, onStep: flags.json ? undefined : showStep };
    if (!rows.each) return runFlow(engine, file, { ...options, signal }).finally(engine.close);
    const progress = new Progress(Boolean(flags.json));
    signal.addEventListener('abort', () =>
      progress.say('Stopping after this row. Ctrl+C again stops at once.'),
    );
    return runFlow(engine, file, { ...options, ...rows, stop: signal, onRow: (row) => progress.note(row) })
      .finally(() => progress.clear())
      .finally(engine.close);
  },
  show(result) {
    const { ok, rows, results = [], screenshot, failed_requests } = result;
    const last = (results as Result[]).at(-1);
    return [
      ok && last && resultText(last),
      failed_requests && `Failed requests: ${JSON.stringify(failed_requests)}`,
      screenshot && `Screenshot: ${screenshot}`,
      rows && summaryOf(result),
    ]
      .filter(Boolean)
      .join('\n');
  },
};
