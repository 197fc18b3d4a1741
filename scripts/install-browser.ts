import { existsSync } from 'node:fs';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';
import { causeOf } from '../packages/core/src/shared/result.ts';
import { aptInstall, runInstaller } from './installer.ts';

/** Ubuntu has this file too, but its Chromium is a snap, which does not run in a container. */
const isDebian = existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
const INSTALL =
  isDebian && process.getuid?.() === 0
    ? aptInstall(['chromium', 'fonts-liberation'])
    : 'playwright-core install --no-shell chromium';

const chosen = process.env.TABWARDEN_EXECUTABLE_PATH || undefined;
const whyMissing = (): Promise<string | undefined> => findBrowser(chosen).then(() => undefined, causeOf);

if (!chosen && (await whyMissing())) runInstaller('No browser is installed.', INSTALL);
const problem = await whyMissing();
if (problem) {
  console.error(problem);
  process.exitCode = 1;
}
