import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import {
  type CallToolRequestOptions,
  type CallToolResult,
  Client,
  type ElicitResult,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** The built binary: run `pnpm build` first. */
export const SERVER: string = fileURLToPath(new URL('../apps/mcp-server/dist/main.js', import.meta.url));

export type Revision = '2025' | '2026';

/** A result's JSON line, with its fenced text as `content`, the whole text block as `raw`, and its pictures. */
export interface Reply {
  ok: boolean;
  content: string;
  raw: string;
  isError: boolean;
  images: { data: string; mimeType: string }[];
  // biome-ignore lint/suspicious/noExplicitAny: each action has its own fields
  [field: string]: any;
}

export interface Mcp {
  client: Client;
  browser(input: Record<string, unknown>, options?: CallToolRequestOptions): Promise<Reply>;
  call(tool: string, input: Record<string, unknown>, options?: CallToolRequestOptions): Promise<Reply>;
  close(): Promise<void>;
}

/** A line of the server's stderr. One that is not JSON has the event `text`. */
export type LogLine = { event: string } & Record<string, unknown>;

export function parseReply({ content: [first, ...rest], isError = false }: CallToolResult): Reply {
  if (first?.type !== 'text') throw new Error('A result must start with a text block.');
  const [line = '', ...text] = first.text.split('\n');
  const images = rest.filter((block) => block.type === 'image');
  return { ...JSON.parse(line), content: text.join('\n'), raw: first.text, isError, images };
}

/** The ref of the first control, or else inline link, whose name starts with `name`. */
export function refOf({ content }: Pick<Reply, 'content'>, name: string): string {
  const literal = name.replace(/[^\w ]/g, '\\$&');
  const match =
    new RegExp(`\\[(e\\d+)\\] [\\w-]+: ${literal}`).exec(content) ??
    new RegExp(`\\[${literal}[^\\]]*\\]\\((e\\d+)\\)`).exec(content);
  if (!match?.[1]) throw new Error(`No control named "${name}" in:\n${content}`);
  return match[1];
}

/** Answers an elicitation, as the person at a client would. */
export type OnElicit = (params: { message: string }) => Promise<ElicitResult> | ElicitResult;

async function connect(transport: Transport, revision: Revision, onElicit?: OnElicit): Promise<Mcp> {
  const mode = revision === '2026' ? { pin: '2026-07-28' } : 'legacy';
  const client = new Client(
    { name: 'test', version: '0' },
    { versionNegotiation: { mode }, capabilities: onElicit && { elicitation: {} } },
  );
  if (onElicit) client.setRequestHandler('elicitation/create', ({ params }) => onElicit(params));
  await client.connect(transport);
  const call: Mcp['call'] = async (name, input, options) =>
    parseReply(await client.callTool({ name, arguments: input }, options));
  return {
    client,
    call,
    browser: (input, options) => call('browser', input, options),
    close: () => client.close(),
  };
}

function readLog(stderr: Readable, onLine?: (line: LogLine) => void): LogLine[] {
  const log: LogLine[] = [];
  createInterface(stderr).on('line', (text) => {
    const line = text.startsWith('{') ? JSON.parse(text) : { event: 'text', text };
    log.push(line);
    onLine?.(line);
  });
  return log;
}

/**
 * Starts the server on stdio and connects the official client. It is `--isolated`, so that no test touches a
 * person's logins, unless `args` say where logins live or `isolated` is false.
 */
export async function startMcp(
  args: string[] = [],
  options: {
    env?: Record<string, string>;
    cwd?: string;
    revision?: Revision;
    isolated?: boolean;
    onElicit?: OnElicit;
  } = {},
): Promise<Mcp & { pid: number; log: LogLine[] }> {
  const isolated = options.isolated ?? !args.some((arg) => /^--(profile|storage-state|isolated)/.test(arg));
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [SERVER, ...args, ...(isolated ? ['--isolated'] : [])],
    env: { ...(process.env as Record<string, string>), ...options.env },
    cwd: options.cwd,
    stderr: 'pipe',
  });
  const log = readLog(transport.stderr as Readable);
  const mcp = await connect(transport, options.revision ?? '2025', options.onElicit).catch((cause) => {
    throw new Error(`tabwarden-mcp did not start: ${JSON.stringify(log)}`, { cause });
  });
  return { ...mcp, pid: transport.pid as number, log };
}

export interface HttpMcp {
  url: string;
  process: ChildProcess;
  log: LogLine[];
  /** Sends SIGTERM, and gives the exit status. */
  close(): Promise<number | null>;
}

/** Starts the server on HTTP, on a free port unless `args` name one. */
export async function startHttpMcp(args: string[] = [], env: Record<string, string> = {}): Promise<HttpMcp> {
  const child = spawn(process.execPath, [SERVER, ...args], {
    env: { ...process.env, TABWARDEN_PORT: '0', ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'close');
  let log: LogLine[] = [];
  const url = await new Promise<string>((resolve, reject) => {
    log = readLog(child.stderr, (line) => line.event === 'listening' && resolve(line.url as string));
    exited.then(([status]) =>
      reject(new Error(`tabwarden-mcp ended with ${status}: ${JSON.stringify(log)}`)),
    );
  });
  async function close(): Promise<number | null> {
    if (!child.killed) child.kill();
    return (await exited)[0];
  }
  return { url, process: child, log, close };
}

/** Connects the official client over HTTP. Its `close` also ends a 2025 session. */
export async function connectMcp(
  url: string,
  revision: Revision,
  token?: string,
  onElicit?: OnElicit,
): Promise<Mcp> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
  const mcp = await connect(transport, revision, onElicit);
  return { ...mcp, close: () => transport.terminateSession().finally(mcp.close) };
}
