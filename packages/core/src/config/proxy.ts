/** The upstream proxy: one URL, or the variables that curl and most other programs follow. */
import { BlockList, isIP } from 'node:net';
import { isLoopback } from '@tabwarden/policy';
import * as z from 'zod';
import { TabwardenError } from '../shared/result.ts';
import { type Environment, type Kind, url } from './values.ts';

/** Gives the proxy for an http or https URL, or nothing for a direct connection. */
type ProxyChoice = (url: string) => string | undefined;

export const proxy: Kind<string> = {
  placeholder: 'url or env',
  schema: (folder) =>
    z.union(
      [z.string().trim().pipe(z.literal('env')), url('http', 'https').schema(folder)],
      'must be a URL that starts with http:// or https://, or env.',
    ),
};

const variable = (environment: Environment, name: string): string =>
  (environment[name.toLowerCase()] || environment[name] || '').trim();

function proxyIn(environment: Environment, name: string): string | undefined {
  const value = variable(environment, name);
  if (!value) return undefined;
  const address = value.includes('://') ? value : `http://${value}`;
  if (/^https?:$/.test(URL.parse(address)?.protocol ?? '')) return address;
  // The value is left out of the message because it may hold a password.
  throw new TabwardenError(
    'invalid_setting',
    `--proxy env (proxy) follows ${name}, which must be an http or https URL, such as http://proxy:3128. SOCKS is not supported, and a # / or ? in a password needs its % escape.`,
  );
}

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6');

/** An entry of NO_PROXY is `*`, a domain with its subdomains, an address or a range; perhaps with a port. */
function exempts(entry: string, host: string, port: string): boolean {
  const [, bracketed, plain, onlyPort = port] =
    /^(?:\[(.*)\]|([^:]*|.*:.*:.*))(?::(\d+))?$/.exec(entry) ?? [];
  const [name = '', bits] = (bracketed ?? plain ?? '').split('/');
  if (onlyPort !== port) return false;
  if (!isIP(name)) return name === '*' || `.${host}`.endsWith(`.${name.replace(/^\*?\.|\.$/g, '')}`);
  const most = isIP(name) === 4 ? 32 : 128;
  if (!isIP(host) || !(Number(bits ?? most) <= most)) return false;
  const range = new BlockList();
  range.addSubnet(name, Number(bits ?? most), familyOf(name));
  return range.check(host, familyOf(host));
}

/** The proxies for https and for http, and the hosts that go without. Throws if a variable names no usable proxy. */
export function proxiesOf(
  setting: string | undefined,
  environment: Environment,
): { https?: string; http?: string; exempt: string[] } {
  if (setting !== 'env') return { https: setting, http: setting, exempt: [] };
  return {
    https: proxyIn(environment, 'HTTPS_PROXY'),
    http: proxyIn(environment, 'HTTP_PROXY'),
    exempt:
      variable(environment, 'NO_PROXY')
        .toLowerCase()
        .match(/[^\s,;]+/g) ?? [],
  };
}

/** Under `dev`, loopback means this machine and not the proxy's. */
export function chooseProxy(setting: string | undefined, environment: Environment, dev = false): ProxyChoice {
  const { https, http, exempt } = proxiesOf(setting, environment);
  return (address) => {
    if (dev && isLoopback(address)) return undefined;
    const { protocol, hostname, port } = new URL(address);
    const secure = /^(https|wss):$/.test(protocol);
    const host = hostname.replace(/^\[|\]$|\.$/g, '');
    if (exempt.some((entry) => exempts(entry, host, port || (secure ? '443' : '80')))) return undefined;
    return secure ? https : http;
  };
}
