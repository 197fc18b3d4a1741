/**
 * Scores `read` as scrapinghub/article-extraction-benchmark does: articles.ts <folder>
 * The folder holds `<id>.html.gz` pages and a `truth.json` with each page's text.
 */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { startMcp } from '../testing/mcp.ts';
import { startSite } from '../testing/site.ts';
import { pageText } from './drivers/tabwarden.ts';
import { figure, table } from './publish.ts';
import { timed } from './timing.ts';

/** The pages are saved copies: their scripts would replace them, and their other hosts are out of reach. */
const NO_SCRIPTS = "default-src 'self' data:; style-src 'self' 'unsafe-inline'";

function shingles(text: string): Map<string, number> {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const counts = new Map<string, number>();
  for (let at = 0; at < Math.max(1, words.length - 3); at++) {
    const shingle = words.slice(at, at + 4).join(' ');
    counts.set(shingle, (counts.get(shingle) ?? 0) + 1);
  }
  return counts;
}

const sum = (numbers: Iterable<number>): number => [...numbers].reduce((total, one) => total + one, 0);
const plainText = (markdown: string): string => markdown.replace(/!\[[^\n]*?\]|\]\([^)\s]*\)/g, '');

if (!process.argv[2]) throw new Error('Name the folder with the pages and truth.json.');
const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
const truths: Record<string, string | { articleBody: string }> = JSON.parse(
  readFileSync(resolve(folder, 'truth.json'), 'utf8'),
);
const site = await startSite({});
const server = await startMcp(['--allow-host', site.origin, '--max-chars', '500000']);
const scores: { precision: number; recall: number; ms: number }[] = [];
for (const [id, truth] of Object.entries(truths)) {
  site.routes[`/${id}`] = (_, response) => {
    response.setHeader('content-security-policy', NO_SCRIPTS);
    return gunzipSync(readFileSync(resolve(folder, `${id}.html.gz`))).toString();
  };
  await server.call('browser', { action: 'navigate', url: `${site.origin}/${id}` });
  const [ms, result] = await timed(() => server.call('browser', { action: 'read' }));
  const got = shingles(plainText(pageText(result.content ?? '')));
  const wanted = shingles(typeof truth === 'string' ? truth : truth.articleBody);
  const shared = sum([...got].map(([shingle, count]) => Math.min(count, wanted.get(shingle) ?? 0)));
  const score = { precision: shared / sum(got.values()), recall: shared / sum(wanted.values()), ms };
  scores.push(score);
  console.error(
    [id.slice(0, 8), score.precision.toFixed(2), score.recall.toFixed(2), figure(ms, 'ms')].join('\t'),
  );
}
await Promise.all([server.close(), site.close()]);

const mean = (key: 'precision' | 'recall' | 'ms'): number =>
  sum(scores.map((score) => score[key])) / scores.length;
const [precision, recall] = [mean('precision'), mean('recall')];
const shares = [precision, recall, (2 * precision * recall) / (precision + recall)].map((share) =>
  share.toFixed(3),
);
console.log(
  table(
    ['Pages', 'Precision', 'Recall', 'F1', 'Mean time'],
    [[String(scores.length), ...shares, figure(mean('ms'), 'ms')]],
  ),
);
