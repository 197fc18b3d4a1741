import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import type { Gitea } from '../e2e/apps/gitea.ts';
import { expectPage, expectText, expectWords, type KnownPage } from './checks.ts';
import { claimFiled, draftSaved, FIELDS, FORM_PAGE, SAVE_DRAFT, SUBMIT } from './claim-form.ts';
import { type Click, PLAIN_CLICK, REACT_CLICK, SUBMIT_CLICK } from './click-pages.ts';
import { type Connection, commandLine, connect, type Launch } from './connection.ts';
import { type Cost, costOf, tokensOf } from './cost.ts';
import type { Driver, Tool } from './drivers/driver.ts';
import { issueCost, signInOnce } from './gitea-issue.ts';
import { GRID_PAGE_NAME, GRID_SCRIPT, missingOrders } from './order-grid.ts';
import type { PageServer } from './page-server.ts';
import type { RowId, WorkId } from './rows.ts';
import { median, timed } from './timing.ts';
import { wordsOf } from './words.ts';

export interface Setting {
  site: PageServer;
  pages: KnownPage[];
  /** The same Chromium under Playwright alone. */
  plainBrowser: Browser;
  executablePath: string;
  gitea?: Gitea;
}

export interface Running {
  tool: Tool;
  launch: Launch;
  server: Connection;
  driver: Driver;
}

/** A row that does not apply to the tool has `null`. */
export type Figures = Partial<Record<RowId, number | null>>;

const CLICKS = 7;
const FORMS = 3;
const COMMANDS = 5;
const MOST_GRID_CALLS = 60;
/** After `load`, the browser still paints the page and reports its events. That is not the snapshot's cost. */
const PAINTING_MS = 100;
/** Long enough for a used context to close and a spare one to open, as they would while a model thinks. */
const THINKING_MS = 400;
/** A new Chromium goes on starting helper processes for a moment. */
export const STARTING_MS = 1500;

export async function start(tool: Tool, launch: Launch): Promise<Running> {
  const server = await connect(launch);
  return { tool, launch, server, driver: tool.drive(server) };
}

export async function stop({ driver, server }: Running): Promise<void> {
  try {
    await driver.quit?.();
  } finally {
    await server.close();
  }
}

/** The median time of a command, after one untimed run. Its output must hold `wanted(n)` the nth time. */
async function commandMs(
  command: () => Promise<string>,
  wanted = (_count: number): string => '',
): Promise<number> {
  const times: number[] = [];
  for (let count = 1; count <= COMMANDS + 1; count++) {
    const [ms, output] = await timed(command);
    expectText(output, wanted(count));
    times.push(ms);
  }
  return median(times.slice(1));
}

/** The least time and the fewest tokens among the tool's ways to click. `startingMs`: for the page's own start. */
async function clickCost(
  { driver, server }: Running,
  site: PageServer,
  { page, button, shows }: Click,
  startingMs = 0,
): Promise<Pick<Cost, 'ms' | 'tokens'>> {
  const costs: Cost[] = [];
  for (const findButton of driver.waysToClick) {
    await driver.open(site.urlOf(page));
    if (startingMs) await sleep(startingMs);
    let click = await findButton(button[0] as string);
    // A peer's ref may not outlive the button's name.
    const findAgain = async (count: number): Promise<void> => {
      if (button.length > 1) click = await findButton(button[count % button.length] as string);
    };
    costs.push(await costOf(server, CLICKS, () => click(), shows, findAgain));
  }
  return {
    ms: Math.min(...costs.map(({ ms }) => ms)),
    tokens: Math.min(...costs.map(({ tokens }) => tokens)),
  };
}

/** The cost of the calls until every order has been shown. The rows of the opening snapshot are free. */
async function gridCost(
  { driver, server }: Running,
  site: PageServer,
  read: Driver['readGrid'],
): Promise<Cost> {
  const page = await driver.open(site.urlOf(GRID_PAGE_NAME));
  const calls = read(page)[Symbol.asyncIterator]();
  const { replies } = server;
  replies.length = 0;
  let ms = 0;
  for (;;) {
    const missing = missingOrders([page, ...replies].join('\n'));
    if (missing.length === 0) return { ms, tokens: tokensOf(replies.join('\n')), calls: replies.length };
    // The grid draws its rows a moment after a scroll, and ignores a key that comes too soon after the last.
    await sleep(PAINTING_MS);
    const [callMs, { done }] = await timed(() => calls.next());
    if (done || replies.length > MOST_GRID_CALLS)
      throw new Error(`The grid's rows lack ${missing.join(' ')}.`);
    ms += callMs;
  }
}

