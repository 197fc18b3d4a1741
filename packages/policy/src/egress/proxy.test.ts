import { once } from 'node:events';
import { Agent, type IncomingMessage, type RequestOptions, request } from 'node:http';
import { type AddressInfo, connect, createServer, Socket } from 'node:net';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startCompanyProxy } from '#testing/company-proxy.ts';
import { type Route, startSite } from '#testing/site.ts';
import { createPolicy, type PolicyOptions } from '../rules/policy.ts';
import { startProxy } from './proxy.ts';

const PUBLIC = '93.184.215.14';
const OTHER_PUBLIC = '93.184.215.15';
const TLS = '\x16\x03\x01hello';

async function site(routes: Record<string, Route>) {
  const started = await startSite(routes);
  onTestFinished(started.close);
  return { ...started, port: Number(new URL(started.origin).port) };
}

async function tcpServer(serve: (socket: Socket) => void = (socket) => socket.pipe(socket)) {
  const sockets: Socket[] = [];
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}));
    serve(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port: (server.address() as AddressInfo).port, sockets };
}

function refusing() {
  return new Socket().destroy(Object.assign(new Error('refused'), { code: 'ECONNREFUSED' }));
}

/** A proxy whose every connection, to whatever address, ends at the loopback port `to`. */
async function guard(options: PolicyOptions, to: number | ((address: string) => Socket), upstream?: string) {
  const dialled: string[] = [];
  const reports: { url: string; reason: string; code?: string }[] = [];
  const proxy = await startProxy({
    policy: createPolicy({ resolve: async () => [PUBLIC], ...options }),
    upstream,
    dial(address, port) {
      dialled.push(`${address}:${port}`);
      return typeof to === 'number' ? connect(to, '127.0.0.1') : to(address);
    },
    onRefusal: (refusal) => reports.push(refusal),
    onFailure: (failure) => reports.push(failure),
  });
  onTestFinished(proxy.close);
  const ask = (path: string, more: RequestOptions) =>
    request({ host: '127.0.0.1', port: proxy.port, path, agent: false, ...more });

  async function open(url: string, more: RequestOptions = {}, body?: string) {
    return (await once(ask(url, more).end(body), 'response'))[0] as IncomingMessage;
  }
  async function get(url: string, more?: RequestOptions, body?: string) {
    const response = await open(url, more, body);
    return { status: response.statusCode, text: (await response.toArray()).join('') };
  }
  async function tunnel(authority: string) {
    const [answer, socket] = await once(ask(authority, { method: 'CONNECT' }).end(), 'connect');
    return { status: answer.statusCode, socket: (socket as Socket).on('error', () => {}) };
  }
  /** What comes back through a tunnel. */
  async function exchange(authority: string, text: string) {
    const { socket } = await tunnel(authority);
    return (
      await socket
        .end(text)
        .toArray()
        .catch(() => [])
    ).join('');
  }
  return { proxy, dialled, reports, open, get, tunnel, exchange };
}

describe('plain http', () => {
  it('passes method, body, status and repeated headers, but no header meant for the proxy', async () => {
    const { port } = await site({
      '/a': ({ method, url, headers }, response, body) =>
        response
          .writeHead(201, ['Set-Cookie', 'a=1', 'Set-Cookie', 'b=2'])
          .end(`${method} ${url} ${headers.host} ${headers['proxy-authorization']} ${body}`),
    });
    const { open, dialled } = await guard({ allowHttp: true }, port);
    const headers = { host: 'elsewhere.example', 'proxy-authorization': 'x', 'transfer-encoding': 'chunked' };
    const response = await open("http://example.com/a?b='", { method: 'DELETE', headers }, 'hi');
    expect([response.statusCode, response.headers['set-cookie']]).toEqual([201, ['a=1', 'b=2']]);
    expect((await response.toArray()).join('')).toBe("DELETE /a?b=' example.com undefined hi");
    expect(dialled).toEqual([`${PUBLIC}:80`]);
  });

  it('keeps its connection, and still judges every request on it', async () => {
    const { port } = await site({ '/': 'ok' });
    const { get, dialled, reports } = await guard({ allowHosts: ['http://example.com'] }, port);
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    const statuses = [];
    for (const host of ['example.com', 'other.com', 'example.com']) {
      statuses.push((await get(`http://${host}/`, { agent })).status);
    }
    expect([statuses, dialled.length]).toEqual([[200, 403, 200], 1]);
    expect(reports).toMatchObject([{ code: 'host_not_allowed', url: 'http://other.com/' }]);
  });

  it('streams, and hangs up on the server when the client leaves', async () => {
    const left = vi.fn();
    const { port } = await site({ '/': (_request, response) => response.on('close', left).write('first') });
    const response = await (await guard({ allowHttp: true }, port)).open('http://example.com/');
    expect(String((await once(response, 'data'))[0])).toBe('first');
    response.destroy();
    await expect.poll(() => left.mock.calls.length, { timeout: 10_000 }).toBe(1);
  });

  it.each([
    ['hangs up', '', /without an answer/],
    ['does not speak http', 'SSH-2.0\r\n', /Parse Error/],
    ['sends an impossible status', 'HTTP/1.1 000 No\r\n\r\n', /status code/],
  ])('reports a server that %s, and invents no page', async (_name, answer, reason) => {
    const { port } = await tcpServer((socket) => socket.once('data', () => socket.end(answer)));
    const { get, reports } = await guard({ allowHttp: true }, port);
    await expect(get('http://example.com/a')).rejects.toThrow('socket hang up');
    expect(reports).toEqual([{ url: 'http://example.com/a', reason: expect.stringMatching(reason) }]);
  });

  it('does not pass a broken-off body as whole', async () => {
    const chunk = 'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n';
    const { port } = await tcpServer((socket) => socket.once('data', () => socket.end(chunk)));
    await expect((await guard({ allowHttp: true }, port)).get('http://example.com/')).rejects.toThrow();
  });

  it.each(['/', 'https://example.com/'])('does not forward %s', async (url) => {
    const { get, dialled } = await guard({ allowHttp: true }, refusing);
    expect([(await get(url)).status, dialled]).toEqual([400, []]);
  });
});

