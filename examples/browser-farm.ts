// The browser runs elsewhere, as `TABWARDEN_TOKEN=... tabwarden-mcp --port 8931`; see docs/deployment.md.
import { clientFactory, type McpTransport } from '@tabwarden/mcp';

/** As much of a Coresource agent as this example uses. */
interface Agent {
  registerMcpServer(server: {
    name: string;
    namespace: string;
    transport: McpTransport;
    clientFactory(transport: McpTransport): unknown;
  }): void;
}

export function addBrowserFarm(agent: Agent, url: string, token: string): void {
  agent.registerMcpServer({
    name: 'browser',
    namespace: 'browser',
    transport: { kind: 'http', url, headers: { authorization: `Bearer ${token}` } },
    clientFactory,
  });
}
