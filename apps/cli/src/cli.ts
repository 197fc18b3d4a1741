/** Runs any command line, with the whole program loaded. */
import { type Result, TabwardenError } from '@tabwarden/core';
import { type Output, outputOf, usageOutput } from './output.ts';
import { type Request, readRequest } from './program.ts';
import { sendOrOpen } from './shell/opening.ts';

async function perform(request: Request, argv: string[]): Promise<Output> {
  const { invocation } = request;
  if ('input' in request) return sendOrOpen(invocation, argv);
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => interrupt.abort());
  const result = await request.command.run(invocation, interrupt.signal).catch(failureOf);
  const json = Boolean(invocation.flags.json);
  return outputOf(result, json, json ? '' : request.command.show(result));
}

function failureOf(error: unknown): Result {
  if (!(error instanceof TabwardenError)) throw error;
  return { ok: false, error: error.code, message: error.message };
}

export async function runCommand(argv: string[]): Promise<Output> {
  try {
    const request = readRequest(argv, process.env, process.cwd());
    return typeof request === 'string'
      ? { stdout: request, stderr: '', status: 0 }
      : await perform(request, argv);
  } catch (error) {
    if (error instanceof TabwardenError && ['invalid_setting', 'invalid_input'].includes(error.code))
      return usageOutput(error, argv);
    return outputOf(failureOf(error), argv.includes('--json'));
  }
}
