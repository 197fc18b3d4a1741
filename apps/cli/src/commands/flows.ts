/** The commands that make something of a flow without running it. */
import type { Settings } from '@tabwarden/core';
import { exportFlow, parameterize, refusal } from '@tabwarden/core/internal';
import type { Command } from '../command.ts';
import { ROW_FLAGS, rowOptionsOf } from './run.ts';

interface Change {
  step: number;
  label: string;
  field: string;
  from: unknown;
  to: unknown;
}

export const exportCommand: Command = {
  summary: 'Print a flow as a test for @playwright/test',
  positionals: ['flow.json'],
  run: async ({ positionals: [file = ''], options }) => ({
    ok: true,
    test: exportFlow(file, options.secrets as Settings['secrets'] | undefined),
  }),
  show: ({ test = '' }) => String(test),
};

export const parameterizeCommand: Command = {
  summary: 'Make a flow that was recorded for the first row of --each into one for every row',
  positionals: ['flow.json'],
  flags: ROW_FLAGS,
  async run({ positionals: [file = ''], flags }) {
    const { each, ...options } = rowOptionsOf(flags);
    if (!each) throw refusal('parameterize needs the rows: --each <rows.csv>.');
    return parameterize(file, each, options);
  },
  show({ ok, flow, backup, report, setup = [], changes = [], notes = [] }) {
    if (!ok) return '';
    const section = (title: string, lines: string[]): string[] =>
      lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
    const lineOf = ({ step, label, field, from, to }: Change): string =>
      `${step}. ${label}: ${field} ${JSON.stringify(from)} is now ${JSON.stringify(to)}`;
    return [
      ...section('Once, as the setup:', setup as string[]),
      ...section('For each row:', (changes as Change[]).map(lineOf)),
      ...section('Check:', notes as string[]),
      `Wrote ${flow}. The recording is kept as ${backup}.`,
      `The recording has entered row 1, so ${report} has it as done. Give run that --report.`,
    ].join('\n');
  },
};
