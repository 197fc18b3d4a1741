// The browser runs elsewhere, as `TABWARDEN_TOKEN=... tabwarden-mcp --port 8931`; see docs/deployment.md.
import { clientFactory } from '@tabwarden/mcp';
import type { Agent } from './coresource.ts';

export function addBrowserFarm(agent: Agent, url: string, token: string): void {
  agent.registerMcpServer({
    name: 'browser',
    namespace: 'browser',
    transport: { kind: 'http', url, headers: { authorization: `Bearer ${token}` } },
    clientFactory,
  });
}
