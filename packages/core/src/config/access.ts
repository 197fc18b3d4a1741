import { proxiesOf } from './proxy.ts';
import { readCaFile } from './roots.ts';
import { refusal } from './sources.ts';
import { readTotp } from './totp.ts';
import type { Settings } from './types.ts';
import type { Environment } from './values.ts';

/** Refuses at load the passwords, seeds, proxies and roots that would otherwise fail in the middle of a task. */
export function checkAccess(settings: Settings, environment: Environment): void {
  for (const [name, { env, totp }] of Object.entries(settings.secrets)) {
    const seed = totp && readTotp(environment[env] ?? '');
    if (typeof seed === 'string')
      throw refusal(`The secret ${name} has "totp", but its variable holds no TOTP seed. ${seed}`);
  }
  for (const { hosts, env } of settings.httpAuth) {
    if (!environment[env])
      throw refusal(
        `httpAuth for ${hosts.join(', ')} has no password. Set the variable that its "env" names.`,
      );
  }
  if (settings.proxyResolves && !settings.proxy)
    throw refusal('--proxy-resolves (proxyResolves) needs --proxy (proxy): a URL, or env.');
  proxiesOf(settings.proxy, environment);
  if (settings.caFiles.length > 0 && settings.browserEndpoint) {
    throw refusal(
      "--ca-file (caFiles) cannot reach the browser of --browser-endpoint. Add the root on that browser's machine, with Chromium's CACertificates policy.",
    );
  }
  for (const path of settings.caFiles) readCaFile(path);
}

/** The variables that hold passwords and seeds. */
export function secretVariables({ secrets = {}, httpAuth = [] }: Partial<Settings>): string[] {
  return [...Object.values(secrets), ...httpAuth].map(({ env }) => env);
}