/** Each measures one round and throws if a result is wrong. */
export const WORKS: Record<WorkId, (running: Running, setting: Setting) => Promise<Figures>> = {
  async snapshot({ driver }, { site, pages }) {
    const load = await site.steer(driver.open);
    const sum = { snapshotMs: 0, snapshotAllMs: 0 };
    for (const page of pages) {
      await load(page.name);
      await sleep(PAINTING_MS);
      const [firstMs, first] = await timed(driver.snapshot);
      const [restMs, rest] = await timed(async () => driver.rest?.(first));
      expectPage(page, first, rest);
      sum.snapshotMs += firstMs;
      sum.snapshotAllMs += firstMs + restMs;
    }
    return sum;
  },

  async open({ driver, server }, { pages }) {
    const sum = { openMs: 0, openAllMs: 0 };
    server.replies.length = 0;
    for (const page of pages) {
      const [firstMs, first] = await timed(() => driver.open(page.url));
      const [restMs, rest] = await timed(async () => driver.rest?.(first));
      expectPage(page, first, rest);
      sum.openMs += firstMs;
      sum.openAllMs += firstMs + restMs;
    }
    return { ...sum, pageTokens: tokensOf(server.replies.join('\n')) };
  },

  async click(running, { site }) {
    const { ms, tokens } = await clickCost(running, site, PLAIN_CLICK);
    return { clickMs: ms, clickTokens: tokens };
  },

  async submit(running, { site }) {
    return { submitMs: (await clickCost(running, site, SUBMIT_CLICK)).ms };
  },

  async react(running, { site }) {
    return { reactMs: (await clickCost(running, site, REACT_CLICK, STARTING_MS)).ms };
  },

  async form({ driver, server }, { site }) {
    const submit = (): Promise<string> => driver.submitForm(site.urlOf(FORM_PAGE.name), FIELDS, SUBMIT);
    const { ms, tokens, calls } = await costOf(server, FORMS, submit, claimFiled);
    return { formMs: ms, formTokens: tokens, formCalls: calls };
  },

  async tools({ server }) {
    return { toolTokens: tokensOf(await server.toolList()) };
  },

  async start({ tool, launch }, { site }) {
    const begun = performance.now();
    const fresh = await start(tool, launch);
    try {
      const page = await fresh.driver.open(site.urlOf(FORM_PAGE.name));
      const startMs = performance.now() - begun;
      expectText(page, SUBMIT);
      return { startMs };
    } finally {
      await stop(fresh);
      await sleep(THINKING_MS);
    }
  },

  async browse({ driver: { browseFor } }, { site, pages, plainBrowser }) {
    if (!browseFor) return {};
    const sum = { browseMs: 0, plainLoadMs: 0 };
    await browseFor(site.urlOf(FORM_PAGE.name), SUBMIT);
    for (const { name, url, passage } of pages) {
      const tab = await plainBrowser.newPage();
      await sleep(THINKING_MS);
      const [loadMs, response] = await timed(() => tab.goto(url));
      if (!response?.ok()) throw new Error(`${name} did not load.`);
      sum.plainLoadMs += loadMs;
      await tab.close();
      await sleep(THINKING_MS);
      const [ms, findings] = await timed(() => browseFor(url, passage));
      expectWords(`browse_for on ${name}`, findings, wordsOf(passage), 0.8);
      sum.browseMs += ms;
    }
    return sum;
  },

  async shell({ tool }, { site, executablePath }) {
    const shell = await tool.openShell?.(executablePath, site.urlOf(FORM_PAGE.name));
    if (!shell) return { shellSnapshotMs: null, shellClickMs: null };
    try {
      await sleep(STARTING_MS);
      return {
        shellSnapshotMs: await commandMs(shell.snapshot, () => SUBMIT),
        shellClickMs: await commandMs(await shell.findButton(SAVE_DRAFT), draftSaved),
        emptyNodeMs: await commandMs(commandLine({ command: process.execPath, args: ['-e', '0'] })),
        emptyProgramMs: await commandMs(commandLine({ command: 'true', args: [] })),
      };
    } finally {
      await shell.close();
      await sleep(THINKING_MS);
    }
  },

  async grid(running, { site }) {
    const { readGrid, evaluate } = running.driver;
    const plain = await gridCost(running, site, readGrid);
    const scripted = evaluate
      ? await gridCost(running, site, async function* () {
          yield evaluate(GRID_SCRIPT);
        })
      : plain;
    return {
      gridMs: plain.ms,
      gridCalls: plain.calls,
      gridTokens: plain.tokens,
      gridScriptMs: scripted.ms,
      gridScriptTokens: scripted.tokens,
    };
  },

  async app(running, { gitea }) {
    if (!gitea) return {};
    await signInOnce(running, gitea);
    await sleep(THINKING_MS);
    const { ms, tokens } = await issueCost(running, gitea);
    return { appMs: ms, appTokens: tokens };
  },
};
