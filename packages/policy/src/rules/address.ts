import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** Whether this is an address on the public internet. Anything that is no address is not. */
export function isPublicAddress(text: string): boolean {
  if (!isIP(text) || !ipaddr.isValid(text)) return false;
  const address = ipaddr.parse(text);
  if (address instanceof ipaddr.IPv4) return address.range() === 'unicast';
  // ipaddr.js reads the obsolete form ::a.b.c.d as a mapped address, which a network stack does not.
  if (/^::[\d.]+$/.test(text)) return false;
  // On an IPv6-only network every IPv4 site has such an address, so the one inside decides.
  if (address.isIPv4MappedAddress() || address.match(NAT64)) {
    return isPublicAddress(address.toByteArray().slice(12).join('.'));
  }
  return address.match(GLOBAL_UNICAST) && address.range() === 'unicast';
}

/** Whether a connection to it may arrive on loopback. A name that another proxy will resolve may. */
export function mayBeThisMachine(text: string): boolean {
  return !ipaddr.isValid(text) || /^(loopback|unspecified)$/.test(ipaddr.process(text).range());
}

/** Whether the host is this machine as it is written, whatever DNS says. */
export function isLoopbackHost(host: string): boolean {
  return knownAddresses(host)?.every((address) => ipaddr.process(address).range() === 'loopback') === true;
}

/** The addresses of a host that needs no look-up: an address itself, or a name reserved for loopback. */
export function knownAddresses(host: string): string[] | undefined {
  if (isIP(host)) return [host];
  return host === 'localhost' || host.endsWith('.localhost') ? ['127.0.0.1', '::1'] : undefined;
}
