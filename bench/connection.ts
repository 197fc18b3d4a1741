import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { run } from '../testing/install.ts';
import { scratchFolder } from './scratch.ts';

export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** An MCP server on stdio. */
export interface Connection {
  pid: number;
  /** The text of every reply so far. */
  replies: string[];
  /** Returns the reply's text; throws if the tool reports an error, unless it `mayFail`. */
  call(tool: string, input: Record<string, unknown>, mayFail?: boolean): Promise<string>;
  /** What a model is shown of the tools, as JSON. */
  toolList(): Promise<string>;
  close(): Promise<void>;
}

/** Runs a program with more arguments, and returns what it prints. All its runs share one empty home folder. */
export function commandLine({ command, args, env }: Launch): (...more: string[]) => Promise<string> {
  const home = scratchFolder();
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, ...env } };
  return async (...more) => (await run(command, [...args, ...more], options)).stdout;
}

/** Starts a server in an empty home folder, so that it finds no user settings and leaves nothing behind. */
export async function connect({ command, args, env }: Launch): Promise<Connection> {
  const home = scratchFolder();
  const transport = new StdioClientTransport({
    command,
    args,
    cwd: home,
    env: { HOME: home, TMPDIR: home, ...env },
    stderr: 'pipe',
  });
  let log = '';
  transport.stderr?.on('data', (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  const client = new Client({ name: 'tabwarden-bench', version: '0' });
  await client.connect(transport).catch((cause) => {
    throw new Error(`${command} ${args.join(' ')} did not start:\n${log}`, { cause });
  });

  const replies: string[] = [];
  return {
    pid: transport.pid as number,
    replies,
    async call(name, input, mayFail) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      const text = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
      if (isError && !mayFail)
        throw new Error(`${name} ${JSON.stringify(input)} failed: ${text.slice(0, 500)}`);
      replies.push(text);
      return text;
    },
    async toolList() {
      const { tools } = await client.listTools();
      return JSON.stringify(
        tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
      );
    },
    close: () => client.close(),
  };
}
