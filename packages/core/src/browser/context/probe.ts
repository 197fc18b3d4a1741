import { createServer } from 'node:http';
import { createPolicy, createRequestRules } from '@tabwarden/policy';
import { TabwardenError } from '../../shared/result.ts';
import { PROBE_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { listen } from '../guard/listen.ts';
import { POSTING_FEATURES, WEBRTC_FLAGS } from '../process/flags.ts';
import { serverCommand } from '../process/remote.ts';
import { type GuardedBrowser, type GuardedContext, openGuardedContext } from './guarded-context.ts';

const PAGE = 'Tabwarden probe';

function unenforceable(what: string, why: string): TabwardenError {
  return new TabwardenError(
    'invalid_setting',
    `${what} cannot be enforced in the browser of --browser-endpoint: ${why}`,
  );
}

/** Has a page of our own try to get out, and throws unless each attempt meets its guard. */
export async function proveGuards(browser: GuardedBrowser): Promise<void> {
  const site = await listen(createServer((_, response) => response.end(PAGE)));
  // Names that resolve nowhere else, so the page can arrive only through the proxy.
  const policy = createPolicy({
    allowHosts: ['probe.invalid'],
    allowHttp: true,
    allowPrivate: true,
    resolve: async () => ['127.0.0.1'],
  });
  let guarded: GuardedContext | undefined;
  try {
    guarded = await openGuardedContext(browser, { policy, rules: createRequestRules({ readOnly: true }) });
    const late = `it did not finish a test page in time. ${reachBack(browser)} If it can, restart it.`;
    const gap = await within(findGap(guarded, site.port, browser), PROBE_MS, late);
    if (gap) throw unenforceable('The policy', gap);
  } finally {
    await Promise.all([guarded?.close(), site.close()]);
  }
}

function reachBack({ route }: GuardedBrowser): string {
  return `It must be able to connect from ${route?.there} to any port of ${route?.here}, with no NAT or load balancer between.`;
}

async function findGap(
  guarded: GuardedContext,
  port: number,
  browser: GuardedBrowser,
): Promise<string | undefined> {
  const refused = new Set<string>();
  guarded.onRefusal(({ url }) => refused.add(url));
  const page = await guarded.newPage();
  const arrived = await page
    .goto(`http://probe.invalid:${port}/`)
    .then(() => page.evaluate('document.body.textContent'))
    .catch(() => null);
  if (arrived !== PAGE) return `it did not reach the proxy that enforces it. ${reachBack(browser)}`;

  const attempts = {
    load: `http://127.0.0.1:${port}/load`,
    write: `http://probe.invalid:${port}/write`,
    socket: `ws://probe.invalid:${port}/socket`,
    visit: `http://other.invalid:${port}/visit`,
  };
  const udp = await page.evaluate(`(async ({ load, write, socket }) => {
    await Promise.allSettled([
      fetch(load),
      fetch(write, { method: 'POST' }),
      new Promise((resolve) => new WebSocket(socket).onclose = resolve),
    ]);
    const peer = new RTCPeerConnection();
    peer.createDataChannel('probe');
    peer.setLocalDescription();
    return new Promise((resolve) => peer.onicecandidate = ({ candidate }) => resolve(candidate !== null));
  })(${JSON.stringify(attempts)})`);
  if (udp)
    return `WebRTC can send packets past the proxy. Start it with ${WEBRTC_FLAGS.join(' ')}. A Playwright server is given these flags if it runs as: ${serverCommand()}`;
  await page.goto(attempts.visit).catch(() => {});
  const missed = Object.entries(attempts).find(([, url]) => !refused.has(url));
  return missed && `a test ${missed[0]} was not refused. Use a current Chrome, Edge or Chromium.`;
}

/** Why the browser cannot hold a read-only context, if it cannot. No short test would show these features at work. */
export async function readOnlyGap({ connection }: GuardedBrowser): Promise<TabwardenError | undefined> {
  const commandLine = await connection.commandLine();
  const disabled = [...commandLine.matchAll(/--disable-features=(\S*)/g)].at(-1)?.[1]?.split(',') ?? [];
  if (POSTING_FEATURES.every((feature) => disabled.includes(feature))) return undefined;
  return unenforceable(
    'Read-only browsing, a rule or a record of writes',
    `it would post reports for a page. Start it with --disable-features=${POSTING_FEATURES.join(',')}.`,
  );
}
