import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import type { Settings } from '@tabwarden/core';
import { refusal } from '@tabwarden/core/internal';

/** Why a request gets no further. */
export interface Rejection {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host) || (isIP(host) === 4 && host.startsWith('127.'));
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** The checks on who is calling. Throws when the server would be open to a network without a token. */
export function createGate(
  { host, serverNames }: Pick<Settings, 'host' | 'serverNames'>,
  token?: string,
): (headers: IncomingHttpHeaders) => Rejection | undefined {
  if (!token && (!isLoopback(host) || serverNames.length > 0)) {
    const setting = isLoopback(host) ? '--server-name' : `--host ${host}`;
    throw refusal(`${setting} lets other machines in, so it needs a bearer token. Set TABWARDEN_TOKEN.`);
  }
  const expected = token ? digest(token) : undefined;
  const names = serverNames.map((name) => name.toLowerCase());
  const isOurs = (name: string): boolean => isLoopback(name) || names.includes(name);

  return ({ host: authority, origin, authorization = '' }) => {
    const name = URL.parse(`http://${authority ?? ''}`)?.hostname ?? '';
    // DNS rebinding needs a name, so any address will do as the Host. It will not as the Origin.
    if (!isOurs(name) && name !== host && !isIP(name.replace(/^\[|\]$/g, ''))) {
      return { status: 403, message: `This server does not go by the Host "${name}". See --server-name.` };
    }
    if (origin !== undefined && !isOurs(URL.parse(origin)?.hostname ?? '')) {
      return { status: 403, message: 'Pages of this Origin may not call this server. See --server-name.' };
    }
    if (expected && !timingSafeEqual(digest(/^Bearer +(.+)$/i.exec(authorization)?.[1] ?? ''), expected)) {
      return {
        status: 401,
        message: "Send the server's TABWARDEN_TOKEN in the header Authorization: Bearer <token>.",
        headers: { 'www-authenticate': 'Bearer realm="tabwarden"' },
      };
    }
    return undefined;
  };
}

export function bodyOf({ message }: Rejection): string {
  return JSON.stringify({ jsonrpc: '2.0', error: { code: -32000, message }, id: null });
}
