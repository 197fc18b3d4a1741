import { existsSync } from 'node:fs';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../testing/install.ts';
import type { Reply } from '../testing/mcp.ts';
import { CLI } from '../testing/shell.ts';
import type { App, Login } from './apps/app.ts';
import type { Visitor } from './visitor.ts';

const REPLAYS = Number(process.env.REPLAYS ?? 1);

/** Turns the texts of a recording into variables, as a person would. A server that was restarted has left two files. */
async function writeFlow(folder: string, texts: Record<string, string>): Promise<string> {
  const files = ['flow.json.1.bak', 'flow.json'].map((name) => join(folder, name)).filter(existsSync);
  const parts = await Promise.all(files.map(async (file) => JSON.parse(await readFile(file, 'utf8')).steps));
  let flow = JSON.stringify({ version: 1, steps: parts.flat() }, null, 1);
  for (const [name, text] of Object.entries(texts)) flow = flow.replaceAll(text, `{{var:${name}}}`);
  await writeFile(join(folder, 'edited.json'), flow);
  return flow;
}

/** Runs what the visitor did as a flow, each time on a fresh copy of the application and with other values for `texts`. */
export async function replay<Application extends App & { admin?: Login; user?: Login }, Name extends string>(
  { folder }: Visitor,
  recorded: App,
  start: () => Promise<Application>,
  texts: Record<Name, string>,
  check: (app: Application, values: Record<Name, string>, results: Reply[]) => Promise<void>,
): Promise<void> {
  const flow = await writeFlow(folder, { ...texts, origin: recorded.origin });
  for (let round = 1; round <= REPLAYS; round++) {
    const app = await start();
    const { origin } = app;
    const pairs = Object.entries<string>(texts).map(([name, text]) => [name, `r${round}${text}`] as const);
    for (const text of Object.values<string>(texts).filter((name) => existsSync(join(folder, name))))
      await copyFile(join(folder, text), join(folder, `r${round}${text}`));
    const secrets = { PASSWORD: { env: 'APP_PASSWORD', hosts: [origin] } };
    await writeFile(
      join(folder, 'replay.json'),
      JSON.stringify({ allowHosts: [origin], secrets, outputDir: 'replayed' }),
    );
    const vars = [...pairs, ['origin', origin]].flatMap((pair) => ['--var', pair.join('=')]);
    const env = { ...process.env, APP_PASSWORD: (app.admin ?? app.user)?.password ?? 'unused' };
    try {
      const args = [CLI, 'run', 'edited.json', '--config', 'replay.json', '--json', ...vars];
      const { stdout } = await run(process.execPath, args, { cwd: folder, env }).catch((error) => error);
      const { ok, message, results } = JSON.parse(stdout);
      if (!ok) throw new Error(`Replay ${round}: ${message}\n${flow}`);
      await check(app, Object.fromEntries(pairs) as Record<Name, string>, results);
    } finally {
      await app.stop();
    }
  }
}
