import { connect } from 'node:net';
import { afterAll, expect, it } from 'vitest';
import { startSite } from '#testing/site.ts';
import { createPolicy } from '../rules/policy.ts';
import { createGuardedFetch } from './fetch.ts';

const PUBLIC = '93.184.215.14';
const site = await startSite({
  '/': ({ method, headers }, _response, body) => `${method} ${headers.host} ${body}`,
  '/go': ({ url }, response) => response.writeHead(307, { location: url?.split('?')[1] }).end(),
});
afterAll(site.close);

function guarded() {
  const dialled: string[] = [];
  const policy = createPolicy({
    allowHosts: ['http://a.com', 'http://b.com', 'http://inner.com', 'secure.com'],
    allowResourceHosts: ['http://cdn.com'],
    resolve: async (host) => [host === 'inner.com' ? '10.0.0.5' : PUBLIC],
  });
  const fetch = createGuardedFetch(policy, {
    dial(address, port) {
      dialled.push(`${address}:${port}`);
      return connect(Number(new URL(site.origin).port), '127.0.0.1');
    },
  });
  return { fetch, dialled };
}

it('follows a redirect between allowed hosts', async () => {
  const response = await guarded().fetch('http://a.com/go?http://b.com/', { method: 'POST', body: 'hi' });
  expect([response.url, await response.text()]).toEqual(['http://b.com/', 'POST b.com hi']);
});

it.each([
  ['http://other.com/x', 'host_not_allowed'],
  ['http://cdn.com/x', 'host_not_allowed'],
  ['http://secure.com/x', 'insecure_scheme'],
  ['http://inner.com/x', 'private_address'],
])('names the refused hop %s and does not connect to it', async (url, code) => {
  const { fetch, dialled } = guarded();
  await expect(fetch(`http://a.com/go?${url}`)).rejects.toMatchObject({ name: 'RefusalError', code, url });
  expect(dialled).toEqual([`${PUBLIC}:80`]);
});

it('refuses a URL that needs no connection', async () => {
  await expect(guarded().fetch('data:,hi')).rejects.toMatchObject({ code: 'insecure_scheme' });
});

it('speaks TLS to the checked address of an https host', async () => {
  const { fetch, dialled } = guarded();
  await expect(fetch('https://secure.com/')).rejects.toMatchObject({
    cause: { code: expect.stringMatching(/SSL/) },
  });
  expect(dialled).toEqual([`${PUBLIC}:443`]);
});

it('reaches a granted localhost server that listens on IPv4 only', async () => {
  const origin = site.origin.replace('127.0.0.1', 'localhost');
  const fetch = createGuardedFetch(createPolicy({ allowHosts: [origin] }));
  expect((await fetch(origin)).status).toBe(200);
});
