import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createAuthority } from '#testing/authority.ts';
import { startCompanyProxy } from '#testing/company-proxy.ts';
import { fakeNetwork, PUBLIC_ADDRESS } from '#testing/fake-network.ts';
import { guardedHost } from '#testing/guarded-host.ts';
import { startSecureSite } from '#testing/secure-site.ts';
import { startSite } from '#testing/site.ts';
import { type Options, resolveSettings } from '../../config/settings.ts';
import { createEngine } from '../../engine/engine.ts';

const [company, partner, stranger] = await Promise.all([
  createAuthority(),
  createAuthority(),
  createAuthority(),
]);
const NAME = 'wiki.corp.example';
const LAST_YEAR = {
  notBeforeDate: new Date(Date.now() - 400 * 864e5),
  notAfterDate: new Date(Date.now() - 365 * 864e5),
};
const siteWith = async (pair: ReturnType<typeof company.issue>) =>
  startSecureSite(NAME, { '/': '<title>Wiki</title>' }, await pair);
const wiki = await siteWith(company.issue([NAME]));
const plain = await startSite({ '*': ({ headers }) => `<title>${headers.host}</title>` }, NAME);
afterAll(() => {
  for (const authority of [company, partner, stranger]) authority.remove();
  return Promise.all([wiki.close(), plain.close()]);
});

function start(options: Options) {
  const network = fakeNetwork();
  const engine = createEngine(
    resolveSettings({ caFiles: [company.file], allowHttp: true, ...options }),
    network,
  );
  onTestFinished(engine.close);
  const session = engine.openSession();
  return { network, engine, go: (url: string) => session.call({ action: 'navigate', url }) };
}

test('extra roots are trusted, on a VPN address, and names, dates and signatures are still checked', async () => {
  vi.stubEnv('NODE_EXTRA_CA_CERTS', partner.file);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { go, network } = start({ allowAddresses: ['10.20.0.0/16'] });
  network.answers[NAME] = [['10.20.1.2']];
  const outcomeWith = async (pair: ReturnType<typeof company.issue>) => {
    const site = await siteWith(pair);
    const { title, message } = await go(site.origin).finally(site.close);
    return message ?? title;
  };
  expect(await outcomeWith(company.issue([NAME]))).toBe('Wiki');
  expect(await outcomeWith(partner.issue([NAME]))).toBe('Wiki');
  expect(await outcomeWith(company.issue(['other.corp.example']))).toMatch(/for another name/);
  expect(await outcomeWith(company.issue([NAME], LAST_YEAR))).toMatch(/has expired/);
  expect(await outcomeWith(stranger.issue([NAME]))).toMatch(/not trusted.*--ca-file/);
  expect(new Set(network.dialled)).toEqual(new Set(['10.20.1.2']));
});

describe('an upstream proxy', () => {
  async function proxyWith(options?: Parameters<typeof startCompanyProxy>[0]) {
    const proxy = await startCompanyProxy(options);
    onTestFinished(proxy.close);
    return proxy;
  }

  test('gets checked addresses, over TLS with a private root, and a plain site still gets its Host', async () => {
    const proxy = await proxyWith({ tls: await company.issue(['localhost']) });
    const { go, engine } = start({ proxy: proxy.url });
    expect((await go(wiki.origin)).title).toBe('Wiki');
    expect((await go(plain.origin)).title).toBe(new URL(plain.origin).host);
    expect(proxy.asked.filter((line) => !line.startsWith(`CONNECT ${PUBLIC_ADDRESS}:`))).toEqual([]);
    expect(engine.redact('pr@xy-word')).toBe('[redacted:password]');
  });

  test('that refuses addresses is reported with the remedy', async () => {
    const { go } = start({ proxy: (await proxyWith({ namesOnly: true })).url });
    for (const { origin } of [wiki, plain])
      expect((await go(origin)).message).toMatch(/403.*--proxy-resolves/);
  });

  test('of the environment gets names that are never looked up, and NO_PROXY keeps the address check', async () => {
    const proxy = await proxyWith({ namesOnly: true });
    const variables = { https_proxy: proxy.url, http_proxy: proxy.url, no_proxy: '.direct.example' };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { go, network } = start({ proxy: 'env', proxyResolves: true });
    expect((await go(wiki.origin)).title).toBe('Wiki');
    expect((await go(plain.origin)).title).toBe(new URL(plain.origin).host);
    expect(network.resolved).toEqual([]);

    network.answers['inner.direct.example'] = [['10.0.0.5']];
    for (const host of ['inner.direct.example', '127.0.0.1', 'localhost'])
      expect((await go(plain.origin.replace(NAME, host))).error).toBe('private_address');
    expect((await go(plain.origin.replace(NAME, 'outer.direct.example'))).ok).toBe(true);
    expect(proxy.asked.filter((line) => !line.includes(NAME))).toEqual([]);
  });
});

test('the locale, time zone and user agent hold in tabs and workers, and with the root and the proxy for pages fetched ahead', async () => {
  const heard: Record<string, string> = {};
  const told = 'JSON.stringify([navigator.language, navigator.userAgent, new Date(0).getHours()])';
  for (const path of ['/who', '/ahead', '/worker.js', '/from-worker']) {
    wiki.routes[path] = ({ headers }) => {
      heard[path] = `${headers['accept-language']?.split(',')[0]} ${headers['user-agent']}`;
      return path === '/worker.js' ? `fetch('/from-worker?' + ${told})` : 'Hello';
    };
  }
  const proxy = await startCompanyProxy();
  const identity = { locale: 'de-DE', timezone: 'Asia/Tokyo', userAgent: 'Example/1.0' };
  const host = guardedHost({ ...identity, caFiles: [company.file], proxy: proxy.url });
  onTestFinished(() => host.close().then(proxy.close));
  const { page, openFetcher } = await host.open();
  const fetched = await (await openFetcher(wiki.origin)).fetch(`${wiki.origin}/ahead`, {
    bytes: 99,
    ms: 20_000,
  });
  expect(fetched?.text).toBe('Hello');
  expect(new Set(host.network.dialled)).toEqual(new Set(['127.0.0.1']));

  await page.goto(`${wiki.origin}/who`);
  const expected = JSON.stringify(['de-DE', 'Example/1.0', 9]);
  expect(await page.evaluate(told)).toBe(expected);
  expect(await page.evaluate('[(1234.5).toLocaleString(), navigator.webdriver]')).toEqual(['1.234,5', true]);
  await page.evaluate("navigator.serviceWorker.register('/worker.js').then(() => {})");
  const urls = () => wiki.requests.map(({ url }) => decodeURIComponent(url));
  await expect.poll(urls, { timeout: 20_000 }).toContain(`/from-worker?${expected}`);
  expect(Object.values(heard)).toEqual(Array(4).fill('de-DE Example/1.0'));
});
