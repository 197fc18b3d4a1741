import type { Result } from '@tabwarden/core';

/** All that a command gives its caller. */
export interface Output {
  stdout: string;
  stderr: string;
  status: number;
}

/** A page's text must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

/** `text` is the result for a person. */
export function outputOf(result: Result, json: boolean, text = ''): Output {
  const status = result.ok ? 0 : result.error === 'invalid_setting' ? 2 : 1;
  if (json) return { stdout: JSON.stringify(result), stderr: '', status };
  const stderr = result.ok ? '' : printable(`tabwarden: ${result.message} (${result.error})`);
  return { stdout: printable(text), stderr, status };
}

export function usageOutput({ code, message }: Error & { code?: string }, argv: string[]): Output {
  return {
    stdout: argv.includes('--json') ? JSON.stringify({ ok: false, error: code, message }) : '',
    stderr: printable(`tabwarden: ${message}\nSee tabwarden --help.`),
    status: 2,
  };
}

/** Inside a string of JSON this means the same, and no terminal obeys it. */
const escaped = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]/gu, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function print({ stdout, stderr, status }: Output): void {
  // A reader such as `head` may leave early.
  if (stdout) process.stdout.on('error', () => {}).write(`${escaped(stdout)}\n`);
  if (stderr) process.stderr.write(`${escaped(stderr)}\n`);
  process.exitCode = status;
}
