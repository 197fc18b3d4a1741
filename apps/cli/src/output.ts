import type { Result } from '@tabwarden/core';
import { printable } from './command.ts';

/** All that a command gives its caller. */
export interface Output {
  stdout: string;
  stderr: string;
  status: number;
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

export function print({ stdout, stderr, status }: Output): void {
  // A reader such as `head` may leave early.
  if (stdout) process.stdout.on('error', () => {}).write(`${stdout}\n`);
  if (stderr) process.stderr.write(`${stderr}\n`);
  process.exitCode = status;
}
