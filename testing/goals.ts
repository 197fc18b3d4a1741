import { type BrowserToolOptions, createBrowserTools, type GoalTool } from '@tabwarden/sdk-tool';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { type Route, type Site, startSite } from './site.ts';

// biome-ignore lint/suspicious/noExplicitAny: each tool has its own fields
type GoalResult = { ok: boolean; [field: string]: any };

interface TestGoals {
  site: Site;
  /** A site on `localhost` that the allowlist does not name. */
  outside: Site;
  tools: GoalTool[];
  /** Replaces the site's pages. */
  serve(routes: Record<string, Route>): void;
  /** Calls a tool. A `url` that is a path, or is absent, is on the site. */
  call(
    tool: string,
    input: Record<string, unknown>,
    options?: Parameters<GoalTool['handler']>[1],
  ): Promise<GoalResult>;
  /** The paths that the site was asked for. */
  visited(): string[];
}

/** One set of goal tools, on one real browser, for the tests of a file or of a `describe`. */
export function useGoals(options: () => Partial<BrowserToolOptions> = () => ({})): TestGoals {
  let close: () => Promise<void>;
  const goals = {
    serve(routes) {
      for (const path of Object.keys(goals.site.routes)) delete goals.site.routes[path];
      Object.assign(goals.site.routes, routes);
    },
    call(name, { url = '/', ...input }, callOptions) {
      const address = String(url).startsWith('/') ? goals.site.origin + url : url;
      const tool = goals.tools.find((candidate) => candidate.name === name) as GoalTool;
      return tool.handler({ url: address, ...input }, callOptions);
    },
    visited: () => goals.site.requests.map(({ url }) => url).filter((url) => url !== '/favicon.ico'),
  } as TestGoals;
  beforeAll(async () => {
    [goals.site, goals.outside] = await Promise.all([startSite(), startSite({}, 'localhost')]);
    ({ tools: goals.tools, close } = createBrowserTools({ allowHosts: [goals.site.origin], ...options() }));
  });
  beforeEach(() => {
    goals.site.requests.length = 0;
  });
  afterAll(() => Promise.all([close(), goals.site.close(), goals.outside.close()]));
  return goals;
}

/** Paragraphs about nothing, to bury an answer in. */
export function filler(count: number): string {
  const sentence = (index: number): string =>
    `<p>Paragraph ${index} describes the weather along the northern coast.</p>`;
  return Array.from({ length: count }, (_, index) => sentence(index)).join('');
}
