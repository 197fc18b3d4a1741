import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type Engine, TabwardenError } from '@tabwarden/core';
import { refusal } from '@tabwarden/core/internal';
import { register } from './registry.ts';
import { Timeline } from './timeline.ts';

export interface ConsoleServer {
  /** Without the token, so it may be logged. */
  url: string;
  /** What the operator opens. It holds the token, unless they chose that. */
  link: string;
  /** The engine stays open. */
  close(): Promise<void>;
}

function chosenToken(given: string | undefined): string | undefined {
  const token = (given ?? process.env.TABWARDEN_OPERATOR_TOKEN)?.trim() || undefined;
  if (token && token === process.env.TABWARDEN_TOKEN?.trim())
    throw refusal(
      'TABWARDEN_OPERATOR_TOKEN is the same as TABWARDEN_TOKEN, so an agent could approve its own requests. Choose another.',
    );
  if (token && !/^[ -~]+$/.test(token))
    throw refusal('TABWARDEN_OPERATOR_TOKEN goes in a header, so it must be printable ASCII.');
  return token;
}

/**
 * Serves the operator's page on loopback, at the engine's `consolePort`. The token is `token`, else
 * `TABWARDEN_OPERATOR_TOKEN`, else a random one.
 *
 * @example
 * const engine = createEngine(resolveSettings({ writes: 'ask', consolePort: 0 }));
 * console.log((await serveConsole(engine)).link);
 */
export async function serveConsole(
  { settings, operator }: Engine,
  options: { token?: string } = {},
): Promise<ConsoleServer> {
  if (settings.consolePort === undefined) throw refusal('serveConsole needs the setting consolePort.');
  const chosen = chosenToken(options.token);
  // Letters and digits only, since a terminal leaves a last dash out of a link.
  const token = chosen ?? randomBytes(24).toString('hex');
  const timeline = new Timeline(operator);
  // Loaded here so that a program without a console starts without it.
  const [{ createSite }, { api }] = await Promise.all([import('./site.ts'), import('./api.ts')]);
  const server = createSite(api(operator, timeline, settings), token);
  await once(server.listen(settings.consolePort, '127.0.0.1'), 'listening').catch((error: Error) => {
    throw refusal(`${error.message}. Choose another --console-port, or 0 for a free one.`);
  });

  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}/`;
  const link = chosen ? url : `${url}#token=${token}`;
  const unregister = await register(port, link).catch((error: Error) => {
    // Whoever chose the token needs no note to find it in.
    if (chosen) return undefined;
    server.close();
    throw new TabwardenError(
      'storage_failed',
      `The console's link cannot be saved (${error.message}). Set TABWARDEN_OPERATOR_TOKEN.`,
    );
  });
  const detach = operator.attach(port, (record) => timeline.add(record));
  return {
    url,
    link,
    async close() {
      server.close();
      server.closeAllConnections();
      detach();
      await unregister?.();
    },
  };
}
