import { createServer } from 'node:net';
import { type Browser, chromium } from 'playwright-core';
import { vi } from 'vitest';
import { listen } from '../packages/core/src/browser/guard/listen.ts';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';

/** Whatever such a browser tries by itself, it reaches nothing but loopback. */
export const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** A browser for `--browser-endpoint`. The caller closes it. */
export async function startRemoteBrowser(
  flags: string[],
  program?: string,
): Promise<{ endpoint: string; browser: Browser }> {
  const free = await listen(createServer());
  await free.close();
  const args = [`--remote-debugging-port=${free.port}`, LOOPBACK_ONLY, ...flags];
  const browser = await chromium.launch({ executablePath: program ?? (await findBrowser()), args });
  await vi.waitFor(() => fetch(`${free.url}/json/version`), { timeout: 15_000 });
  return { endpoint: free.url, browser };
}
