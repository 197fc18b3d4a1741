import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { listed } from './allowlist.ts';
import { targetOf } from './target.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [address: Address, bits: number];

const ranges = (...texts: string[]): Range[] => texts.map((text) => ipaddr.parseCIDR(text));

/** A range opens one of these only if it lies wholly inside it, so that a wide range opens none by accident. */
const RESERVED = ranges(
  // Where clouds hand out credentials: most of them, then AWS's containers and IPv6, Google's, Alibaba's, Oracle's.
  ...['169.254.169.254/32', '169.254.170.2/32', '169.254.170.23/32', 'fd00:ec2::254/128', 'fd00:ec2::23/128'],
  ...['fd20:ce::254/128', '100.100.100.200/32', '192.0.0.192/32'],
  // Link-local.
  ...['169.254.0.0/16', 'fe80::/10'],
);
/** A fake-IP resolver gives a name another address of this range each time. */
const FAKE_IP = '198.18.0.0/15';
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
/** On an IPv6-only network every IPv4 site has such an address. */
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** An IPv4 address inside an IPv6 one stands for itself. */
function parseAddress(text: string): Address | undefined {
  // ipaddr.js reads the obsolete form ::a.b.c.d as a mapped address, which a network stack does not.
  if (!isIP(text) || !ipaddr.isValid(text) || /^::\d+\./.test(text)) return undefined;
  const address = ipaddr.process(text);
  const wrapped = address instanceof ipaddr.IPv6 && address.match(NAT64);
  return wrapped ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** Whether this is an address on the public internet. Anything that is no address is not. */
export function isPublicAddress(text: string): boolean {
  const address = parseAddress(text);
  return address?.range() === 'unicast' && (address.kind() === 'ipv4' || holds(GLOBAL_UNICAST, address));
}

function parseRange(text: string): Range {
  const [, written = '', bits] = /^\[?([^/\]]+)\]?(?:\/(\d+))?$/.exec(text) ?? [];
  const address = parseAddress(written);
  const most = address?.kind() === 'ipv4' ? 32 : 128;
  if (address && Number(bits ?? most) <= most) return [address, Number(bits ?? most)];
  throw new TypeError(
    `"${text}" is not an address range. Write 10.20.0.0/16, fd7a:115c::/32 or one address.`,
  );
}

const holds = ([first, bits]: Range, address: Address): boolean =>
  first.kind() === address.kind() && address.match(first, bits);

/** Compiles CIDR ranges into a test of addresses. Throws a TypeError on one that is no range. */
export function rangeMatcher(texts: readonly string[]): (address: string) => boolean {
  const allowed = listed(texts).map(parseRange);
  return (text) => {
    const address = parseAddress(text);
    if (!address) return false;
    const leastBits = RESERVED.find((range) => holds(range, address))?.[1] ?? 0;
    return allowed.some((range) => holds(range, address) && range[1] >= leastBits);
  };
}

/** Whether this is a link-local address, or that of a cloud's metadata service. */
export function isReserved(text: string): boolean {
  const address = parseAddress(text);
  return address !== undefined && RESERVED.some((range) => holds(range, address));
}

/** The smallest range that lets a host at this address work. */
export function narrowestRange(text: string): string | undefined {
  const address = parseAddress(text);
  if (!address) return undefined;
  if (holds(ipaddr.parseCIDR(FAKE_IP), address)) return FAKE_IP;
  return `${address}/${address.kind() === 'ipv4' ? 32 : 128}`;
}

/** Whether a connection to it may arrive on loopback. A name that another proxy will resolve may. */
export function mayBeThisMachine(text: string): boolean {
  return !ipaddr.isValid(text) || /^(loopback|unspecified)$/.test(ipaddr.process(text).range());
}

/** Whether the host is this machine as it is written, whatever DNS says. */
export function isLoopbackHost(host: string): boolean {
  return knownAddresses(host)?.every((address) => ipaddr.process(address).range() === 'loopback') === true;
}

/** Whether it is one of the usual names and addresses of loopback. */
export const isLocalhost = (host: string): boolean => /^(127\.0\.0\.1|::1|(.+\.)?localhost)$/.test(host);

/**
 * Whether a URL leads to this machine as it is written, whatever DNS says.
 *
 * @example
 * isLoopback('http://app.localhost:5173/'); // true
 */
export function isLoopback(url: string): boolean {
  const host = targetOf(url.replace(/^blob:/, ''))?.host;
  return host !== undefined && isLoopbackHost(host);
}

/** The addresses of a host that needs no look-up: an address itself, or a name reserved for loopback. */
export function knownAddresses(host: string): string[] | undefined {
  if (isIP(host)) return [host];
  return host === 'localhost' || host.endsWith('.localhost') ? ['127.0.0.1', '::1'] : undefined;
}
