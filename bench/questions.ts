/** Scores `browse_for` with no model, through the built server: questions.ts [file] [--site name=folder] [--only regexp] */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startMcp } from '../testing/mcp.ts';
import type { Site } from '../testing/site.ts';
import { answers, type Outcome, type Question, summary } from './questions/score.ts';
import { debianSite, serveFolder } from './questions/sites.ts';
import { timed } from './timing.ts';

const { values, positionals } = parseArgs({
  options: { site: { type: 'string', multiple: true, default: [] }, only: { type: 'string', default: '' } },
  allowPositionals: true,
});
// npm runs scripts in the workspace's root, wherever it was called.
const given = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);
const file = positionals[0] ? given(positionals[0]) : new URL('questions/held-out.jsonl', import.meta.url);
const folders = new Map(values.site.map((pair) => pair.split(/=(.*)/) as [string, string]));
const questions = readFileSync(file, 'utf8')
  .split('\n')
  .filter((line) => line.trim())
  .map((line): Question => JSON.parse(line))
  .filter(({ id, site, kind }) => new RegExp(values.only).test(`${id} ${site} ${kind}`));

const sites = new Map<string, Site>();
for (const name of new Set(questions.map(({ site }) => site))) {
  const folder = folders.get(name);
  sites.set(name, await serveFolder(folder ? given(folder) : await debianSite(name)));
}
const origins = [...sites.values()].map(({ origin }) => origin);
const server = await startMcp(['--tools', 'browse_for', '--allow-host', origins.join()]);

const outcomes: Outcome[] = [];
for (const question of questions) {
  const { id, site, start, goal, kind } = question;
  const url = `${sites.get(site)?.origin}/${start}`;
  const [ms, result] = await timed(() => server.call('browse_for', { url, goal }));
  const outcome = {
    kind,
    ms,
    answered: answers(result.content, question),
    status: String(result.status ?? result.error),
    pages: Number(result.pages ?? 0),
  };
  outcomes.push(outcome);
  const mark = kind === 'none' ? 'none' : outcome.answered ? 'hit' : 'MISS';
  console.error(
    [id, mark, outcome.status, `${outcome.pages} pages`, `${Math.round(ms)} ms`, goal].join('\t'),
  );
}
console.log(summary(outcomes));
await Promise.all([server.close(), ...[...sites.values()].map((site) => site.close())]);
