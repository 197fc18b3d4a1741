/** The variables that an MCP server needs for its settings. Most clients pass on only a few, such as PATH and HOME. */
import { resolve } from 'node:path';
import type { Settings } from '@tabwarden/core';
import { desktopVariables, refusal, secretVariables } from '@tabwarden/core/internal';

export interface Variable {
  name: string;
  /** For a client that cannot pass it on by name. It is never a secret. */
  value: string;
  /** The user must see to it that it has its value. */
  isOwed: boolean;
}

/** An empty proxy would mean a direct connection. This stops the server until it is replaced. */
const UNFILLED_URL = 'put the URL here';
const URL_FLAGS = ['--proxy', '--model-url', '--browser-endpoint'];
const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'];

/** Services take a key as a URL's user, or in its query. */
const mayHoldKey = (url: string): boolean => /[@?]/.test(url);

/** Takes each URL that may hold a key out of the flags, and leaves it to the variable that it came from. */
export function withoutKeys(
  flags: string[],
  environment: NodeJS.ProcessEnv,
): { flags: string[]; variables: Variable[] } {
  const kept = [...flags];
  const variables = URL_FLAGS.flatMap((flag): Variable[] => {
    const at = kept.indexOf(flag);
    const url = kept[at + 1] ?? '';
    if (at < 0 || !mayHoldKey(url)) return [];
    const name = `TABWARDEN_${flag.slice(2).replaceAll('-', '_').toUpperCase()}`;
    if (environment[name]?.trim() !== url)
      throw refusal(
        `The URL of ${flag} may hold a password or a key, which config does not print. Give it in the variable ${name}, or in the settings file (--config).`,
      );
    kept.splice(at, 2);
    return [{ name, value: UNFILLED_URL, isOwed: true }];
  });
  return { flags: kept, variables };
}

export function variablesFor(
  options: Partial<Settings>,
  environment: NodeJS.ProcessEnv,
  platform: NodeJS.Platform,
): Variable[] {
  const isSet = (name: string): boolean => Boolean(environment[name]?.trim());
  const hasProfile = !options.isolated && !options.storageState;
  const secrets = [
    ...secretVariables(options),
    ...(options.model ? ['TABWARDEN_MODEL_API_KEY'] : []),
    ...(hasProfile ? ['TABWARDEN_PROFILE_KEY'].filter(isSet) : []),
    ...(options.consolePort === undefined ? [] : ['TABWARDEN_OPERATOR_TOKEN'].filter(isSet)),
  ];
  // Windows does not tell the two spellings apart.
  const spellings = PROXY_VARIABLES.flatMap((name) =>
    platform === 'win32' ? name : [name, name.toLowerCase()],
  );
  const hasProxy = spellings.some((name) => /^http/i.test(name) && isSet(name));
  const proxies = options.proxy !== 'env' ? [] : hasProxy ? spellings.filter(isSet) : PROXY_VARIABLES;
  const paths = ['NODE_EXTRA_CA_CERTS', 'PLAYWRIGHT_BROWSERS_PATH'].filter(isSet);
  const desktop = desktopVariables(platform, { keychain: hasProfile, screen: options.headless === false });
  const given = (name: string): string => environment[name] ?? '';
  const all = [
    ...secrets.map((name) => ({ name, value: '', isOwed: true })),
    ...proxies.map((name) => ({
      name,
      value: given(name).includes('@') ? UNFILLED_URL : given(name),
      isOwed: true,
    })),
    // Playwright takes 0 for its own package's folder.
    ...paths.map((name) => ({
      name,
      value: given(name) === '0' ? '0' : resolve(given(name)),
      isOwed: false,
    })),
    ...desktop.filter(isSet).map((name) => ({ name, value: given(name), isOwed: false })),
  ];
  return all.filter(({ name }, at) => all.findIndex((one) => one.name === name) === at);
}
