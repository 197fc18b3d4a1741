import { readFile, writeFile } from 'node:fs/promises';
import { LIBRARIES, type Library } from './libraries.ts';

/** `fails`: the result said so. `wrong`: it said that all was well, and the library disagrees. */
export type Verdict = 'passes' | 'fails' | 'wrong';

/** Tasks that must fail openly until they are mended, and why they do. */
export const KNOWN_FAILURES: Record<string, string> = {};

const PAGE = new URL('../../bench/README.md', import.meta.url);
const TABLE = /(?<=<!-- table -->\n)[\s\S]*(?=<!-- \/table -->)/;

const WRONG = 'said `ok`';

function rowOf({ name, tasks }: Library, verdicts: Map<string, Verdict>): string | undefined {
  const all = Object.keys(tasks).map((task) => ({ task, key: `${name}: ${task}` }));
  if (!all.every(({ key }) => verdicts.has(key))) return undefined;
  const passed = all.filter(({ key }) => verdicts.get(key) === 'passes').map(({ task }) => task);
  const failed = all
    .filter(({ task }) => !passed.includes(task))
    .map(
      ({ task, key }) =>
        `${task}: ${verdicts.get(key) === 'wrong' ? WRONG : (KNOWN_FAILURES[key] ?? 'unexplained')}`,
    );
  return `| ${name} | ${passed.length} of ${all.length} | ${passed.join(', ')} | ${failed.join('; ') || 'none'} |`;
}

/** Writes into the benchmarks' page the row of each library whose tasks have all been run. */
export async function publish(verdicts: Map<string, Verdict>): Promise<void> {
  const page = await readFile(PAGE, 'utf8');
  const old = page.split('\n');
  const rows = LIBRARIES.flatMap(
    (library) => rowOf(library, verdicts) ?? old.find((line) => line.startsWith(`| ${library.name} |`)) ?? [],
  ).join('\n');
  const sum = (group: number): number =>
    [...rows.matchAll(/\| (\d+) of (\d+) \|/g)].reduce((total, match) => total + Number(match[group]), 0);
  const summary = `${sum(1)} of ${sum(2)} tasks pass, and ${rows.split(WRONG).length - 1} fail while saying \`ok\`.`;
  await writeFile(
    PAGE,
    page.replace(
      TABLE,
      () => `${summary}\n\n| Library | Score | Passes | Fails |\n|---|---|---|---|\n${rows}\n`,
    ),
  );
}
