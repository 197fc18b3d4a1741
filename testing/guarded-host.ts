import type { Page } from 'playwright-core';
import {
  type BrowserHost,
  createBrowserHost,
  type GuardedContext,
} from '../packages/core/src/browser/context/host.ts';
import { policyOf } from '../packages/core/src/browser/context/network.ts';
import type { RefusedRequest } from '../packages/core/src/browser/guard/egress.ts';
import { type Options, resolveSettings } from '../packages/core/src/config/settings.ts';
import { type FakeNetwork, fakeNetwork } from './fake-network.ts';

export interface TestHost extends BrowserHost {
  network: FakeNetwork;
  events: string[];
  /** A context with one tab, and the list that its refusals go to. */
  open(readOnly?: boolean): Promise<GuardedContext & { page: Page; refusals: RefusedRequest[] }>;
}

/** The real browser host on a fake network. */
export function guardedHost(options: Options): TestHost {
  const settings = resolveSettings(options);
  const network = fakeNetwork();
  const events: string[] = [];
  const policy = policyOf(settings, { resolve: network.resolve });
  const host = createBrowserHost({
    settings,
    policy,
    dial: network.dial,
    log: (event) => events.push(event),
  });
  return {
    ...host,
    network,
    events,
    async open(readOnly = false) {
      const guarded = await host.openContext({ readOnly });
      const refusals: RefusedRequest[] = [];
      guarded.onRefusal((refused) => refusals.push(refused));
      return { ...guarded, refusals, page: await guarded.context.newPage() };
    },
  };
}
