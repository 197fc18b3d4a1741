import { AsyncLocalStorage } from 'node:async_hooks';
import {
  createEngine,
  type Engine,
  type Options,
  resolveSettings,
  resultText,
  type Session,
} from '@tabwarden/core';
import { afterAll, aroundEach, beforeAll, beforeEach } from 'vitest';
import { type Reply, refOf } from './mcp.ts';
import { type Route, type Site, startSite } from './site.ts';

interface TestBrowser {
  site: Site;
  /** Another site, on `localhost`, so that its frames are cross-site. */
  other: Site;
  engine: Engine;
  session: Session;
  call(action: string, input?: Record<string, unknown>): Promise<Reply>;
  /** Serves the body of a page and navigates to it. */
  open(html: string, routes?: Record<string, Route>): Promise<Reply & { ref(name: string): string }>;
  /** The value of an expression in the page. */
  value(expression: string): Promise<string>;
}

/** What one running test has to itself. */
type Lane = Pick<TestBrowser, 'site' | 'other' | 'session'>;

/** As many tests as Vitest runs at once. */
const LANES = 5;

/**
 * One real browser and one session for the tests of a file, with two loopback sites that it may visit.
 * With `concurrent`, tests that run side by side each see a session and sites of their own. That pays only for tests
 * that mostly wait.
 */
export function useBrowser(
  options: Options | (() => Options) = {},
  { concurrent = false } = {},
): TestBrowser {
  const free: Lane[] = [];
  const taken = new AsyncLocalStorage<Lane>();
  const lane = () => taken.getStore() ?? (free[0] as Lane);
  let close: () => Promise<unknown>;
  let pages = 0;
  const browser = {
    get site() {
      return lane().site;
    },
    get other() {
      return lane().other;
    },
    get session() {
      return lane().session;
    },
    async call(action, input) {
      const result = await browser.session.call({ action, ...input });
      return { content: '', images: [], ...result, raw: resultText(result), isError: !result.ok };
    },
    async open(html, routes) {
      const path = `/page-${++pages}`;
      Object.assign(browser.site.routes, { [path]: `<!doctype html>${html}` }, routes);
      const reply = await browser.call('navigate', { url: browser.site.origin + path });
      if (!reply.ok) throw new Error(reply.raw);
      return { ...reply, ref: (name: string) => refOf(reply, name) };
    },
    async value(expression) {
      const reply = await browser.call('evaluate', { expression });
      if (!reply.ok) throw new Error(reply.raw);
      return reply.result;
    },
  } as TestBrowser;
  beforeAll(async () => {
    const pairs = await Promise.all(
      Array.from({ length: concurrent ? LANES : 1 }, () =>
        Promise.all([startSite(), startSite({}, 'localhost')]),
      ),
    );
    // The options may name the sites, so those come first.
    for (const [site, other] of pairs) free.push({ site, other } as Lane);
    const allowHosts = pairs.flat().map(({ origin }) => origin);
    const given = typeof options === 'function' ? options() : options;
    // Tests read the page by script, also after they have typed a password.
    const allowEvaluate = !given.readOnly && !given.secrets && !given.denyActions;
    const engine = createEngine(resolveSettings({ allowHosts, allowEvaluate, ...given }));
    browser.engine = engine;
    for (const one of free) one.session = engine.openSession();
    close = () => Promise.all([engine.close(), ...pairs.flat().map((site) => site.close())]);
  });
  if (concurrent) {
    aroundEach(async (runTest) => {
      const own = free.shift() as Lane;
      await taken.run(own, runTest).finally(() => free.unshift(own));
    });
  }
  beforeEach(() => {
    browser.site.requests.length = 0;
  });
  afterAll(() => close());
  return browser;
}

/** A snapshot's lines between its header and the end of its fence. */
export function linesOf({ content }: Pick<Reply, 'content'>): string[] {
  const lines = content.split('\n').slice(1, -1);
  return (lines[0]?.startsWith('Page:') ? lines.slice(3) : lines).map((line) =>
    line.replace(/(?<=[[(])e\d+(?=[\])])/g, 'e'),
  );
}

/** Every part of a result. */
export async function allParts(
  browser: TestBrowser,
  action: string,
  input: Record<string, unknown> = {},
): Promise<Reply[]> {
  const parts = [await browser.call(action, input)];
  for (let cursor = parts[0]?.next_cursor; cursor; cursor = parts.at(-1)?.next_cursor) {
    parts.push(await browser.call(action, { ...input, cursor }));
  }
  return parts;
}
