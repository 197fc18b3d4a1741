import { readFile, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { run } from '../testing/install.ts';

export function figure(value: number, unit = ''): string {
  const digits = Math.abs(value) < 10 ? 1 : 0;
  return `${value.toLocaleString('en-US', { maximumFractionDigits: digits })} ${unit}`.trim();
}

/** A Markdown table that also lines up in a terminal. All columns but the first are set right. */
export function table(head: string[], lines: string[][]): string {
  const widths = head.map((title, column) =>
    Math.max(3, title.length, ...lines.map((line) => line[column]?.length ?? 0)),
  );
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (column === 0 ? '-' : ':'));
  const padded = (cells: string[]): string[] =>
    widths.map((width, column) => (cells[column] ?? '')[column === 0 ? 'padEnd' : 'padStart'](width));
  return [head, rule, ...lines].map((cells) => `| ${padded(cells).join(' | ')} |`).join('\n');
}

export async function hardware(chromium: string): Promise<string> {
  const browser = (await run(chromium, ['--version'])).stdout.match(/^\D+[\d.]+/)?.[0];
  const memory = Math.round(totalmem() / 2 ** 30);
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${memory} GiB, ${type()}`;
  return `Hardware: ${machine}; Node ${process.versions.node}; ${browser}.`;
}

/** Replaces what stands between a section's two markers in bench/README.md. */
export async function publish(section: string, text: string): Promise<void> {
  const file = new URL('README.md', import.meta.url);
  const page = await readFile(file, 'utf8');
  const marked = new RegExp(`(?<=<!-- ${section} -->\n)[^]*(?=<!-- /${section} -->)`);
  if (!marked.test(page)) throw new Error(`bench/README.md has no <!-- ${section} --> markers.`);
  await writeFile(
    file,
    page.replace(marked, () => `${text}\n`),
  );
}
