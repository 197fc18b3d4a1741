import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { startMcp } from '../testing/mcp.ts';
import { BUGS, type Bug, explains } from './apps/shop-bugs.ts';
import { startShop } from './apps/vite.ts';

const server = await startMcp(['--dev']);
const shop = await startShop();
afterAll(() => Promise.all([server.close(), shop.stop()]));
const call = (action: string, input = {}) => server.browser({ action, ...input });

beforeEach(async () => {
  await call('emulate');
  await call('mock');
  await call('navigate', { url: shop.origin });
  await call('wait_for', { text: 'Show details' });
});

async function edit(file: string, old: string, now: string) {
  const path = join(shop.folder, 'src', file);
  await writeFile(path, (await readFile(path, 'utf8')).replace(old, now));
}

const CALLS: Record<Bug, [action: string, input: object][]> = {
  refusal: [['click', { target: 'Invite Ann' }]],
  handler: [['click', { target: 'Apply coupon' }]],
  rendering: [['click', { target: 'Show details' }]],
  asset: [['network', {}]],
  overlay: [['click', { target: 'Check out' }]],
  phone: [
    ['emulate', { device: 'iPhone 15' }],
    ['inspect', {}],
  ],
  dark: [
    ['emulate', { color_scheme: 'dark' }],
    ['inspect', {}],
  ],
  offline: [
    ['emulate', { offline: true }],
    ['click', { target: 'Refresh' }],
  ],
};

test.each(Object.keys(BUGS) as Bug[])('the bug "%s" is explained in at most two calls', async (bug) => {
  let said = '';
  for (const [action, input] of CALLS[bug]) {
    const ref = action === 'inspect' ? /\[(e\d+)\]/.exec(said)?.[1] : undefined;
    said += (await call(action, { ...input, ref })).raw;
  }
  expect(explains(bug, said), said).toBe(true);
  expect(said).toContain(BUGS[bug].line ?? '');
  if (bug === 'dark') expect(said).toMatch(/color: #222.*\(\.total, …\/src\/shop\.css\)/);
});

test('the request behind the 422 shows what was sent, and a mock stands in for the mended server', async () => {
  await call('click', { target: 'Invite Ann' });
  const [{ id }] = (await call('network', { text: '/api/invitations' })).requests;
  expect((await call('network', { id })).content).toMatch(/"role":"Member".*422.*must be one of/s);
  await call('mock', { url: '/api/invitations', status: 201, text: '{}' });
  expect(await call('click', { target: 'Invite Ann' })).toMatchObject({
    content: expect.stringContaining('Invited'),
    mocked_requests: [{ method: 'POST', status: 201 }],
  });
});

test('an edit is hot-reloaded, and errors are placed in the edited file', async () => {
  await call('click', { target: 'Refresh' });
  await edit('Cart.jsx', 'const COUPONS', '// Two lines\n// more.\nconst COUPONS');
  await edit('Cart.jsx', '<h2>Cart', '<h2>Basket');
  await call('wait_for', { text: 'Basket' });
  expect((await call('click', { target: 'Apply coupon' })).page_errors).toMatchObject([
    { at: '/src/Cart.jsx:11:13' },
  ]);
  await edit('Cart.jsx', 'COUPONS.spring', 'COUPONS.SPRING');
  await vi.waitFor(
    async () => expect((await call('click', { target: 'Apply coupon' })).raw).toContain('36 €'),
    10_000,
  );
  // The page has kept its state, so it was not loaded again.
  expect((await call('snapshot')).content).toContain('12 left');
});

test('a module that does not compile is reported, and is forgotten once it is mended', async () => {
  await edit('Team.jsx', '<h2>Team</h2>', '<h2>Team');
  await vi.waitFor(async () => {
    const { failed_requests = [] } = await call('reload');
    expect(failed_requests).toContainEqual(
      expect.objectContaining({ url: expect.stringContaining('Team.jsx'), status: 500 }),
    );
  }, 10_000);
  expect((await call('network', { text: 'Team.jsx' })).requests[0]).toMatchObject({ status: 500 });
  expect((await call('console', { text: 'Team.jsx' })).raw).toContain('status 500');
  await edit('Team.jsx', '<h2>Team', '<h2>Team</h2>');
  await vi.waitFor(async () => expect((await call('reload')).content).toContain('Invite Ann'), 10_000);
  expect((await call('console', { text: 'error' })).messages).toEqual([]);
  expect((await call('console', { text: 'error', all: true })).messages).not.toEqual([]);
});
