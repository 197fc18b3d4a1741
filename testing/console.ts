import { createRequire } from 'node:module';
import type { Browser, Page } from 'playwright-core';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';

/** The operator's own browser. It can reach nothing but loopback. */
export async function operatorBrowser(): Promise<Browser> {
  const { chromium }: typeof import('playwright-core') = createRequire(import.meta.url)('playwright-core');
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  return chromium.launch({ executablePath: await findBrowser(), args });
}

/** Clicks the live view where it shows this point of the agent's window, which is 1280 pixels wide. */
export async function clickInView(page: Page, x: number, y: number): Promise<void> {
  const view = page.getByRole('application');
  await view.getByRole('img').waitFor();
  const scale = ((await view.boundingBox())?.width ?? 0) / 1280;
  await view.click({ position: { x: x * scale, y: y * scale } });
}
