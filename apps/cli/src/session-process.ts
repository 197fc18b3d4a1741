/** The background process that keeps a session's browser between commands. */
import { type Engine, type Result, resolveSettings, resultText, TabwardenError } from '@tabwarden/core';
import { toFailure, writeWhole } from '@tabwarden/core/internal';
import manifest from '../package.json' with { type: 'json' };
import { startEngine } from './command.ts';
import { type Output, printable, usageOutput } from './output.ts';
import { readRequest } from './program.ts';
import { type FixedSettings, readFixed, requireSame, sessionOf } from './shell/fixed-settings.ts';
import { type Connection, listen } from './shell/listener.ts';
import type { Start } from './shell/opening.ts';
import { HEARTBEAT_MS, type Message, type Reply, settingsFile } from './shell/protocol.ts';

const IDLE_SECONDS = 900;

/** `restarted` says that an earlier process of the session has ended, and its tabs with it. */
const [name = '', restarted] = process.argv.slice(2);
// Nobody reads it once the first command has ended.
process.stderr.on('error', () => {});
// A stray rejection must not cost the agent its tabs.
process.on('unhandledRejection', () => {});

type CommandLine = Exclude<Message['command'], string>;

/** A picture is a file at `path`, so its bytes are not printed. */
function outputOfAction({ images: _, ...result }: Result, json: boolean): Output {
  return {
    stdout: json ? JSON.stringify(result) : printable(resultText(result as Result)),
    stderr: result.ok || json ? '' : `tabwarden: the action failed (${result.error})`,
    status: result.ok ? 0 : 1,
  };
}

/** From a command line to a call, and from its result to the command's output. */
function serving(
  engine: Engine,
  fixed: FixedSettings,
): (line: CommandLine, connection: Connection) => Promise<Reply> {
  const session = engine.openSession({ keepLogins: true });
  let notice = restarted ? { session_expired: true } : {};
  return async ({ argv, environment, folder }, { signal, say }) => {
    try {
      const request = readRequest(argv, environment, folder);
      if (typeof request === 'string' || !('input' in request)) return 'not_mine';
      const { invocation, input } = request;
      if (sessionOf(invocation, environment) !== name) return 'not_mine';
      requireSame(name, invocation.options, [fixed.options, engine.settings]);
      say('started');
      const result = { ...(await session.call(input, { signal })), ...notice };
      notice = {};
      return outputOfAction(result, Boolean(invocation.flags.json));
    } catch (error) {
      if (!(error instanceof TabwardenError)) throw error;
      error.message = session.redact(error.message);
      return usageOutput(error, argv);
    }
  };
}

async function start(): Promise<void> {
  const fixed = readFixed(name) as FixedSettings;
  const engine = await startEngine(resolveSettings(fixed.options), {
    recordingSince: fixed.openedAt,
    boundTo: fixed.boundTo,
  });
  const serve = serving(engine, fixed);
  const idleMs = (engine.settings.idleTimeout ?? IDLE_SECONDS) * 1000;
  let [running, lastUse] = [0, Date.now()];
  let stopping: Promise<void> | undefined;

  /** Those who asked for the end hear of a write that was not accepted by then. */
  const closers: Connection[] = [];
  engine.observe((event) => {
    if (event.type === 'notice' && event.name === 'bound')
      writeWhole(settingsFile(name), JSON.stringify({ ...fixed, boundTo: engine.binding.site }));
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
    const { error: code, message } = toFailure(error);
    tell({ code, message }, () => process.exit(1));
  },
);
