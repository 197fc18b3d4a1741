import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { guardedHost, type TestHost } from '#testing/guarded-host.ts';
import { canManage, managedBrowser } from '#testing/managed-browser.ts';
import { startSite } from '#testing/site.ts';

const outside = await startSite({ '*': 'Outside' });
const site = await startSite({ '/': `<title>Inside</title><img src="${outside.origin}/picture">` });
afterAll(() => Promise.all([site.close(), outside.close()]));
beforeEach(({ skip }) => skip(!canManage, 'unshare is not permitted here'));

async function hostUnder(...how: Parameters<typeof managedBrowser>): Promise<TestHost> {
  const executablePath = await managedBrowser(...how);
  const host = guardedHost({ allowHosts: [site.origin], executablePath, noSandbox: true });
  onTestFinished(() => host.close());
  return host;
}

test.each([
  { WebRtcIPHandling: 'default' },
  { WebRtcIPHandlingUrl: [{ url: 'meet.example', handling: 'default' }] },
  { URLBlocklist: ['games.example'] },
  { DisabledSchemes: ['ftp'] },
  { URLAllowlist: ['portal.example'], NetworkPredictionOptions: 0 },
  { DeveloperToolsAvailability: 2 },
  { DeveloperToolsAvailabilityAllowlist: ['portal.example'] },
  { DeveloperToolsAvailabilityBlocklist: ['portal.example'] },
  { IncognitoModeAvailability: 2 },
  { RemoteDebuggingAllowed: false },
  { HeadlessMode: 2 },
])('a browser under %j is refused, with the name and a remedy', async (policies) => {
  const refusal = await (await hostUnder(policies)).open().catch((error) => error);
  expect(refusal.code).toBe('browser_not_found');
  for (const text of [...Object.keys(policies), '--executable-path']) expect(refusal.message).toContain(text);
});

test('so is a managed browser that takes another folder, as UserDataDir makes it on Windows and macOS', async () => {
  const host = await hostUnder({ HomepageLocation: 'https://portal.example' }, { ownFolder: true });
  await expect(host.open()).rejects.toThrow(/UserDataDir/);
});

test('harmless policies refuse nothing, and the allowlist holds under a policy for the proxy', async () => {
  const host = await hostUnder({
    HomepageLocation: 'https://portal.example',
    CACertificates: [],
    WebRtcIPHandling: 'disable_non_proxied_udp',
    WebRtcIPHandlingUrl: [{ url: 'meet.example', handling: 'disable_non_proxied_udp' }],
    NetworkPredictionOptions: 2,
    DeveloperToolsAvailability: 1,
    IncognitoModeAvailability: 1,
    QuicAllowed: true,
    ProxySettings: { ProxyMode: 'direct' },
  });
  const { page, refusals } = await host.open();
  await page.goto(site.origin);
  expect(await page.title()).toBe('Inside');
  expect(refusals).toMatchObject([{ url: `${outside.origin}/picture` }]);
  expect(outside.requests).toEqual([]);
});
