import { connect, type Socket } from 'node:net';

/** Starts a TCP connection, as `net.connect` does. Given only addresses that the policy has checked. */
export type Dial = (address: string, port: number) => Socket;

export const dialTcp: Dial = (host, port) => connect({ host, port });

/** How long one address has to itself before the next is tried beside it (RFC 8305). */
const HEAD_START_MS = 250;
/** Shorter than the default wait for a page, so that the cause can be told. */
const CONNECT_TIMEOUT_MS = 25_000;

/** The first of these addresses to answer. The signal ends the attempts, and later the connection. */
export function connectToAny(
  addresses: readonly string[],
  port: number,
  dial: Dial,
  signal?: AbortSignal,
): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const waiting = [...addresses];
    const attempts = new Set<Socket>();
    const abort = (): void => finish(new Error('the connection was given up'));
    const deadline = setTimeout(() => finish(new Error('the connection timed out')), CONNECT_TIMEOUT_MS);
    let headStart: NodeJS.Timeout | undefined;

    function finish(outcome: Socket | Error): void {
      clearTimeout(deadline);
      clearTimeout(headStart);
      signal?.removeEventListener('abort', abort);
      waiting.length = 0;
      for (const socket of attempts) if (socket !== outcome) socket.destroy();
      attempts.clear();
      if (outcome instanceof Error) reject(outcome);
      else resolve(destroyOnAbort(outcome.setNoDelay(true), signal));
    }

    function failed(error: Error): void {
      if (waiting.length > 0) tryNext();
      else if (attempts.size === 0) finish(error);
    }

    function tryNext(): void {
      clearTimeout(headStart);
      const address = waiting.shift();
      if (address === undefined) return;
      headStart = setTimeout(tryNext, HEAD_START_MS);
      try {
        const socket = dial(address, port);
        attempts.add(socket);
        socket.once('connect', () => finish(socket));
        // This listener stays for the socket's life, so that no later error goes unhandled.
        socket.on('error', (error) => attempts.delete(socket) && failed(error));
      } catch (error) {
        failed(error as Error);
      }
    }

    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    else tryNext();
  });
}

export function destroyOnAbort(socket: Socket, signal: AbortSignal | undefined): Socket {
  const destroy = (): void => void socket.destroy();
  signal?.addEventListener('abort', destroy);
  return socket.once('close', () => signal?.removeEventListener('abort', destroy));
}