describe('a tunnel', () => {
  it('passes a reset on as a reset', async () => {
    const { port, sockets } = await tcpServer();
    const { socket } = await (await guard({}, port)).tunnel('example.com:443');
    socket.write(TLS);
    await once(socket, 'data');
    sockets[0]?.resetAndDestroy();
    expect((await once(socket, 'error'))[0].code).toBe('ECONNRESET');
  });

  it.each([
    ['TLS to an https host', ['example.com'], 'example.com:443', TLS],
    ['ws:// to a granted http origin', ['http://localhost:3000'], 'localhost:3000', 'GET / HTTP/1.1'],
    ['megabytes', ['example.com'], 'example.com:443', TLS + 'a'.repeat(5_000_000)],
  ])('carries %s', async (_name, allowHosts, authority, text) => {
    const { exchange, reports } = await guard({ allowHosts }, (await tcpServer()).port);
    expect([(await exchange(authority, text)) === text, reports]).toEqual([true, []]);
  });

  it.each([
    [['example.com'], 'example.com:443', 'GET /', 'insecure_scheme', 'http://example.com:443/'],
    [['example.com'], 'example.com:80', 'GET /', 'insecure_scheme', 'http://example.com/'],
    [['http://localhost:3000'], 'localhost:3000', TLS, 'host_not_allowed', 'https://localhost:3000/'],
    [['*', 'http://nas:81'], 'nas:81', TLS, 'private_address', 'https://nas:81/'],
  ])('under %j passes no byte of the other scheme to %s', async (allowHosts, authority, text, code, url) => {
    const server = await tcpServer();
    const resolve = async (host: string) => [host === 'nas' ? '10.0.0.5' : PUBLIC];
    const { exchange, reports } = await guard({ allowHosts, resolve }, server.port);
    expect(await exchange(authority, text)).toBe('');
    expect(reports).toMatchObject([{ code, url }]);
    await expect.poll(() => server.sockets[0]?.closed, { timeout: 10_000 }).toBe(true);
    expect(server.sockets[0].bytesRead).toBe(0);
  });

  it.each([
    ['other.com:443', 403],
    ['example.com:99999', 403],
    ['example.com@other.com:443', 400],
    ['example.com', 400],
  ])('to %s gets %i, with no look-up and no connection', async (authority, status) => {
    const resolve = vi.fn();
    const { tunnel, dialled } = await guard({ allowHosts: ['example.com'], resolve }, refusing);
    expect([(await tunnel(authority)).status, dialled, resolve.mock.calls]).toEqual([status, [], []]);
  });

  it('survives a reset from either end, and ends when the proxy closes', async () => {
    const server = await tcpServer();
    const { tunnel, proxy } = await guard({}, server.port);
    const clients = [];
    for (let n = 0; n < 3; n++) {
      const { socket } = await tunnel('example.com:443');
      socket.write(TLS);
      await once(socket, 'data');
      clients.push(socket);
    }
    const closed = () => [...clients, ...server.sockets].map((socket) => socket.closed);
    clients[0].resetAndDestroy();
    server.sockets[1].resetAndDestroy();
    await expect.poll(closed, { timeout: 10_000 }).toEqual([true, true, false, true, true, false]);
    await proxy.close();
    await expect.poll(closed, { timeout: 10_000 }).not.toContain(false);
  });

  it('that was never used ends with its server', async () => {
    const server = await tcpServer((socket) => socket.end());
    const { socket } = await (await guard({}, server.port)).tunnel('example.com:443');
    expect(await socket.toArray()).toEqual([]);
  });
});

