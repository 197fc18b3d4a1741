/** The background process that keeps a session's browser between commands. */
import { resolveSettings, TabwardenError } from '@tabwarden/core';
import manifest from '../package.json' with { type: 'json' };
import { startEngine } from './engine.ts';
import { type FixedSettings, readFixed, writeWhole } from './shell/fixed-settings.ts';
import { type Connection, listen } from './shell/listener.ts';
import type { Start } from './shell/opening.ts';
import { settingsFile } from './shell/places.ts';
import { HEARTBEAT_MS } from './shell/protocol.ts';
import { serving } from './shell/serving.ts';

const IDLE_SECONDS = 900;

const [name = '', restarted] = process.argv.slice(2);
// Nobody reads it once the first command has ended.
process.stderr.on('error', () => {});
// A stray rejection must not cost the agent its tabs.
process.on('unhandledRejection', () => {});

async function start(): Promise<void> {
  const fixed = readFixed(name) as FixedSettings;
  const engine = await startEngine(resolveSettings(fixed.options), {
    recordingSince: fixed.openedAt,
    boundTo: fixed.boundTo,
  });
  const serve = serving(name, engine, fixed, Boolean(restarted));
  const idleMs = (engine.settings.idleTimeout ?? IDLE_SECONDS) * 1000;
  let [running, lastUse] = [0, Date.now()];
  let stopping: Promise<void> | undefined;

  /** Those who asked for the end hear of a write that was not accepted by then. */
  const closers: Connection[] = [];
  engine.observe((event) => {
    if (event.type === 'notice' && event.name === 'bound')
      writeWhole(settingsFile(name), { ...fixed, boundTo: engine.binding.site });
    if (event.type !== 'notice' || event.name !== 'write_failed') return;
    const stdout = JSON.stringify({ ok: false, ...event.fields, content_trusted: false });
    for (const closer of closers) closer.say({ stdout, stderr: '', status: 1 });
  });

  /** Commands that come meanwhile wait, and go to a new process once the logins are saved. */
  function stop(): void {
    stopping ??= engine.close().finally(() => {
      listener.remove();
      process.exit(0);
    });
  }

  const listener = await listen(name, ({ version, command }, connection) => {
    if (command === 'close') closers.push(connection);
    if (stopping) return;
    if (command === 'close' || version !== manifest.version) return stop();
    if (command === 'ping') return connection.end('not_mine');
    running++;
    void serve(command, connection)
      .catch((error) => ({
        stdout: '',
        stderr: `tabwarden: ${engine.redact(String(error))} (internal_error)`,
        status: 1,
      }))
      .then((reply) => {
        [running, lastUse] = [running - 1, Date.now()];
        connection.end(reply);
      });
  });
  setInterval(() => {
    if (running === 0 && (Date.now() - lastUse > idleMs || !listener.reachable())) stop();
  }, HEARTBEAT_MS);
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, stop);
}

const tell = (news: Start, then?: () => void): unknown => process.send?.(news, () => then?.());
start().then(
  () => tell('ready'),
  (error) => {
    const code = error instanceof TabwardenError ? error.code : 'internal_error';
    tell({ code, message: error.message }, () => process.exit(1));
  },
);
