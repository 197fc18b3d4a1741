import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { type Gitea, startGitea } from '../e2e/apps/gitea.ts';
import { chart } from './chart.ts';
import { studyPages } from './checks.ts';
import { loopbackChromium } from './chromium.ts';
import { FORM_PAGE, SUBMITTING_PAGE } from './claim-form.ts';
import { reactPage } from './click-pages.ts';
import { agentBrowser } from './drivers/agent-browser.ts';
import { devtoolsMcp } from './drivers/devtools-mcp.ts';
import { playwrightMcp } from './drivers/playwright-mcp.ts';
import { tabwarden } from './drivers/tabwarden.ts';
import { chosen, roundsOf } from './flags.ts';
import { gridPage } from './order-grid.ts';
import { servePages } from './page-server.ts';
import { loadPages } from './pages.ts';
import { figure, hardware, publish } from './publish.ts';
import { compare, report, type Samples } from './report.ts';
import { WORK_IDS, type WorkId } from './rows.ts';
import { describeRounds } from './timing.ts';
import { type Figures, type Running, type Setting, start, stop, WORKS } from './works.ts';

const TOOLS = [tabwarden, playwrightMcp, devtoolsMcp, agentBrowser];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    rows: { type: 'string' },
    rounds: { type: 'string', default: '5' },
    write: { type: 'boolean' },
  },
});
if (flags.write && (flags.only || flags.rows))
  throw new Error('--write needs a full run: drop --only and --rows.');
const rounds = roundsOf(flags.rounds);
const tools = chosen('--only', flags.only, TOOLS, ({ id }) => id);
const works = chosen('--rows', flags.rows, WORK_IDS, (id) => id);

const { pages, description } = await loadPages(positionals[0]);
const executablePath = await loopbackChromium();
const site = await servePages([
  ...pages,
  FORM_PAGE,
  SUBMITTING_PAGE,
  ...(works.includes('grid') ? [await gridPage()] : []),
  ...(works.includes('react') ? [await reactPage()] : []),
]);
const notes: string[] = [];
const gitea = works.includes('app') ? await giteaIfPossible() : undefined;
const origins = [site.origin, ...(gitea ? [gitea.origin] : [])];
const plainBrowser = await chromium.launch({ executablePath });
const samples: Samples = new Map(tools.map((tool) => [tool, []]));
const servers: Running[] = [];
try {
  const setting = {
    site,
    plainBrowser,
    executablePath,
    gitea,
    pages: await studyPages(plainBrowser, site, pages),
  };
  for (const tool of tools) {
    const running = await start(tool, await tool.prepare(executablePath, ...origins));
    servers.push(running);
    await running.driver.open(site.urlOf(FORM_PAGE.name));
  }
  // The first use of an action compiles it, and a new Chromium goes on starting for a moment.
  for (const running of servers) await WORKS.form(running, setting).catch(() => {});
  for (const work of works) await measure(work, setting);
} finally {
  await Promise.allSettled([...servers.map(stop), plainBrowser.close(), site.close(), gitea?.stop()]);
}

const conditions = `${describeRounds(rounds)} on ${description}. ${await hardware(executablePath)}`;
const text = [report(samples), ...notes, conditions].join('\n\n');
console.log(`\n${text}`);
if (flags.write) {
  if (process.exitCode) throw new Error('Nothing was written, as a check failed.');
  await writeFile(new URL('peers.svg', import.meta.url), chart(compare(samples)));
  const picture = "![Tabwarden's cost as a ratio to the best peer](peers.svg)";
  await publish('peers', `${picture}\n\n${text}`);
}

async function giteaIfPossible(): Promise<Gitea | undefined> {
  try {
    return await startGitea();
  } catch (error) {
    const note =
      'The Gitea rows were not measured: Gitea, which needs `micromamba`, could not be installed or started.';
    console.error(`${note}\n${(error as Error).message}`);
    notes.push(note);
    return undefined;
  }
}

/** The tools take turns, so that a slow spell of the machine falls on all of them. */
async function measure(work: WorkId, setting: Setting): Promise<void> {
  const standing = new Map(servers.map((running) => [running, [] as Figures[]]));
  for (let round = 0; round < rounds; round++) {
    for (const [running, results] of standing) {
      try {
        const figures = await WORKS[work](running, setting);
        results.push(figures);
        const progress = Object.entries(figures).flatMap(([id, value]) =>
          value === null ? [] : `${id} ${figure(value)}`,
        );
        if (progress.length > 0) console.error(`${running.tool.name}: ${progress.join('; ')}`);
      } catch (error) {
        console.error(`${running.tool.name} failed at ${work}: ${(error as Error).message}`);
        standing.delete(running);
        process.exitCode = 1;
      }
    }
  }
  for (const [{ tool }, results] of standing) samples.get(tool)?.push(...results);
}
