#!/usr/bin/env node
import { type Result, readCommandLine, TabwardenError } from '@tabwarden/core';
import manifest from '../package.json' with { type: 'json' };
import { printable } from './command.ts';
import { act } from './commands/act.ts';
import { browse } from './commands/browse.ts';
import { check } from './commands/check.ts';
import { doctor } from './commands/doctor.ts';
import { importCommand } from './commands/import.ts';
import { learn } from './commands/learn.ts';
import { login } from './commands/login.ts';
import { screenshot } from './commands/screenshot.ts';

const commands = { browse, act, screenshot, login, learn, import: importCommand, check, doctor };

const invocation = readCommandLine({
  name: 'tabwarden',
  version: manifest.version,
  summary: 'A guarded browser for AI agents, on the command line.',
  flags: { json: { summary: 'Print the result object alone' } },
  commands,
});
const command = commands[invocation.command];

const interrupt = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => interrupt.abort());
// A reader such as `head` may leave early.
process.stdout.on('error', () => {});

const result = await command.run(invocation, interrupt.signal).catch((error): Result => {
  if (!(error instanceof TabwardenError)) throw error;
  return { ok: false, error: error.code, message: error.message };
});

const text = invocation.flags.json ? JSON.stringify(result) : printable(command.show(result));
if (text) console.log(text);
if (!result.ok && !invocation.flags.json)
  console.error(printable(`tabwarden: ${result.message} (${result.error})`));
process.exitCode = result.ok ? 0 : result.error === 'invalid_setting' ? 2 : 1;
