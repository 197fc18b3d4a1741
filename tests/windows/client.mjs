// An MCP client for Windows, which starts the server over real Windows pipes. It prints the result of each call.
import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const { server, calls } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const client = new Client({ name: 'windows', version: '0' });
await client.connect(new StdioClientTransport(server));
const results = [];
for (const { tool = 'browser', ...input } of calls)
  results.push(await client.callTool({ name: tool, arguments: input }));
await client.close();
console.log(JSON.stringify(results));