describe('addresses', () => {
  it.each([[['10.0.0.5']], [[PUBLIC, '::ffff:10.0.0.5']]])('%j are never dialled', async (addresses) => {
    const { tunnel, get, dialled, reports } = await guard(
      { allowHttp: true, resolve: async () => addresses },
      refusing,
    );
    expect([(await tunnel('example.com:443')).status, (await get('http://example.com/')).status]).toEqual([
      403, 403,
    ]);
    expect([reports.map(({ code }) => code), dialled]).toEqual([['private_address', 'private_address'], []]);
  });

  it('are dialled as checked, though the name resolves differently the second time', async () => {
    const resolve = vi.fn().mockResolvedValueOnce([PUBLIC]).mockResolvedValue(['10.0.0.5']);
    const { exchange, tunnel, dialled } = await guard({ resolve }, (await tcpServer()).port);
    expect(await exchange('example.com:443', TLS)).toBe(TLS);
    expect([(await tunnel('example.com:443')).status, dialled]).toEqual([403, [`${PUBLIC}:443`]]);
  });

  it.each([
    ['refuses', refusing],
    ['never answers', () => new Socket()],
  ])('are tried in turn when the first %s', async (_name, first) => {
    const { port } = await tcpServer();
    const dial = (address: string) => (address === PUBLIC ? first() : connect(port, '127.0.0.1'));
    const { exchange } = await guard({ resolve: async () => [PUBLIC, OTHER_PUBLIC] }, dial);
    expect(await exchange('example.com:443', TLS)).toBe(TLS);
  });

  it.each([
    [[], 'the name does not resolve (DNS)'],
    [[PUBLIC, OTHER_PUBLIC], 'the connection was refused'],
  ])('%j that cannot be reached are reported', async (addresses, cause) => {
    const { tunnel, reports } = await guard({ resolve: async () => addresses }, refusing);
    expect((await tunnel('example.com:443')).status).toBe(502);
    expect(reports).toEqual([
      { url: 'https://example.com/', reason: `example.com could not be reached: ${cause}.` },
    ]);
  });
});

describe('an upstream proxy', () => {
  const CREDENTIALS = `Basic ${btoa('ann:p@ss')}`;

  async function companyProxy() {
    const asked: string[] = [];
    const { server, port } = await site({
      '*': ({ url, headers }, response) => {
        if (headers['proxy-authorization'] !== CREDENTIALS) response.statusCode = 407;
        return `${url} ${headers.host}`;
      },
    });
    server.on('connect', ({ url, headers }, socket) => {
      asked.push(url as string);
      socket.write(`HTTP/1.1 ${headers['proxy-authorization'] === CREDENTIALS ? 200 : 407} -\r\n\r\n`);
      socket.on('error', () => {}).pipe(socket);
    });
    return { port, asked };
  }

  it.each([
    ['the checked address', false, PUBLIC],
    ['the name once the private rule is lifted', true, 'example.com'],
  ])('is given %s', async (_name, allowPrivate, host) => {
    const { port, asked } = await companyProxy();
    const { exchange, tunnel, dialled } = await guard(
      { allowHosts: ['example.com'], allowHttp: true, allowPrivate },
      port,
      'http://ann:p%40ss@proxy.internal:3128',
    );
    expect(await exchange('example.com:443', TLS)).toBe(TLS);
    expect([(await tunnel('other.com:443')).status, asked]).toEqual([403, [`${host}:443`]]);
    expect(new Set(dialled)).toEqual(new Set(['proxy.internal:3128']));
  });

  it.each([
    ['in a tunnel to the checked address', false, `CONNECT ${PUBLIC}`],
    ['by name once the private rule is lifted', true, 'GET example.com'],
  ])('carries plain http %s, so the site gets its own Host', async (_name, allowPrivate, asked) => {
    const { port } = await site({ '*': ({ url, headers }) => `${url} ${headers.host}` });
    const company = await startCompanyProxy();
    onTestFinished(company.close);
    const { get } = await guard({ allowHttp: true, allowPrivate }, company.port, company.url);
    expect((await get(`http://example.com:${port}/a`)).text).toBe(`/a example.com:${port}`);
    expect(company.asked).toEqual([`${asked}:${port}`]);
  });

  it('that refuses the password is reported without it', async () => {
    const { port } = await companyProxy();
    const { tunnel, get, reports } = await guard({ allowHttp: true }, port, 'ann:wrong@proxy.internal:3128');
    expect((await tunnel('example.com:443')).status).toBe(502);
    await expect(get('http://example.com/')).rejects.toThrow();
    expect(reports.map(({ reason }) => /answered 407/.test(reason))).toEqual([true, true]);
    expect(JSON.stringify(reports)).not.toContain('wrong');
  });

  it('with an https URL hears TLS before any credentials', async () => {
    let heard = '';
    const { port } = await tcpServer((socket) =>
      socket.once('data', (data) => {
        heard = data.toString('latin1');
        socket.destroy();
      }),
    );
    const { tunnel, reports } = await guard({}, port, 'https://ann:p%40ss@proxy.internal');
    expect((await tunnel('example.com:443')).status).toBe(502);
    expect([heard[0], heard.includes('proxy.internal')]).toEqual(['\x16', true]);
    expect(reports[0].reason).toMatch(/the upstream proxy failed/);
  });

  it('must be http or https', async () => {
    await expect(startProxy({ policy: createPolicy(), upstream: 'socks5://proxy.internal' })).rejects.toThrow(
      'http or https',
    );
  });
});
