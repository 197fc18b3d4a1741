import { BlockList } from 'node:net';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isPublicAddress } from './address.ts';

fc.configureGlobal({ seed: 1, numRuns: 2000 });

// IANA's special-purpose IPv4 registry and multicast, as an oracle that shares no code with ours.
const SPECIAL = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.0.2.0/24 192.31.196.0/24 192.52.193.0/24 192.88.99.0/24 192.168.0.0/16 192.175.48.0/24 198.18.0.0/15
  198.51.100.0/24 203.0.113.0/24 224.0.0.0/4 240.0.0.0/4`
  .split(/\s+/)
  .map((range) => range.split('/'));
const special = new BlockList();
for (const [network, bits] of SPECIAL) special.addSubnet(network, Number(bits));

/** Addresses at the edges of each range, inside it, and anywhere. */
const ipv4 = fc
  .tuple(
    fc.constantFrom(...SPECIAL),
    fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true })),
    fc.integer({ min: -1, max: 0 }),
  )
  .map(([[network, bits], share, step]) => {
    const bytes = Buffer.from(network.split('.').map(Number));
    bytes.writeUInt32BE((bytes.readUInt32BE() + share * 2 ** (32 - Number(bits)) + step) >>> 0);
    return bytes.join('.');
  })
  .chain((edge) => fc.oneof(fc.constant(edge), fc.ipV4()));

it('calls an IPv4 address public unless it is in a special range', () => {
  fc.assert(fc.property(ipv4, (address) => isPublicAddress(address) === !special.check(address)));
});

it('judges a mapped or NAT64 address as the IPv4 address inside', () => {
  fc.assert(
    fc.property(ipv4, fc.constantFrom('::ffff:', '64:ff9b::'), (address, prefix) => {
      const hex = new URL(`https://[${prefix}${address}]`).hostname.slice(1, -1);
      expect(isPublicAddress(prefix + address)).toBe(isPublicAddress(address));
      expect(isPublicAddress(hex)).toBe(isPublicAddress(address));
    }),
  );
});

it('refuses every other way to put IPv4 inside IPv6', () => {
  const prefix = fc.constantFrom('::', '::ffff:0:', '64:ff9b:1::', '2002:a00:1::', '2001::');
  fc.assert(fc.property(ipv4, prefix, (address, start) => !isPublicAddress(start + address)));
});

it.each([
  '::',
  '::1',
  'fe80::1',
  'fe80::1%eth0',
  'fc00::1',
  'fd00:ec2::254',
  'fec0::1',
  'ff02::1',
  '2001:db8::1',
  '4000::1',
  'example.com',
  '',
])('%j is not public', (address) => expect(isPublicAddress(address)).toBe(false));

it('knows a public IPv6 address', () => {
  expect(isPublicAddress('2606:4700:4700::1111')).toBe(true);
});
