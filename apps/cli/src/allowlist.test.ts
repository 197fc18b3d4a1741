import { resolveSettings } from '@tabwarden/core';
import { policyOf } from '@tabwarden/core/internal';
import { expect, test } from 'vitest';
import { allowlistFor } from './allowlist.ts';

// The proxy stands in for DNS: with it, no name is looked up. Nothing is connected to.
const settings = resolveSettings({ proxy: 'http://proxy.invalid', proxyResolves: true });

function learn(page: string, ...parts: string[]) {
  const uses = [page, ...parts].map(
    (origin) => [origin, { visited: origin === page, loads: 1, reports: 0, failures: 0 }] as const,
  );
  return allowlistFor(new Map(uses), settings, policyOf(settings));
}

test('public hosts are named bare, and trackers and refused hosts are marked', async () => {
  const parts = [
    'cdn.jsdelivr.net',
    'api.example.com:8443',
    'www.google-analytics.com',
    '10.0.0.7',
    'a,b.example.com',
  ];
  expect(await learn('https://shop.example.com', ...parts.map((host) => `https://${host}`))).toEqual({
    settings: {
      allowHosts: ['shop.example.com'],
      allowResourceHosts: ['api.example.com:8443', 'cdn.jsdelivr.net'],
    },
    left_out: [
      { host: 'https://10.0.0.7', reason: expect.stringContaining('--allow-address 10.0.0.7/32') },
      { host: 'https://a,b.example.com', reason: 'It is no host name.' },
      { host: 'www.google-analytics.com', reason: expect.stringContaining('(analytics)') },
    ],
  });
});

test("an analytics company's own site keeps its hosts", async () => {
  const { settings } = await learn('https://insights.hotjar.com', 'https://static.hotjar.com');
  expect(settings.allowResourceHosts).toEqual(['static.hotjar.com']);
});
