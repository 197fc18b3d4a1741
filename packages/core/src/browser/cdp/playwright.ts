/** The doors between Playwright and the protocol. */
import { createRequire } from 'node:module';
import type { Browser, BrowserType, CDPSession, Frame, Page } from 'playwright-core';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import type { CdpConnection } from './connection.ts';
import { takeOver } from './direct-commands.ts';

export interface AttachedTarget {
  cdp: CDPSession;
  /** Also the id of its top frame. */
  targetId: string;
}

const START_MS = 30_000;

/** With `import`, Node would first scan Playwright's 3 MB for the names of its exports, which takes 0.1 s or more. */
function load<Module>(id: string): Module {
  try {
    // In a program that is bundled as CommonJS, `import.meta` is empty.
    return createRequire(import.meta.url ?? __filename)(id);
  } catch (error) {
    throw new TabwardenError(
      'browser_not_found',
      `The package playwright-core did not load (${causeOf(error)}). It cannot be bundled, so install it beside the program.`,
    );
  }
}

/** It is large, so it is loaded only once the browser has been told to start. */
export async function loadChromium(): Promise<BrowserType> {
  return load<{ chromium: BrowserType }>('playwright-core').chromium;
}

/** Lets Playwright drive the browser through our connection. Its downloads wait in `artifactsDir`. */
export async function connectPlaywright(connection: CdpConnection, artifactsDir: string): Promise<Browser> {
  const options = { artifactsDir, noDefaults: true, timeout: START_MS };
  return (await loadChromium()).connectOverCDP(connection.forPlaywright, options);
}

/** A session of our own on a page, or on one of its frames that lives in another process. */
export async function attachTo(page: Page, frame?: Frame): Promise<AttachedTarget> {
  const cdp = await page.context().newCDPSession(frame ?? page);
  return { cdp, targetId: await takeOver(cdp) };
}

/** The browser's code for a failed `page.goto`, which Playwright gives only inside its message. */
export function netErrorOf(error: unknown): string | undefined {
  return /net::(ERR_\w+)/.exec(causeOf(error))?.[1];
}

export function playwrightVersion(): string {
  return load<{ version: string }>('playwright-core/package.json').version;
}

/** Why a Playwright server turned a connection down, which Playwright gives only inside its message. */
export function serverRefusalOf(error: unknown): { version?: string; noBrowser?: true; hostName?: true } {
  const text = String(error);
  if (/\b428 Precondition|version mismatch/i.test(text))
    return { version: /server version: v([\d.]+)/.exec(text)?.[1] ?? 'unknown' };
  if (/Executable doesn't exist/.test(text)) return { noBrowser: true };
  return /\b403 Forbidden/.test(text) ? { hostName: true } : {};
}
