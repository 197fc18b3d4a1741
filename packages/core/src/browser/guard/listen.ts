import { once } from 'node:events';
import { type AddressInfo, isIPv6, type Server, type Socket } from 'node:net';

export interface Listening {
  url: string;
  port: number;
  /** Also destroys every connection. */
  close(): Promise<void>;
}

/** Listens on a free port. */
export async function listen(server: Server, address = '127.0.0.1'): Promise<Listening> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  });
  await once(server.listen(0, address), 'listening');
  // Failing to accept one connection must not end the process.
  server.on('error', () => {});
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${port}`,
    port,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
