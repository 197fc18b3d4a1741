/** Bound callers and grants, through the built binaries and a real MCP client. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectMcp, type OnElicit, startHttpMcp, startMcp } from '#testing/mcp.ts';
import { testFolder } from '#testing/portal.ts';
import { useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';
import { loginAt, startWeb, stateWith } from '#testing/web.ts';

const OPEN_WEB = ['--allow-http', '--allow-private'];
const shell = useShell();

test.each([
  ['stdio', '2025'],
  ['HTTP', '2026'],
] as const)(
  'with no settings, a local application is one question over %s, to a client of %s',
  async (transport, revision) => {
    const app = await startSite({ '*': '<p>My app</p>' }, 'localhost');
    const url = `${app.origin}/?q=${'x'.repeat(500)}`;
    const questions: string[] = [];
    const onElicit: OnElicit = ({ message }) => {
      questions.push(message);
      return { action: 'accept', content: { approve: true } };
    };
    const http = transport === 'HTTP' ? await startHttpMcp() : undefined;
    const mcp = await (http
      ? connectMcp(http.url, revision, undefined, onElicit)
      : startMcp([], { revision, onElicit }));
    onTestFinished(() => mcp.close().then(() => Promise.all([http?.close(), app.close()]).then(() => {})));

    const { error, approval, session } = await mcp.browser({ action: 'navigate', url });
    expect(error).toBe('approval_pending');
    expect((await mcp.browser({ action: 'wait_for', approval, session })).content).toContain('My app');
    expect(await mcp.browser({ action: 'navigate', url: app.origin, session: 'new' })).toMatchObject({
      ok: true,
    });
    expect(questions).toEqual([expect.stringContaining(`GET "${url}"`)]);

    const docs = await startSite({ '*': '<p>The port is 5173.</p>' }, 'localhost');
    onTestFinished(docs.close);
    expect((await mcp.call('browse_for', { url: docs.origin, goal: 'Which port?' })).raw).toContain('5173.');
    expect(questions).toHaveLength(2);
  },
);

test('each HTTP client is bound by itself, in its sessions and goals, and again when it comes back with a handle', async () => {
  const web = await startWeb();
  const http = await startHttpMcp([...OPEN_WEB, '--storage-state', stateWith(loginAt('bank'))]);
  onTestFinished(() => http.close().then(() => {}));
  const [ann, bob, back] = await Promise.all([1, 2, 3].map(() => connectMcp(http.url, '2025')));
  const evil = { action: 'navigate', url: web.url('evil') };
  const goal = (url: string) => ({ url, goal: 'Who is seen?' });

  expect((await ann.call('browse_for', goal(web.url('bank')))).ok).toBe(true);
  expect(web.seenBy('bank')[0]).toContain('sid=bank-login');
  const { session } = await ann.browser({ action: 'navigate', url: web.url('bank'), session: 'new' });
  await back.browser({ action: 'snapshot', session });
  const refused = [
    await ann.browser(evil),
    await ann.browser({ ...evil, session: 'new' }),
    await ann.call('browse_for', goal(evil.url)),
    await ann.call('browse_for', goal(web.url('bank', `/out?to=${evil.url}`))),
    await back.browser(evil),
  ];
  expect(refused.map(({ error }) => error)).toEqual(Array(5).fill('host_not_allowed'));
  expect(web.seenBy('evil')).toEqual([]);
  expect(await bob.browser(evil)).toMatchObject({ ok: true });
});

test('a shell session stays bound when its process is killed, and `logins` lists and forgets the site', async () => {
  const [web, profile] = [
    await startWeb({ 'shop/': '<input type=password aria-label=Password>' }),
    testFolder(),
  ];
  await shell.run('navigate', web.url('shop'), ...OPEN_WEB, '--profile', profile);
  await shell.run('fill', 'e1', 'open sesame');
  await vi.waitFor(
    async () =>
      expect((await shell.run('logins', '--profile', profile)).stdout).toBe('shop.localhost\tsigned in\n'),
    10_000,
  );
  process.kill((await shell.json('sessions')).sessions[0].pid, 'SIGKILL');
  expect(await shell.json('navigate', web.url('evil'))).toMatchObject({
    error: 'host_not_allowed',
    session_expired: true,
  });
  expect((await shell.run('navigate', web.url('evil'), '--allow-host', '*')).status).toBe(2);

  expect((await shell.run('logins', 'forget', '--profile', profile)).status).toBe(2);
  expect((await shell.run('logins', 'forget', 'shop.localhost', '--profile', profile)).stdout).toContain(
    'No site is signed in',
  );
});
