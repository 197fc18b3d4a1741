/** As much of `@coresourceai/sdk` as the examples use. That package is not on npm, so this follows its documentation. */
import type { McpTransport } from '@tabwarden/mcp';

export interface AgentTool {
  name: string;
  description: string;
  inputSchema: object;
  annotations?: { title?: string; readOnlyHint?: boolean; destructiveHint?: boolean };
  handler(
    input: Record<string, unknown>,
    context: { signal: AbortSignal; deadlineAt: number },
  ): Promise<unknown>;
}

export interface Agent {
  registerMcpServer(server: {
    name: string;
    namespace: string;
    transport: McpTransport;
    clientFactory(transport: McpTransport): unknown;
  }): void;
  close(): Promise<void>;
}

export type CreateAgent = (options: {
  type: 'agent';
  systemPrompt?: string;
  imageModel?: string;
  tools?: AgentTool[];
}) => Agent;
