import { type Result, resultText, runFlow } from '@tabwarden/core';
import { refusal } from '@tabwarden/core/internal';
import { type Command, startEngine } from '../command.ts';
import { printable } from '../output.ts';

function variablesOf(pairs: string[] = []): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)/s.exec(pair) ?? [];
    // The text is left out of the message because it may be a password.
    if (!name) throw refusal('--var must be name=value.');
    return [name.trim(), value];
  });
  return Object.fromEntries(entries);
}

function showStep({ step, label, result }: { step: number; label: string; result: Result }): void {
  const paths = [result, ...((result.downloads ?? []) as Result[])].flatMap(({ path }) =>
    path ? [`\n   ${path}`] : [],
  );
  console.log(printable(`${step}. ${label}: ${result.ok ? 'ok' : 'failed'}${paths.join('')}`));
}

export const run: Command = {
  summary: 'Run a flow with no model. It stops at the first step that fails',
  positionals: ['flow.json'],
  flags: { var: { placeholder: 'name=value', summary: 'The value of {{var:name}}', repeats: true } },
  async run({ positionals: [file = ''], lists, flags, settings }, signal) {
    const vars = variablesOf(lists.var);
    const engine = await startEngine(settings);
    return runFlow(engine, file, { vars, signal, onStep: flags.json ? undefined : showStep }).finally(
      engine.close,
    );
  },
  show({ ok, results = [], screenshot, failed_requests }) {
    const last = (results as Result[]).at(-1);
    return [
      ok && last && resultText(last),
      failed_requests && `Failed requests: ${JSON.stringify(failed_requests)}`,
      screenshot && `Screenshot: ${screenshot}`,
    ]
      .filter(Boolean)
      .join('\n');
  },
};
