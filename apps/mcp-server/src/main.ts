#!/usr/bin/env node
import { inspect } from 'node:util';
import { parseCommandLine } from '@tabwarden/command-line';
import { createGoalTools, type Settings, TabwardenError } from '@tabwarden/core';
import { causeOf, withControlsEscaped } from '@tabwarden/core/internal';
import { createEngineWithConsole, plannerFromSettings } from '@tabwarden/sdk-tool/internal';
import manifest from '../package.json' with { type: 'json' };

const PROGRAM = {
  name: 'tabwarden-mcp',
  version: manifest.version,
  summary: 'A guarded browser for AI agents, as an MCP server: on stdio, or on HTTP with --port.',
  server: true,
};

/** No control character reaches a terminal, and a line of JSON stays one. */
const print = (text: string): void => console.error(withControlsEscaped(text));

/** Ends the process after `--help` or `--version`, and for wrong usage. */
function readSettings(): Settings {
  try {
    const invocation = parseCommandLine(PROGRAM, process.argv.slice(2), process.env);
    if (typeof invocation !== 'string') return invocation.settings;
    console.log(invocation);
    process.exit(0);
  } catch (error) {
    print(`tabwarden-mcp: ${(error as Error).message}\nSee tabwarden-mcp --help.`);
    process.exit(2);
  }
}

/** Gives the exit status. */
async function serve(settings: Settings): Promise<number> {
  const stdio = settings.port === undefined;
  if (stdio && !settings.isolated && !settings.storageState) settings.profile ??= 'default';
  let lostWrite = false;
  // Until the engine exists, no line can hold a secret.
  let redact = (text: string): string => text;

  function log(event: string, fields: object): void {
    lostWrite ||= event === 'write_failed';
    // The one client of a stdio server knows what it called.
    if (stdio && event === 'call' && !('error' in fields)) return;
    const line = { time: new Date().toISOString(), event, ...fields };
    print(JSON.stringify(line, (_, value) => (typeof value === 'string' ? redact(value) : value)));
  }

  const engine = createEngineWithConsole(settings, { log });
  redact = engine.redact;
  // A stray rejection in one session must not end the others.
  process.on('unhandledRejection', (error) => log('internal_error', { message: causeOf(error) }));
  const signalled = new Promise<void>((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, resolve);
  });
  try {
    await engine.verify();
    const url = await engine.consoleUrl;
    // An agent may be able to read this log, so the token stays out of it.
    if (url) log('console', { url, message: '`tabwarden consoles` prints its link.' });
    // The browser opens its first tab while the MCP SDK loads.
    await engine.warmUp({ readOnly: !settings.tools.includes('browser') });
    const { serveHttp, serveStdio } = await import('@tabwarden/mcp');
    const options = { goalTools: createGoalTools(engine, { planner: plannerFromSettings(settings) }), log };
    if (stdio) {
      const server = serveStdio(engine, options);
      await Promise.race([server.closed, signalled]);
      await server.close();
    } else {
      const server = await serveHttp(engine, { ...options, token: process.env.TABWARDEN_TOKEN?.trim() });
      log('listening', { url: server.url });
      await signalled;
      await server.close();
    }
  } finally {
    await engine.close();
  }
  return stdio && lostWrite ? 1 : 0;
}

serve(readSettings()).then(process.exit, (error) => {
  const expected = error instanceof TabwardenError;
  print(expected ? `tabwarden-mcp: ${error.message}` : inspect(error));
  process.exit(expected && error.code === 'invalid_setting' ? 2 : 1);
});
