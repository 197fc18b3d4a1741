import { lookup } from 'node:dns/promises';
import { cap } from '../text/cap.ts';
import {
  isLocalhost,
  isLoopbackHost,
  isPublicAddress,
  isReserved,
  knownAddresses,
  mayBeThisMachine,
  narrowestRange,
  rangeMatcher,
} from './address.ts';
import { type Entry, isPublicName, parseAllowlist } from './allowlist.ts';
import { bracketed, type Target, targetOf } from './target.ts';

export interface Refusal {
  allowed: false;
  code: 'invalid_url' | 'insecure_scheme' | 'host_not_allowed' | 'private_address';
  /** The cause, and the setting that would allow the URL if there is one. */
  reason: string;
  url: string;
}

/** The `url` of an allowed decision is normalised: open that one. */
export type Decision = { allowed: true; code: 'allowed'; reason: string; url: string } | Refusal;

/** A refusal, where it has to be thrown. */
export class RefusalError extends Error {
  readonly code: Refusal['code'];
  readonly url: string;

  constructor({ code, reason, url }: Refusal) {
    super(reason);
    this.name = 'RefusalError';
    this.code = code;
    this.url = url;
  }
}

/** A visit opens the URL as a page. A resource is anything that a page loads. */
export type Use = 'visit' | 'resource';

export interface PolicyOptions {
  /** `example.com`, `*.example.com`, `example.com:8443`, a full origin, or `*` (the default). */
  allowHosts?: readonly string[];
  /** Hosts that pages may load from but that are not visited. */
  allowResourceHosts?: readonly string[];
  /** CIDR ranges that allowed hosts may resolve to. A wide one opens no link-local or metadata address. */
  allowAddresses?: readonly string[];
  /** Whether an upstream proxy resolves this URL's name. `check` then looks nothing up. */
  resolvedUpstream?: (url: string) => boolean;
  allowHttp?: boolean;
  allowPrivate?: boolean;
  /** `localhost`, `*.localhost`, `127.0.0.1` and `[::1]` count as granted, on any port and with either scheme. */
  allowLoopback?: boolean;
  /** Ports of this machine that nothing above can allow. The set is read at each check. */
  closedPorts?: Pick<ReadonlySet<number>, 'has'>;
  /** Origins that count as listed. A grant lifts the other rules only for loopback. The set is read at each check. */
  grantedOrigins?: Pick<ReadonlySet<string>, 'has'>;
  /** Looks up every address of a name. The default asks the operating system. */
  resolve?: (host: string) => Promise<string[]>;
}

export interface Policy {
  /** Judges the URL as written, without DNS. With `addresses`, also judges those as the ones of its host. */
  checkUrl(url: string, use?: Use, addresses?: readonly string[]): Decision;
  /** Also judges what the name resolves to now. A name that does not resolve breaks no rule. */
  check(url: string, use?: Use): Promise<Decision>;
  /** Whether this visit would be allowed, as written, if its origin were among `grantedOrigins`. */
  mayBeGranted(url: string): boolean;
  /** Whether only a grant or `allowLoopback` opens this URL of loopback. No page from elsewhere should reach it then. */
  isLocalOnly(url: string): boolean;
  /** The addresses of a host, not yet judged. */
  resolve(host: string): Promise<string[]>;
}

/**
 * Compiles the rules for where an agent may go. Throws a TypeError on a bad host pattern or range.
 *
 * @example
 * const policy = createPolicy({ allowHosts: ['*.example.com'] });
 * policy.checkUrl('http://docs.example.com').code; // 'insecure_scheme'
 */
