import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Desk, startDesk } from '#testing/desk.ts';
import { connectMcp, type HttpMcp, startHttpMcp } from '#testing/mcp.ts';
import { PROGRAM_PATH } from '#testing/system-packages.ts';

const CONFIG = fileURLToPath(new URL('../deploy/haproxy.cfg', import.meta.url));

describe('two replicas behind HAProxy', { tags: ['haproxy'] }, () => {
  let desk: Desk;
  let replicas: HttpMcp[];
  let haproxy: ChildProcess;
  let url: string;

  beforeAll(async () => {
    desk = await startDesk();
    replicas = await Promise.all(
      [0, 1].map((n) => startHttpMcp(['--allow-host', desk.origin, '--replica', `tabwarden-${n}`])),
    );
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const LISTEN = `127.0.0.1:${probe.address().port}`;
    await once(probe.close(), 'close');
    const [REPLICA_0, REPLICA_1] = replicas.map((replica) => new URL(replica.url).host);
    haproxy = spawn('haproxy', ['-db', '-f', CONFIG], {
      env: { PATH: PROGRAM_PATH, LISTEN, REPLICA_0, REPLICA_1 },
      stdio: 'ignore',
    });
    await once(haproxy, 'spawn');
    url = `http://${LISTEN}/mcp`;
    await vi.waitFor(() => fetch(`http://${LISTEN}/healthz`), 20_000);
  });
  afterAll(async () => {
    haproxy?.kill();
    await Promise.all([desk, ...replicas].map((server) => server.close()));
  });

  async function connect(revision) {
    const mcp = await connectMcp(url, revision);
    onTestFinished(() => mcp.client.close());
    return mcp;
  }
  const visit = (path, session?) => ({ action: 'navigate', url: desk.origin + path, session });
  const replicaOf = (id) => id.split('.')[0];

  /** One handle on each replica, in their order. */
  async function handleOnEach() {
    const mcp = await connect('2026');
    const opened = [await mcp.browser(visit('/enter?ann')), await mcp.browser(visit('/enter?ann'))];
    const handles = opened.map((reply) => reply.session).sort();
    expect(handles.map(replicaOf)).toEqual(['tabwarden-0', 'tabwarden-1']);
    return handles;
  }

  test('2025 clients are spread, and each stays with its replica', async () => {
    const clients = [await connect('2025'), await connect('2025')];
    expect(new Set(clients.map((mcp) => replicaOf(mcp.client.transport.sessionId))).size).toBe(2);
    for (const [n, mcp] of clients.entries()) await mcp.browser(visit(`/enter?guest${n}`));
    for (const n of [0, 0, 1, 1, 0]) {
      expect((await clients[n].browser({ action: 'snapshot' })).content).toContain(`Hello guest${n}`);
    }
  });

  test.each(['2025', '2026'])(
    'a %s client reaches and cancels on the replica of a handle',
    async (revision) => {
      const handles = await handleOnEach();
      const mcp = await connect(revision);
      for (const session of handles) {
        expect((await mcp.browser(visit('/', session))).content).toContain('Hello ann');
        // The handle stands last in a body of 900 kB. The replica that has it refuses the text, not the handle.
        expect(await mcp.browser({ action: 'find', text: 'x'.repeat(900_000), session })).toHaveProperty(
          'session',
          session,
        );

        const cancel = new AbortController();
        const held = desk.held();
        const call = mcp.browser(visit('/held', session), { signal: cancel.signal });
        const closed = once(await held, 'close');
        cancel.abort();
        await expect(call).rejects.toThrow();
        await closed;
        const aborted = () =>
          replicas[handles.indexOf(session)].log.findLast((line) => line.event === 'call').error;
        await expect.poll(aborted, { timeout: 20_000 }).toBe('aborted');
      }
    },
  );

  test('when a replica stops, its handles are unknown and the other serves on', async () => {
    const [lost, kept] = await handleOnEach();
    await replicas[0].close();
    const mcp = await connect('2026');
    const errorOfLost = async () => (await mcp.browser(visit('/', lost))).error;
    await expect.poll(errorOfLost, { timeout: 30_000 }).toBe('unknown_session');
    expect((await mcp.browser(visit('/', kept))).content).toContain('Hello ann');
    expect(replicaOf((await mcp.browser(visit('/'))).session)).toBe('tabwarden-1');
  });
});
