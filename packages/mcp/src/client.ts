import type { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import manifest from '../package.json' with { type: 'json' };

/** The `transport` of a Coresource `SdkMcpServer`. */
export interface McpTransport {
  kind: string;
  url?: string;
  headers?: Record<string, string>;
}

/** The tool methods of the official MCP client. It connects on first use. */
export type McpClient = Pick<Client, 'listTools' | 'callTool' | 'close'>;

interface Connection {
  client: Client;
  transport: StreamableHTTPClientTransport;
}

async function connect(url: URL, headers?: Record<string, string>): Promise<Connection> {
  // Loaded here so that a server starts without it.
  const sdk = await import('@modelcontextprotocol/client');
  const transport = new sdk.StreamableHTTPClientTransport(url, { requestInit: { headers } });
  // Under a 2025 revision the connection has a browser session of its own, so the agent needs no handle.
  const client = new sdk.Client(
    { name: 'tabwarden', version: manifest.version },
    { versionNegotiation: { mode: 'legacy' } },
  );
  await client.connect(transport);
  return { client, transport };
}

/**
 * Makes the client for a `tabwarden-mcp --port` server that Coresource's `registerMcpServer` asks for.
 *
 * @example
 * agent.registerMcpServer({
 *   name: 'browser',
 *   namespace: 'browser',
 *   transport: { kind: 'http', url: 'https://browsers.example.com/mcp', headers: { authorization } },
 *   clientFactory,
 * });
 */
export function clientFactory({ kind, url, headers }: McpTransport): McpClient {
  const address = kind === 'http' ? URL.parse(url ?? '') : null;
  if (!address)
    throw new TypeError("clientFactory needs a transport such as { kind: 'http', url: 'https://host/mcp' }.");
  let current: Promise<Connection> | undefined;

  async function use<T>(request: (client: Client) => Promise<T>, mayRetry = true): Promise<T> {
    current ??= connect(address as URL, headers);
    const used = current;
    const drop = (): void => {
      if (current === used) current = undefined;
    };
    const { client } = await used.catch((error) => {
      drop();
      throw error;
    });
    try {
      return await request(client);
    } catch (error) {
      // 404 means that the server has restarted and ran nothing, so the request is safe to repeat.
      if (!mayRetry || (error as { status?: number }).status !== 404) throw error;
      drop();
      return use(request, false);
    }
  }

  return {
    listTools: (...parameters) => use((client) => client.listTools(...parameters)),
    callTool: (...parameters) => use((client) => client.callTool(...parameters)),
    async close() {
      const connection = await current?.catch(() => undefined);
      current = undefined;
      // A server that cannot be told lets the session expire.
      await connection?.transport.terminateSession().catch(() => {});
      await connection?.client.close();
    },
  };
}