export function createPolicy(options: PolicyOptions = {}): Policy {
  const visit = parseAllowlist(options.allowHosts ?? ['*']);
  const entries = { visit, resource: [...visit, ...parseAllowlist(options.allowResourceHosts ?? [])] };
  const inRange = rangeMatcher(options.allowAddresses ?? []);
  const allowHttp = options.allowHttp === true;
  const allowPrivate = options.allowPrivate === true;

  const hasGrant = ({ origin, host }: Target): boolean =>
    options.grantedOrigins?.has(origin) === true || (options.allowLoopback === true && isLocalhost(host));

  function objection(
    target: Target,
    use: Use,
    addresses: readonly string[],
    isGranted = hasGrant(target),
  ): Objection | undefined {
    // A name that an upstream proxy resolves may be this machine's too.
    const mayBeHere = (): boolean =>
      addresses.some(mayBeThisMachine) || options.resolvedUpstream?.(target.origin) === true;
    if (options.closedPorts?.has(target.port) && mayBeHere()) return closed(target);
    const matching = (list: Entry[], what = target): Entry[] => list.filter((entry) => entry.matches(what));
    const listed = matching(entries[use]);
    const local = isGranted && isLoopbackHost(target.host);
    if (isGranted) listed.push({ matches: () => true, grantsHttp: local, grantsPrivate: local });
    const inner = addresses.filter((address) => !isPublicAddress(address) && !inRange(address));
    const needsHttp = !target.secure && !allowHttp && !listed.some((entry) => entry.grantsHttp);
    const needsPrivate = inner.length > 0 && !allowPrivate && !listed.some((entry) => entry.grantsPrivate);

    if (listed.length === 0) {
      const overHttps = matching(entries[use], targetOf(target.origin.replace(/^http:/, 'https:')));
      if (needsHttp && overHttps.length > 0) return notHttps(target, false);
      const entry = needsHttp || needsPrivate ? target.origin : bracketed(target.host);
      return notListed(target, entry, use, matching(entries.resource).length > 0);
    }
    if (needsHttp) return notHttps(target, !needsPrivate);
    return needsPrivate ? notPublic(target, inner) : undefined;
  }

  /** `localhost` has an address in each family, and a range that holds either is enough. */
  function fixedAddresses(host: string): string[] | undefined {
    const known = knownAddresses(host);
    return known?.some(inRange) && !allowPrivate ? known.filter(inRange) : known;
  }

  function checkUrl(text: string, use: Use = 'visit', addresses?: readonly string[]): Decision {
    const url = URL.parse(text);
    const refuse = (why: Objection): Refusal => ({ allowed: false, ...why, url: shown(url, text) });
    if (!url) return refuse(NOT_A_URL);
    if (!(use === 'visit' ? /^https?:$/ : /^(http|ws)s?:$/).test(url.protocol)) return refuse(notWeb(url));
    const target = targetOf(url);
    if (!target) return refuse(NOT_A_URL);

    url.hostname = bracketed(target.host);
    const why = objection(target, use, [...(fixedAddresses(target.host) ?? []), ...(addresses ?? [])]);
    if (why) return refuse(why);
    return { allowed: true, code: 'allowed', reason: `${target.origin} is on the allowlist.`, url: url.href };
  }

  function mayBeGranted(url: string): boolean {
    const target = /^https?:$/.test(URL.parse(url)?.protocol ?? '') ? targetOf(url) : undefined;
    return target !== undefined && !objection(target, 'visit', fixedAddresses(target.host) ?? [], true);
  }

  function isLocalOnly(url: string): boolean {
    const target = targetOf(url);
    if (!target || !isLoopbackHost(target.host)) return false;
    const passes = (isGranted?: boolean): boolean =>
      !objection(target, 'resource', fixedAddresses(target.host) ?? [], isGranted);
    return passes() && !passes(false);
  }

  async function resolve(host: string): Promise<string[]> {
    return fixedAddresses(host) ?? (options.resolve ?? lookUp)(host);
  }

  async function check(url: string, use: Use = 'visit'): Promise<Decision> {
    // A refused name is never looked up: the query alone would carry data out.
    const decision = checkUrl(url, use);
    if (!decision.allowed) return decision;
    if (options.resolvedUpstream?.(decision.url))
      return { ...decision, reason: `${decision.reason} Its address is left to the upstream proxy.` };
    const addresses = await resolve((targetOf(url) as Target).host).catch(() => []);
    if (addresses.length > 0) return checkUrl(url, use, addresses);
    return { ...decision, reason: `${decision.reason} Its name does not resolve at present.` };
  }

  return { checkUrl, check, mayBeGranted, isLocalOnly, resolve };
}

async function lookUp(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

/** Refusals get logged, so they leave credentials out. */
function shown(url: URL | null, written: string): string {
  // Without a host, as in `ann:password@example.com`, nothing tells where the credentials end.
  if (!url?.host && url?.protocol !== 'mailto:')
    return (url?.href ?? written).replace(/^(\w+:\/\/)?.*@/s, '$1');
  url.username = '';
  url.password = '';
  return url.href;
}

type Objection = Pick<Refusal, 'code' | 'reason'>;

const NOT_A_URL: Objection = {
  code: 'invalid_url',
  reason: 'This is not a valid URL. Give a full one, such as https://example.com/page.',
};

function notWeb({ protocol }: URL): Objection {
  const reason = `${cap(protocol, 30)} URLs are never opened, whatever the settings. Use an https URL.`;
  return { code: 'insecure_scheme', reason };
}

function notListed({ origin }: Target, entry: string, use: Use, isResourceHost: boolean): Objection {
  const state = isResourceHost ? 'may be loaded from but not visited' : 'is not on the allowlist';
  const visits = `--allow-host ${entry} (allowHosts)`;
  const setting =
    use === 'visit' ? visits : `--allow-resource-host ${entry} (allowResourceHosts) or --allow-host`;
  return {
    code: 'host_not_allowed',
    reason: `${origin} ${state}. The operator can allow it with ${setting}.`,
  };
}

function closed({ origin }: Target): Objection {
  return { code: 'host_not_allowed', reason: `${origin} is the operator's own, and no setting opens it.` };
}

function notHttps({ origin }: Target, flagSuffices: boolean): Objection {
  const setting = `--allow-host ${origin} (allowHosts)${flagSuffices ? ' or --allow-http (allowHttp)' : ''}`;
  const reason = `${origin} is not https. Use https, or the operator can allow it with ${setting}.`;
  return { code: 'insecure_scheme', reason };
}

function notPublic({ host, origin }: Target, addresses: string[]): Objection {
  const address = addresses.find(isReserved) ?? addresses[0];
  const subject = address === host ? host : `${host} resolves to ${address}, which`;
  const ranges = [...new Set(addresses.flatMap((each) => narrowestRange(each) ?? []))].join();
  const remedies = [
    ...(isPublicName(host) ? [] : [`--allow-host ${origin} (allowHosts)`]),
    ...(ranges ? [`--allow-address ${ranges} (allowAddresses)`] : []),
  ];
  const narrow = remedies.length > 0 ? ` The operator can allow it with ${remedies.join(' or ')}.` : '';
  const reason = addresses.some(isReserved)
    ? `${subject} is a link-local or cloud metadata address. It may give out this machine's credentials, so a wider --allow-address range never opens it.`
    : `${subject} is not a public address.${narrow} --allow-private (allowPrivate) lifts the whole rule.`;
  return { code: 'private_address', reason };
}
