/**
 * Scores `browse_for` with no planner, through the built server:
 * questions.ts [file…] [--site name=folder] [--only regexp] [--save file] [--no-keywords] [--max-fetches n] [--max-pages n]
 */
import { appendFileSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { App } from '../e2e/apps/app.ts';
import { startMcp } from '../testing/mcp.ts';
import { answers, type Outcome, placeOf, type Question, summary } from './questions/score.ts';
import { serveSite } from './questions/sites.ts';
import { timed } from './timing.ts';

/** Handed on to the server. */
const SETTINGS = ['max-fetches', 'max-pages'] as const;
const text = { type: 'string' } as const;

const { values, positionals } = parseArgs({
  options: {
    site: { ...text, multiple: true, default: [] },
    only: { ...text, default: '' },
    save: text,
    'no-keywords': { type: 'boolean' },
    'max-fetches': text,
    'max-pages': text,
  },
  allowPositionals: true,
});
// npm runs scripts in the workspace's root, wherever it was called.
const given = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);
const files =
  positionals.length > 0 ? positionals.map(given) : [new URL('questions/held-out.jsonl', import.meta.url)];
const folders = new Map(values.site.map((pair) => pair.split(/=(.*)/) as [string, string]));
const questions = files
  .flatMap((file) => readFileSync(file, 'utf8').split('\n'))
  .filter((line) => line.trim())
  .map((line): Question => JSON.parse(line))
  .filter(({ id, site, kind }) => new RegExp(values.only).test(`${id} ${site} ${kind}`));

const sites = new Map<string, App>();
for (const name of new Set(questions.map(({ site }) => site))) {
  const folder = folders.get(name);
  sites.set(name, await serveSite(name, folder && given(folder)));
}
const origins = [...sites.values()].map(({ origin }) => origin);
const settings = SETTINGS.flatMap((name) => (values[name] === undefined ? [] : [`--${name}`, values[name]]));
const server = await startMcp(['--tools', 'browse_for', '--allow-host', origins.join(), ...settings]);

const outcomes: Outcome[] = [];
for (const question of questions) {
  const { id, site, start, goal } = question;
  const url = new URL(start, sites.get(site)?.origin).href;
  const keywords = values['no-keywords'] ? undefined : question.keywords;
  const [ms, result] = await timed(() => server.call('browse_for', { url, goal, keywords }));
  const outcome = {
    place: placeOf(question),
    ms,
    answered: answers(result.content, question),
    status: String(result.status ?? result.error),
    pages: Number(result.pages ?? 0),
    fetches: Number(result.fetches ?? 0),
  };
  outcomes.push(outcome);
  if (values.save) appendFileSync(given(values.save), `${JSON.stringify({ id, ...outcome, result })}\n`);
  const mark = outcome.place === 'none' ? 'none' : outcome.answered ? 'hit' : 'MISS';
  const read = `${outcome.pages} shown\t${outcome.fetches} fetched`;
  console.error([id, mark, outcome.status, read, `${Math.round(ms)} ms`, goal].join('\t'));
}
console.log(summary(outcomes));
await Promise.all([server.close(), ...[...sites.values()].map((site) => site.stop())]);
