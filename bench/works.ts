import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { Browser } from 'playwright-core';
import { expectPage, expectText, expectWords, type KnownPage } from './checks.ts';
import { claimFiled, draftSaved, FIELDS, FORM_PAGE, SAVE_DRAFT, SUBMIT } from './claim-form.ts';
import { type Connection, connect, type Launch } from './connection.ts';
import type { Driver, Tool } from './drivers/driver.ts';
import type { PageServer } from './page-server.ts';
import type { RowId, WorkId } from './rows.ts';
import { median, timed } from './timing.ts';
import { wordsOf } from './words.ts';

export interface Setting {
  site: PageServer;
  pages: KnownPage[];
  /** The same Chromium under Playwright alone. */
  plainBrowser: Browser;
}

export interface Running {
  tool: Tool;
  launch: Launch;
  server: Connection;
  driver: Driver;
}

export type Figures = Partial<Record<RowId, number>>;

const CLICKS = 7;
const FORMS = 3;
/** After `load`, the browser still paints the page and reports its events. That is not the snapshot's cost. */
const PAINTING_MS = 100;
/** Long enough for a used context to close and a spare one to open, as they would while a model thinks. */
const THINKING_MS = 400;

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

/** A page may well mention `<|endoftext|>`; it counts as the text that it is. */
const tokensOf = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });

interface Cost {
  ms: number;
  tokens: number;
  calls: number;
}

/** The median cost of a step whose reply must hold `wanted(n)` the nth time. */
async function costOf(
  server: Connection,
  times: number,
  step: () => Promise<string>,
  wanted: (count: number) => string,
): Promise<Cost> {
  const costs: Cost[] = [];
  for (let count = 1; count <= times; count++) {
    server.replies.length = 0;
    const [ms, reply] = await timed(step);
    expectText(reply, wanted(count));
    costs.push({ ms, tokens: tokensOf(server.replies.join('\n')), calls: server.replies.length });
  }
  const middle = (key: keyof Cost): number => median(costs.map((cost) => cost[key]));
  return { ms: middle('ms'), tokens: middle('tokens'), calls: middle('calls') };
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

  async click({ driver, server }, { site }) {
    const costs: Cost[] = [];
    for (const findButton of driver.waysToClick) {
      await driver.open(site.urlOf(FORM_PAGE.name));
      costs.push(await costOf(server, CLICKS, await findButton(SAVE_DRAFT), draftSaved));
    }
    return {
      clickMs: Math.min(...costs.map(({ ms }) => ms)),
      clickTokens: Math.min(...costs.map(({ tokens }) => tokens)),
    };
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
};
