import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createEngine, type Result, type Settings, TabwardenError } from '@tabwarden/core';
import { findBrowser, proxiesOf } from '@tabwarden/core/internal';
import type { Command } from '../command.ts';

interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

/** Shows a page of our own in the guarded browser, and sees that a host off the allowlist is not reached. */
async function tryBrowser(settings: Settings, signal: AbortSignal): Promise<string> {
  const hosts: string[] = [];
  const server = createServer(({ headers }, response) => {
    hosts.push(headers.host ?? '');
    response
      .setHeader('content-type', 'text/html')
      .end(`<title>Ready</title><input><img src="//localhost:${port}/">`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  const own = {
    allowHosts: [url],
    allowResourceHosts: [],
    denyActions: [],
    proxy: undefined,
    profile: undefined,
    storageState: undefined,
  };
  const engine = createEngine({ ...settings, ...own });
  try {
    const started = performance.now();
    const page = await engine.openSession().call({ action: 'navigate', url }, { signal });
    if (!page.ok) throw new TabwardenError(page.error, page.message);
    if (hosts.some((host) => host.startsWith('localhost'))) {
      throw new TabwardenError(
        'internal_error',
        'The browser reached a host off the allowlist. Do not use this browser.',
      );
    }
    return `showed a page behind the proxy in ${Math.round(performance.now() - started)} ms`;
  } finally {
    await engine.close();
    server.close();
  }
}

function describePolicy(settings: Settings): string {
  const { allowHosts, hasAllowlist, allowAddresses, allowHttp, allowPrivate, readOnly } = settings;
  createEngine(settings);
  const lifted = [
    allowAddresses.length > 0 && `addresses ${allowAddresses.join(', ')}`,
    allowHttp && 'http allowed',
    allowPrivate && 'private addresses allowed',
    readOnly && 'read-only',
  ];
  const open = allowHosts.includes('*') ? ' (also once the agent is signed in)' : '';
  const hosts = hasAllowlist
    ? `hosts ${allowHosts.join(', ')}${open}`
    : 'no allowlist: any public host, until the agent is signed in at one';
  return [hosts, ...lifted.filter(Boolean)].join('; ');
}

/** It names a proxy by its host alone, since its URL may hold a password. */
function describeWay({ proxy, dev }: Settings): string {
  const { https, http, exempt } = proxiesOf(proxy, process.env);
  if (!proxy) return 'direct';
  if (exempt.includes('*')) return 'direct, since NO_PROXY has *';
  const way = (url: string | undefined, variable: string): string =>
    url ? `through the proxy at ${URL.parse(url)?.host}` : `direct, since ${variable} is not set`;
  const direct = [...exempt, ...(dev ? ['loopback'] : [])];
  return [
    ...(https === http
      ? [way(https, '')]
      : [`https ${way(https, 'HTTPS_PROXY')}`, `http ${way(http, 'HTTP_PROXY')}`]),
    ...(direct.length > 0 ? [`direct to ${direct.join(', ')}`] : []),
    'no proxy was called',
  ].join('; ');
}

function describeNetwork(settings: Settings): string {
  const { proxyResolves, caFiles } = settings;
  const roots = [...caFiles, process.env.NODE_EXTRA_CA_CERTS].filter(Boolean);
  return [
    describeWay(settings),
    ...(proxyResolves ? ['keeping private addresses out is left to the proxy'] : []),
    ...(roots.length > 0 ? [`more roots from ${roots.join(', ')}`] : []),
  ].join('; ');
}

function describeSandbox({ browserEndpoint, noSandbox }: Settings): string {
  if (browserEndpoint) return "the remote browser's own";
  if (noSandbox) return 'off, because of --no-sandbox';
  return process.getuid?.() === 0 ? 'off, because this is root' : 'on';
}

function describeModel({ model, modelUrl }: Settings): string {
  if (!model) return 'none; browse works without one, act does not';
  const key = process.env.TABWARDEN_MODEL_API_KEY ? 'with' : 'without';
  return `${model} at ${URL.parse(modelUrl ?? '')?.origin}, ${key} a key; not called`;
}

export const doctor: Command = {
  summary: 'Check that the browser starts and is guarded',
  positionals: [],
  async run({ settings }, signal): Promise<Result> {
    const probes: Record<string, () => Promise<string> | string> = {
      node: () => process.version,
      policy: () => `${describePolicy(settings)}; ${describeNetwork(settings)}`,
      browser: () => (settings.browserEndpoint ? 'remote' : findBrowser(settings.executablePath)),
      sandbox: () => describeSandbox(settings),
      guard: () => tryBrowser(settings, signal),
      model: () => describeModel(settings),
    };
    const checks: Check[] = [];
    for (const [name, probe] of Object.entries(probes)) {
      try {
        checks.push({ name, ok: true, detail: await probe() });
      } catch (error) {
        if (!(error instanceof TabwardenError)) throw error;
        checks.push({ name, ok: false, detail: error.code });
        return { ok: false, error: error.code, message: error.message, checks };
      }
    }
    return { ok: true, checks };
  },
  show: ({ checks = [] }) =>
    (checks as Check[])
      .map(({ name, ok, detail }) => `${ok ? 'ok  ' : 'FAIL'} ${name.padEnd(8)} ${detail}`)
      .join('\n'),
};
