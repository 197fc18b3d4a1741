import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { createSecureServer, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import { createServer } from 'node:https';
import type { AddressInfo, Server, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { WebSocketServer } from 'ws';
import { findBrowser } from '../packages/core/src/browser/process/discovery.ts';
import type { KeyPair } from './authority.ts';

const pems = await generate([{ name: 'commonName', value: 'tabwarden.example' }], {
  keyType: 'ec',
  algorithm: 'sha256',
});
const publicKey = new X509Certificate(pems.cert).publicKey.export({ type: 'spki', format: 'der' });

/** Makes Chromium accept this run's certificate, and no other that it would not accept anyway. */
export const TRUST_FLAG = `--ignore-certificate-errors-spki-list=${createHash('sha256').update(publicKey).digest('base64')}`;

/** A program for `executablePath` that starts the usual browser with TRUST_FLAG and `flags`. */
export async function trustingBrowser(...flags: string[]): Promise<{ path: string; remove(): void }> {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  const path = join(folder, 'browser');
  const words = [await findBrowser(), TRUST_FLAG, ...flags].map((word) => `'${word}'`);
  writeFileSync(path, `#!/bin/sh\nexec ${words.join(' ')} "$@"\n`, { mode: 0o755 });
  return { path, remove: () => rmSync(folder, { recursive: true }) };
}

/** A string is served as a script if the path ends in `.js`, else as HTML. */
type Route = string | ((request: Http2ServerRequest, response: Http2ServerResponse) => unknown);

export interface SecureSite {
  origin: string;
  port: number;
  server: Server;
  /** By path, without the query. Any other path is an empty page. */
  routes: Record<string, Route>;
  /** A WebSocket's first message is listed with the method `MESSAGE`. */
  requests: { method: string; url: string; body: string }[];
  close(): void;
}

/** A loopback https server that speaks HTTP/1.1 and HTTP/2, with WebSockets over both. */
export async function startSecureSite(
  host: string,
  routes: Record<string, Route> = {},
  pair: KeyPair = { key: pems.private, cert: pems.cert },
  speaksHttp2 = true,
): Promise<SecureSite> {
  const requests: SecureSite['requests'] = [];
  const sockets = new Set<Socket>();
  const webSockets = new WebSocketServer({ noServer: true });
  const options = { ...pair, allowHTTP1: true, settings: { enableConnectProtocol: true } };
  const server = speaksHttp2 ? createSecureServer(options) : createServer(pair);
  server.on('connection', (socket) => sockets.add(socket));
  server.on('request', async (request, response) => {
    const { method, url } = request;
    requests.push({ method, url, body: Buffer.concat(await request.toArray().catch(() => [])).toString() });
    const path = url.split('?')[0] as string;
    const route = routes[path] ?? '';
    response.setHeader('content-type', path.endsWith('.js') ? 'text/javascript' : 'text/html');
    const text = typeof route === 'function' ? route(request, response) : route;
    if (typeof text === 'string') response.end(text);
  });
  server.on('upgrade', (request: IncomingMessage, socket: Socket, head: Buffer) => {
    webSockets.handleUpgrade(request, socket, head, (client) => {
      client.on('error', () => {});
      client.once('message', () =>
        requests.push({ method: 'MESSAGE', url: request.url ?? '', body: 'http/1.1' }),
      );
    });
  });
  server.on('connect', (request: Http2ServerRequest, response: Http2ServerResponse) => {
    response.writeHead(200);
    request.once('data', () => requests.push({ method: 'MESSAGE', url: request.url, body: 'h2' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    origin: `https://${host}:${port}`,
    port,
    server,
    routes,
    requests,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
