import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { resolveSettings, type Settings } from '@tabwarden/core';
import {
  claudeDesktopFile,
  commandLine,
  inHome,
  isLasting,
  isTemporary,
  lastingNode,
  PLATFORM,
  refusal,
} from '@tabwarden/core/internal';
import type { Command } from '../command.ts';
import { type Variable, variablesFor, withoutKeys } from './config-variables.ts';

interface Server {
  command: string;
  args: string[];
  variables: Variable[];
  /** Seconds, if the user has chosen them. */
  timeout: number | undefined;
}

interface Setup {
  text: string;
  place: string;
  /** The client cannot pass a variable on by name, so the text has blanks for the secrets. */
  hasBlanks?: boolean;
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const byName = ({ name }: Variable): string => `\${env:${name}}`;

function entryOf({ command, args, variables }: Server, write: (variable: Variable) => string): object {
  const env = Object.fromEntries(variables.map((variable) => [variable.name, write(variable)]));
  return { command, args, ...(variables.length > 0 && { env }) };
}

const CLIENTS: Record<string, (server: Server) => Setup> = {
  // Its servers inherit all its variables.
  'claude-code': ({ command, args }) => {
    const add = 'claude mcp add --transport stdio tabwarden --'.split(' ');
    const { line, only } = commandLine(PLATFORM, [...add, command, ...args]);
    const place = `Run this in your project${only ? `, in ${only}` : ''}. Add --scope user after "add" for all projects.`;
    return { text: line, place };
  },
  'claude-desktop': (server) => ({
    text: json({ mcpServers: { tabwarden: entryOf(server, ({ value }) => value) } }),
    place: `Put this in the file that Settings, Developer, Edit Config shows (usually ${claudeDesktopFile(PLATFORM)}), and restart Claude Desktop.`,
    hasBlanks: true,
  }),
  cursor: (server) => ({
    text: json({ mcpServers: { tabwarden: entryOf(server, byName) } }),
    place: `Put this in your project's .cursor/mcp.json, or in ${inHome(PLATFORM, '.cursor/mcp.json')}.`,
  }),
  vscode: (server) => ({
    text: json({ servers: { tabwarden: { type: 'stdio', ...entryOf(server, byName) } } }),
    place: "Put this in your workspace's .vscode/mcp.json.",
  }),
  codex: ({ command, args, variables, timeout }) => {
    const env_vars = variables.length > 0 ? variables.map(({ name }) => name) : undefined;
    // A string, a number or a list of strings in JSON is one in TOML too.
    const lines = Object.entries({ command, args, env_vars, tool_timeout_sec: timeout })
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
    return {
      text: ['[mcp_servers.tabwarden]', ...lines].join('\n'),
      place: `Add this to ${inHome(PLATFORM, '.codex/config.toml')}.`,
    };
  },
};

/** It stands beside this program, in the repository or among installed packages. */
function serverScript(): string {
  // The path that the program was started by may lead through a link that lasts, as pnpm's does.
  const places = [fileURLToPath(import.meta.url), process.argv[1] ?? ''].flatMap((program) =>
    ['mcp-server', 'tabwarden-mcp'].map((name) => resolve(program, '../../..', name, 'dist/main.js')),
  );
  const found = places.filter((place) => existsSync(place) && !isTemporary(place));
  const script = found.find(isLasting) ?? found[0];
  if (script) return script;
  throw refusal(
    places.some(isTemporary)
      ? 'This program runs from a cache, such as that of npx, which may be emptied at any time. Install tabwarden and tabwarden-mcp with npm install, and run config from there.'
      : 'The package tabwarden-mcp is missing. Install it where tabwarden is installed.',
  );
}

/** It is tried as a desktop's client would start it: from another folder, and without what a shell sets up. */
function startsThisNode(path: string): boolean {
  const { HOME, USERPROFILE, LOCALAPPDATA, SYSTEMROOT } = process.env;
  const env = { HOME, USERPROFILE, LOCALAPPDATA, SYSTEMROOT, PATH: '/usr/bin:/bin' };
  const { stdout } = spawnSync(path, ['-p', 'process.execPath'], { cwd: homedir(), env, timeout: 5000 });
  return String(stdout).trim() === process.execPath;
}

function adviceOn(variables: Variable[], hasBlanks = false): string | false {
  const owed = variables.filter(
    ({ name, value, isOwed }) => isOwed && !(hasBlanks && value === process.env[name]),
  );
  const names = owed.map(({ name }) => name).join(', ');
  if (!names) return false;
  return hasBlanks
    ? `This client cannot pass a variable on by name, so fill these in there: ${names}.`
    : `Start the client with these variables set, and it passes them on: ${names}.`;
}

const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

export const config: Command = {
  summary: `Print how to give the MCP server, with these settings, to a client: ${Object.keys(CLIENTS).join(', ')}`,
  positionals: ['client...'],
  flags: {
    'client-timeout': { placeholder: 'seconds', summary: 'How long the client waits for a call, if not 60' },
  },
  async run({ positionals: [asked = ''], settingFlags, options: given, flags }) {
    const [client, setUp] = Object.entries(CLIENTS).find(([name]) => letters(name) === letters(asked)) ?? [];
    if (!setUp) throw refusal(`Unknown client "${asked}". Choose from ${Object.keys(CLIENTS).join(', ')}.`);
    const seconds = flags['client-timeout'];
    const options = { ...given, ...(seconds && { clientTimeout: Number(seconds) }) } as Partial<Settings>;
    // The passwords and the proxy need not be set in this shell, but the other settings must fit together.
    const proxy = options.proxy && 'http://proxy';
    const { allowHosts, hasAllowlist, dev } = resolveSettings({
      ...options,
      proxy,
      secrets: {},
      httpAuth: [],
    });
    const safe = withoutKeys(settingFlags, process.env);
    const earlier = safe.flags.indexOf('--client-timeout');
    if (seconds)
      safe.flags.splice(Math.max(earlier, 0), earlier < 0 ? 0 : 2, '--client-timeout', String(seconds));
    // A client that a desktop started may not have node on its PATH.
    const command = lastingNode(PLATFORM, process.execPath, process.env.PATH ?? '', startsThisNode);
    const script = serverScript();
    const args = [script, ...safe.flags];
    const variables = [...safe.variables, ...variablesFor(options, process.env, PLATFORM)];
    const { text, place, hasBlanks } = setUp({ command, args, variables, timeout: options.clientTimeout });
    const note = [
      place,
      allowHosts.includes('*') &&
        `It allows every public https host${hasAllowlist ? '' : ', until the agent is signed in at one'}. Narrow that with --allow-host.`,
      dev &&
        'It also allows every port of localhost, but not to pages from elsewhere, and offers inspect and mock.',
      adviceOn(variables, hasBlanks),
      ![command, script].every(isLasting) &&
        'A path in it belongs to one installed version. Run this again after you upgrade Node or Tabwarden.',
    ]
      .filter(Boolean)
      .join('\n');
    if (!flags.json) console.error(note);
    return { ok: true, client, command, args, variables: variables.map(({ name }) => name), text, note };
  },
  show: ({ text = '' }) => String(text),
};
