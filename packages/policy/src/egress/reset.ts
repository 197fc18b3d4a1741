import { Socket } from 'node:net';
import type { Duplex } from 'node:stream';

/**
 * Calls `listener` if the other side breaks the connection, before anyone else hears of its end. A response that
 * states no length ends with its connection, so only this tells a whole one from a part.
 */
export function onReset(socket: Duplex, listener: () => void): () => void {
  // Node reports a reset that comes together with data as an orderly end. The system has then forgotten the peer.
  const onEnd = (): void => {
    if (socket instanceof Socket && !socket.writableEnded && socket.remoteAddress === undefined) listener();
  };
  socket.prependListener('error', listener).prependListener('end', onEnd);
  return () => void socket.off('error', listener).off('end', onEnd);
}
