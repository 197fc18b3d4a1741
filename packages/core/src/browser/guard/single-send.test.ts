import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { auditLines } from '#testing/audit.ts';
import type { Reply } from '#testing/mcp.ts';
import { startSecureSite, trustingBrowser } from '#testing/secure-site.ts';
import { startSite } from '#testing/site.ts';
import { createEngine, resolveSettings } from '../../index.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-once-'));
const auditLog = join(folder, 'audit.jsonl');
const program = await trustingBrowser();
const settings = { allowHosts: ['127.0.0.1'], allowHttp: true, allowPrivate: true, writes: 'ask' } as const;
const engine = createEngine(resolveSettings({ ...settings, auditLog, executablePath: program.path }));
afterAll(async () => {
  await engine.close();
  program.remove();
  rmSync(folder, { recursive: true });
});

// The reads leave several idle connections, each of which the browser would try.
const PAGE = `<form method="post" action="/order"><input name="item" value="rope"><button>form</button></form>
  <button onclick="fetch('/order', { method: 'POST', body: 'rope' }).catch(() => {})">fetch</button>
  <script>for (const n of [1, 2, 3]) fetch('/?' + n)</script>`;

describe.concurrent.each([
  ['HTTP/1.1', () => startSite()],
  ['TLS', () => startSecureSite('127.0.0.1', {}, undefined, false)],
  ['HTTP/2', () => startSecureSite('127.0.0.1')],
])('over %s', (protocol, start) => {
  test('an approved request arrives once, however its connection ends', async ({ onTestFinished }) => {
    const site = await start();
    const session = engine.openSession();
    onTestFinished(async () => void (await Promise.all([session.close(), site.close()])));
    const sockets = [];
    site.server.on('connection', (socket) => sockets.push(socket));
    site.routes['/'] = PAGE;
    const warnings = [];
    let approve: (approved: boolean) => void;
    const onApproval = ({ warning }) =>
      new Promise<boolean>((resolve) => {
        warnings.push(warning);
        approve = resolve;
      });
    const call = (action, input) => session.call({ action, ...input }, { onApproval }) as Promise<Reply>;
    async function order(target, route) {
      site.routes['/order'] = route;
      expect((await call('navigate', { url: site.origin })).ok).toBe(true);
      site.requests.length = 0;
      const { approval } = await call('click', { target });
      approve(true);
      const result = await call('wait_for', { approval });
      const answer = auditLines(auditLog, 'response').find(({ id }) => id === approval);
      return { ...result, answer, orders: site.requests.filter(({ method }) => method === 'POST').length };
    }

    const socketOf = ({ socket }) => sockets.find(({ remotePort }) => remotePort === socket.remotePort);
    for (const [target, end] of [
      ['form', (request) => void socketOf(request).destroy()],
      ['fetch', (request) => void socketOf(request).destroy()],
      ['fetch', (request) => void socketOf(request).resetAndDestroy()],
    ]) {
      expect(await order(target, end)).toMatchObject({
        orders: 1,
        error: 'write_failed',
        message: expect.stringContaining('may have taken effect'),
        answer: { status: null },
      });
    }
    expect(warnings).toEqual([undefined, undefined, expect.stringContaining('may have taken effect')]);
    expect(await order('fetch', (_, reply) => void reply.writeHead(408).end())).toMatchObject({
      orders: 1,
      error: 'write_failed',
    });

    const closing = protocol === 'HTTP/2' ? {} : { connection: 'close' };
    const answered = (_, reply) => void reply.writeHead(303, { ...closing, location: '/?token=1' }).end();
    expect(await order('form', answered)).toMatchObject({ orders: 1, ok: true, answer: { location: '/' } });
  });
});
