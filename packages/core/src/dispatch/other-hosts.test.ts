import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeNetwork } from '#testing/fake-network.ts';
import { testFolder } from '#testing/portal.ts';
import { startSite } from '#testing/site.ts';
import { loginAt, OPEN_WEB, startAgent, startWeb, stateWith } from '#testing/web.ts';

const PENDING = { ok: false, error: 'approval_pending' };

test('a host off the list is asked for before any look-up, and its grant lasts and is logged', async () => {
  const [web, network, folder] = [await startWeb({}, 'example'), fakeNetwork(), testFolder()];
  const [auditLog, record] = [join(folder, 'audit.jsonl'), join(folder, 'flow.json')];
  const options = {
    allowHosts: ['docs.example'],
    allowHttp: true,
    otherHosts: 'ask',
    auditLog,
    record,
  } as const;
  const { call, session, asked } = startAgent(options, { asks: true, network });
  const url = web.url('wiki', `/?q=${'x'.repeat(3000)}`);
  web.routes['docs/'] = `<a href="${web.url('blog')}">Blog</a>`;
  await call('navigate', { url: web.url('docs') });

  const first = await call('navigate', { url });
  expect(first).toMatchObject(PENDING);
  expect(asked).toMatchObject([{ kind: 'host', url, id: first.approval }]);
  expect((await call('snapshot')).content).toContain('Blog');
  expect(await call('wait_for', { approval: first.approval, timeout: 0.1 })).toMatchObject(PENDING);
  asked[0]?.answer(false);
  expect(await call('wait_for', { approval: first.approval })).toMatchObject({ error: 'approval_denied' });

  const clicked = await call('click', { target: 'Blog' });
  expect(clicked).toMatchObject(PENDING);
  expect([...new Set(network.resolved)]).toEqual(['docs.example']);
  asked[1]?.answer(true);
  expect((await call('wait_for', { approval: clicked.approval })).content).toContain('blog sees nobody');

  const { approval } = await call('new_tab', { url });
  asked[2]?.answer(true);
  const arrived = await call('wait_for', { approval });
  expect(arrived).toMatchObject({
    ok: true,
    approved: approval,
    tab_id: 'tab_2',
    title: 'wiki',
    status: 200,
  });
  expect(arrived.content).toContain('wiki sees nobody');
  await call('wait_for', { approval });
  expect(web.seenBy('wiki')).toHaveLength(1);
  const recorded = JSON.parse(readFileSync(record, 'utf8')).steps.map(
    ({ action }: { action: string }) => action,
  );
  expect(recorded).toEqual(['navigate', 'click', 'new_tab']);

  expect(await session()('navigate', { url: web.url('wiki', '/other') })).toMatchObject({ ok: true });
  const lines = readFileSync(auditLog, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ event }) => event === 'approval').map(({ granted }) => granted)).toEqual([
    undefined,
    new URL(web.url('blog')).origin,
    new URL(url).origin,
  ]);
});

test('with no settings a loopback origin is one question, and no other private address is asked for', async () => {
  const [app, neighbour] = await Promise.all([
    startSite({ '/': 'My app' }, 'localhost'),
    startSite({ '/': 'Other' }),
  ]);
  const network = fakeNetwork();
  const { call, asked, engine } = startAgent({}, { asks: true, network });
  const { approval } = await call('navigate', { url: app.origin });
  expect(app.requests).toEqual([]);
  asked[0]?.answer(true);
  expect((await call('wait_for', { approval })).content).toContain('My app');
  expect(
    await call('evaluate', { expression: `fetch('${neighbour.origin}').then(() => {}, () => {})` }),
  ).toMatchObject({ ok: true });
  expect(neighbour.requests).toEqual([]);

  engine.operator.attach(Number(new URL(neighbour.origin).port), () => {});
  const errors = [];
  for (const url of [
    neighbour.origin,
    'https://10.0.0.1/',
    'https://169.254.169.254/',
    'http://news.example/',
  ])
    errors.push((await call('navigate', { url })).error);
  expect(errors).toEqual(['host_not_allowed', 'private_address', 'private_address', 'insecure_scheme']);
  expect([asked.length, network.dialled.filter((one) => !/^(127\.|::1)/.test(one))]).toEqual([1, []]);
  await Promise.all([app.close(), neighbour.close()]);
});

test("with nobody to ask, with a list, or with deny, the policy's own error stands", async () => {
  const errors = [];
  for (const [options, asks] of [
    [{}, false],
    [{ otherHosts: 'deny' }, true],
    [{ allowHosts: ['a.example'] }, true],
  ] as const) {
    const { call, asked } = startAgent(options, { asks, network: fakeNetwork() });
    errors.push((await call('navigate', { url: 'http://localhost:5173/' })).error, asked.length);
  }
  expect(errors).toEqual(['insecure_scheme', 0, 'insecure_scheme', 0, 'host_not_allowed', 0]);
});

test("a bound caller's second site, input to a frame and a request with its text each go on once granted", async () => {
  const web = await startWeb();
  const storageState = stateWith(loginAt('bank'), loginAt('mail'));
  const { call, asked } = startAgent({ ...OPEN_WEB, storageState }, { asks: true });
  web.routes['bank/'] = `<iframe src="${web.url('pay')}"></iframe><input id=q aria-label=Query>
    <button onclick="fetch('${web.url('search')}', { method: 'POST', mode: 'no-cors', body: 'q=' + q.value })">Find</button>`;
  async function granted(action: string, input: Record<string, unknown>) {
    const { approval, error } = await call(action, input);
    expect(error).toBe('approval_pending');
    asked.at(-1)?.answer(true);
    return call('wait_for', { approval });
  }
  await call('navigate', { url: web.url('bank') });
  expect(await granted('fill', { target: 'Note', text: 'card 4242' })).toMatchObject({
    ok: true,
    text: 'card 4242',
  });
  await call('fill', { target: 'Query', text: 'last invoice' });
  expect(await granted('click', { target: 'Find' })).toMatchObject({ ok: true });
  expect(web.seenBy('search')).toEqual(['POST / q=last invoice']);
  expect((await granted('navigate', { url: web.url('mail') })).content).toContain('mail sees sid=');
  expect(asked.map(({ kind, url }) => [kind, url])).toEqual(
    ['pay', 'search', 'mail'].map((site) => ['host', web.url(site)]),
  );
  expect(await call('evaluate', { expression: '1' })).toMatchObject({ error: 'action_not_allowed' });
});
