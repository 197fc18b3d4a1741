import { inspect } from 'node:util';
import { type ConsoleServer, serveConsole } from '@tabwarden/console';
import { createEngine, createGoalTools, readCommandLine, TabwardenError } from '@tabwarden/core';
import { plannerFromSettings } from '@tabwarden/sdk-tool';
import manifest from '../package.json' with { type: 'json' };

const { settings } = readCommandLine({
  name: 'tabwarden-mcp',
  version: manifest.version,
  summary: 'A guarded browser for AI agents, as an MCP server: on stdio, or on HTTP with --port.',
  server: true,
});
const stdio = settings.port === undefined;
if (stdio && !settings.isolated && !settings.storageState) settings.profile ??= 'default';

// Until the engine exists, no line can hold a secret.
let redact = (text: string): string => text;

/** No control character reaches a terminal, and a line of JSON stays one. */
function print(text: string): void {
  const coded = (found: string): string => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.error(text.replace(/[^\P{Cc}\n\t]/gu, coded));
}

/** A session ended with a write that was not accepted. */
let lostWrite = false;

function log(event: string, fields: object): void {
  lostWrite ||= event === 'write_failed';
  // The one client of a stdio server knows what it called.
  if (stdio && event === 'call' && !('error' in fields)) return;
  const line = { time: new Date().toISOString(), event, ...fields };
  print(JSON.stringify(line, (_, value) => (typeof value === 'string' ? redact(value) : value)));
}

// A stray rejection in one session must not end the others.
process.on('unhandledRejection', (error) => log('internal_error', { message: String(error).split('\n')[0] }));

async function serve(): Promise<void> {
  const engine = createEngine(settings, { log });
  redact = engine.redact;
  const signalled = new Promise<void>((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, resolve);
  });
  let operator: ConsoleServer | undefined;
  try {
    await engine.verify();
    if (settings.consolePort !== undefined) operator = await serveConsole(engine);
    // An agent may be able to read this log, so the token stays out of it.
    if (operator) log('console', { url: operator.url, message: '`tabwarden console` prints its link.' });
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
    await operator?.close();
  }
}

serve().then(
  () => process.exit(stdio && lostWrite ? 1 : 0),
  (error) => {
    const expected = error instanceof TabwardenError;
    print(expected ? `tabwarden-mcp: ${error.message}` : inspect(error));
    process.exit(expected && error.code === 'invalid_setting' ? 2 : 1);
  },
);
