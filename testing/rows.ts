import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../apps/cli/dist/main.js', import.meta.url));

export const RUN: string[] = 'run flow.json --each rows.csv --report report.csv --config settings.json'.split(
  ' ',
);

/** With every cell in quotes. */
export function csvOf(rows: object[], delimiter = ','): string {
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
  return lines
    .map((cells) => `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)}\n`)
    .join('');
}

interface RunningRows {
  pid: number;
  /** `output` is the end of what it printed. */
  ended: Promise<{ status: number | null; output: string }>;
}

/** Starts the built `tabwarden run` on a folder's flow.json, rows.csv, report.csv and settings.json. */
export function startRows(
  folder: string,
  env: Record<string, string> = {},
  onRow?: (row: number) => void,
): RunningRows {
  const child = spawn(process.execPath, [CLI, ...RUN], { cwd: folder, env: { ...process.env, ...env } });
  let output = '';
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => {
      output = `${output}${line}\n`.slice(-10_000);
      const row = /^Row (\d+):/.exec(line)?.[1];
      if (row) onRow?.(Number(row));
    });
  }
  return { pid: child.pid as number, ended: once(child, 'close').then(([status]) => ({ status, output })) };
}
