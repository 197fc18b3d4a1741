/** One more adapter on the pipeline: from a command line to a call, and from its result to a command's output. */
import { type Engine, type Result, resultText, TabwardenError } from '@tabwarden/core';
import { printable } from '../command.ts';
import { type Output, usageOutput } from '../output.ts';
import { readRequest } from '../program.ts';
import { type FixedSettings, requireSame, sessionOf } from './fixed-settings.ts';
import type { Connection } from './listener.ts';
import type { Message, Reply } from './protocol.ts';

type CommandLine = Exclude<Message['command'], string>;

/** A picture is a file at `path`, so its bytes are not printed. */
function outputOfAction({ images: _, ...result }: Result, json: boolean): Output {
  return {
    stdout: json ? JSON.stringify(result) : printable(resultText(result as Result)),
    stderr: result.ok || json ? '' : `tabwarden: the action failed (${result.error})`,
    status: result.ok ? 0 : 1,
  };
}

/** `restarted` says that an earlier process of the session has ended, and its tabs with it. */
export function serving(
  name: string,
  engine: Engine,
  fixed: FixedSettings,
  restarted: boolean,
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
