import { readFile, writeFile } from 'node:fs/promises';
import { LIBRARIES } from './libraries.ts';

/** `fails`: the result said so. `wrong`: it said that all was well, and the library disagrees. */
export type Verdict = 'passes' | 'fails' | 'wrong';

/** Tasks that must fail openly until they are mended, and why they do. */
export const KNOWN_FAILURES: Record<string, string> = {};

const PAGE = new URL('../../docs/widgets.md', import.meta.url);
const TABLE = /(?<=<!-- table -->\n)[\s\S]*(?=<!-- \/table -->)/;

/** After a run of every task, writes the table into the docs. */
export async function publish(verdicts: Map<string, Verdict>): Promise<void> {
  const count = (verdict: Verdict): number => [...verdicts.values()].filter((one) => one === verdict).length;
  const summary = `${count('passes')} of ${verdicts.size} tasks pass in one call each. ${count('fails')} fail and say so, and ${count('wrong')} fail while saying \`ok\`.`;
  console.log(summary);
  if (verdicts.size < LIBRARIES.flatMap(({ tasks }) => Object.keys(tasks)).length) return;
  const rows = LIBRARIES.map(({ name, tasks }) => {
    const all = Object.keys(tasks);
    const passed = all.filter((task) => verdicts.get(`${name}: ${task}`) === 'passes');
    const failed = all
      .filter((task) => !passed.includes(task))
      .map((task) => `${task}: ${KNOWN_FAILURES[`${name}: ${task}`] ?? 'unexplained'}`);
    return `| ${name} | ${passed.length} of ${all.length} | ${passed.join(', ')} | ${failed.join('; ')} |\n`;
  });
  const table = `${summary}\n\n| Library | Score | Passes | Fails |\n|---|---|---|---|\n${rows.join('')}`;
  await writeFile(
    PAGE,
    (await readFile(PAGE, 'utf8')).replace(TABLE, () => table),
  );
}
