import { accessSync, constants, statSync } from 'node:fs';
import { TabwardenError } from '../../shared/result.ts';
import { installPaths } from '../../system/browsers.ts';
import { PLATFORM } from '../../system/platform.ts';
import { loadChromium } from '../cdp/playwright.ts';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The browser that Tabwarden starts: `executablePath` if given, else an installed Chrome, Edge or Chromium,
 * else Playwright's. Throws `browser_not_found`.
 *
 * @example
 * console.log(await findBrowser()); // /usr/bin/chromium
 */
export async function findBrowser(executablePath?: string): Promise<string> {
  if (executablePath !== undefined) {
    if (isProgram(executablePath)) return executablePath;
    throw new TabwardenError(
      'browser_not_found',
      `${executablePath} is not a program that can be run. Correct --executable-path, or leave it out to use an installed Chrome, Edge or Chromium.`,
    );
  }
  const installed = installPaths(PLATFORM, process.env).find(isProgram);
  if (installed) return installed;
  const downloaded = loadChromium().executablePath();
  if (isProgram(downloaded)) return downloaded;
  throw new TabwardenError(
    'browser_not_found',
    'No browser was found. Install Chrome, Edge or Chromium (on Debian: apt-get install chromium; anywhere: npx playwright-core install chromium), or name one with --executable-path.',
  );
}
