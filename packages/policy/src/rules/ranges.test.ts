import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createPolicy } from './policy.ts';

const decide = (allowAddresses: string[], ...addresses: string[]) =>
  createPolicy({ allowHosts: ['wiki.example.com'], allowAddresses, resolve: async () => addresses }).check(
    'https://wiki.example.com/',
  );

it.each([
  ['10.20.0.0/16', '10.20.3.4', true],
  ['10.20.0.0/16', '10.21.0.1', false],
  ['10.20.3.9/16', '10.20.200.1', true],
  ['10.20.3.4', '10.20.3.4', true],
  ['10.20.3.4', '10.20.3.5', false],
  ['10.0.0.0/8', '::ffff:10.1.2.3', true],
  ['10.0.0.0/8', '64:ff9b::a01:203', true],
  ['10.0.0.0/8', '::10.1.2.3', false],
  ['198.18.0.0/15', '198.19.0.7', true],
  ['fd7a:115c:a1e0::/48', 'fd7a:115c:a1e0::1', true],
  ['::/0', '10.1.2.3', false],
  ['10.0.0.0/8 192.168.0.0/16', '192.168.1.1', true],
  ['100.64.0.0/10', '100.100.100.100', true],
  ['100.64.0.0/10', '100.100.100.200', false],
  ['fc00::/7', 'fd00:ec2::254', false],
  ['::/0', 'fe80::1', false],
  ['::/0', '::ffff:169.254.169.254', false],
  ['169.254.0.0/16', '169.254.7.7', true],
  ['169.254.0.0/16', '169.254.169.254', false],
  ['169.254.169.254/32', '169.254.169.254', true],
])('the range %s and the address %s: allowed is %s', async (range, address, allowed) => {
  expect((await decide([range], address)).allowed).toBe(allowed);
});

it('no range wider than the link-local one opens an address in it', () => {
  const inside = fc.tuple(fc.nat(255), fc.nat(255)).map(([c, d]) => `169.254.${c}.${d}`);
  const property = fc.property(inside, fc.nat(15), (address, bits) => {
    const policy = createPolicy({ allowAddresses: [`${address}/${bits}`] });
    return !policy.checkUrl(`https://${address}/`).allowed;
  });
  fc.assert(property, { seed: 1 });
});

it('a range lifts no other rule, and every address must be in one', async () => {
  const policy = createPolicy({ allowHosts: ['wiki.example.com'], allowAddresses: ['10.0.0.0/8'] });
  expect(policy.checkUrl('https://10.0.0.1/').code).toBe('host_not_allowed');
  expect(policy.checkUrl('http://wiki.example.com/').code).toBe('insecure_scheme');
  expect((await decide(['10.0.0.0/8'], '10.0.0.1', '192.168.0.1')).code).toBe('private_address');
});

it('localhost needs a range of one family, and is dialled only there', async () => {
  const policy = createPolicy({ allowAddresses: ['127.0.0.0/8'] });
  expect((await policy.check('https://app.localhost/')).allowed).toBe(true);
  expect(await policy.resolve('app.localhost')).toEqual(['127.0.0.1']);
});

it.each([
  [['10.1.2.3'], '10.1.2.3/32'],
  [['198.18.0.44'], '198.18.0.0/15'],
  [['100.101.1.2', 'fd7a:115c:a1e0::1'], '100.101.1.2/32,fd7a:115c:a1e0::1/128'],
])('the refusal of %j names the range %s, which mends it', async (addresses, range) => {
  expect((await decide([], ...addresses)).reason).toContain(`--allow-address ${range} (allowAddresses)`);
  expect((await decide([range], ...addresses)).allowed).toBe(true);
});

it('the refusal of a metadata address offers no way in', async () => {
  const { reason } = await decide(['0.0.0.0/0'], '169.254.169.254');
  expect(reason).toMatch(/metadata address/);
  expect(reason).not.toMatch(/--allow-private|\/32/);
});

it.each(['10/8', '10.0.0.0/33', '010.0.0.0/8', '10.0.*.*', 'vpn.example.com', '10.0.0.1-10.0.0.9'])(
  '%s is no range',
  (range) => expect(() => createPolicy({ allowAddresses: [range] })).toThrow(/not an address range/),
);
