// One goal-shaped tool, in the agent's own process.
import { createBrowserTools } from '@tabwarden/sdk-tool';
import type { Agent, CreateAgent } from './coresource.ts';

export async function research(
  createAgent: CreateAgent,
  work: (agent: Agent) => Promise<void>,
): Promise<void> {
  const { tools, close } = createBrowserTools({
    allowHosts: ['docs.example.com', 'status.example.com'],
    allowResourceHosts: ['cdn.example.com'],
    onStep: ({ step, message }) => console.error(`${step}. ${message}`),
  });
  const agent = createAgent({
    type: 'agent',
    systemPrompt: 'Look facts up with browse_for, and give the URL that each came from.',
    tools: tools.filter(({ name }) => name === 'browse_for'),
  });
  try {
    await work(agent);
  } finally {
    await Promise.all([agent.close(), close()]);
  }
}
