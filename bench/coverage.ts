import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { loopbackChromium } from './chromium.ts';
import { type AriaNode, matchControls, shownControls, visibleControls } from './controls.ts';
import { pageText, tabwarden } from './drivers/tabwarden.ts';
import { servePages } from './page-server.ts';
import { loadPages } from './pages.ts';
import { figure, hardware, publish, table } from './publish.ts';
import { missingWords, wordsOf } from './words.ts';
import { start, stop } from './works.ts';

interface Counts {
  controls: number;
  withRef: number;
  same: number;
  words: number;
  wordsShown: number;
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { verbose: { type: 'boolean' }, write: { type: 'boolean' } },
});
const { pages } = await loadPages(positionals[0]);
const executablePath = await loopbackChromium();
const site = await servePages(pages);
const running = await start(tabwarden, await tabwarden.prepare(executablePath, site.origin));
const oracle = await chromium.launch({ executablePath });
const counted = new Map<string, Counts>();
try {
  for (const { name } of pages) counted.set(name, await count(name));
} finally {
  await Promise.allSettled([stop(running), oracle.close(), site.close()]);
}

const total = (key: keyof Counts): number =>
  [...counted.values()].reduce((sum, counts) => sum + counts[key], 0);
const lines = [...counted].map(([name, counts]) => line(name, (key) => counts[key]));
const head = ['Page', 'Controls', 'With a ref', 'Same role and name', 'Words', 'In the snapshot'];
const text = `${table(head, [...lines, line('**All**', total)])}\n\n${await hardware(executablePath)}`;
console.log(text);
if (flags.write) await publish('coverage', text);

async function count(name: string): Promise<Counts> {
  const tab = await oracle.newPage();
  await tab.goto(site.urlOf(name));
  const controls = visibleControls((await tab.ariaSnapshotJSON({ boxes: true })) as AriaNode[]);
  const words = wordsOf(await tab.innerText('body'));
  await tab.close();

  const first = await running.driver.open(site.urlOf(name));
  const snapshot = [first, ...((await running.driver.rest?.(first)) ?? [])].map(pageText).join('\n');
  const matches = matchControls(controls, shownControls(snapshot));
  const missing = missingWords(words, withoutRefs(snapshot));

  if (flags.verbose) {
    for (const { control, shown, same } of matches) {
      const ours = shown ? `is shown as: ${shown.excerpt}` : 'has no ref';
      if (!same) console.log(`${name}: ${control.role} ${JSON.stringify(control.name)} ${ours}`);
    }
    if (missing.length > 0) console.log(`${name}: words missing: ${missing.join(' ')}`);
  }
  return {
    controls: controls.length,
    withRef: matches.filter(({ shown }) => shown).length,
    same: matches.filter(({ same }) => same).length,
    words: words.length,
    wordsShown: words.length - missing.length,
  };
}

/** Our notation must neither pass for the page's words nor split one that is partly a link. */
function withoutRefs(snapshot: string): string {
  return snapshot
    .replace(/\[((?:[^[\]\n]|\[[^[\]\n]*\])*)\]\(e\d+\)/g, '$1')
    .replace(/\[e\d+\]( [a-z]+:)?/g, '');
}

function line(name: string, get: (key: keyof Counts) => number): string[] {
  // Rounded down, so that 100% means every one.
  const share = (part: keyof Counts, whole: keyof Counts): string =>
    get(whole) === 0 ? '' : `${(Math.floor((get(part) / get(whole)) * 1000) / 10).toFixed(1)}%`;
  return [
    ...[name, figure(get('controls')), share('withRef', 'controls'), share('same', 'controls')],
    ...[figure(get('words')), share('wordsShown', 'words')],
  ];
}
