import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { resolveSettings, type Settings } from '@tabwarden/core';
import { refusal, secretVariables } from '@tabwarden/core/internal';
import type { Command } from '../command.ts';

interface Server {
  command: string;
  args: string[];
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const mcpServers = (server: Server): string => json({ mcpServers: { tabwarden: server } });

function quoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

const CLIENTS: Record<string, { place: string; text(server: Server): string }> = {
  'claude-code': {
    place: 'Run this in your project. Add --scope user after "add" for all projects.',
    text: ({ command, args }) =>
      `claude mcp add --transport stdio tabwarden -- ${[command, ...args].map(quoted).join(' ')}`,
  },
  'claude-desktop': {
    place:
      'Put this in claude_desktop_config.json (Settings, Developer, Edit Config), and restart Claude Desktop.',
    text: mcpServers,
  },
  cursor: {
    place: "Put this in your project's .cursor/mcp.json, or in ~/.cursor/mcp.json.",
    text: mcpServers,
  },
  vscode: {
    place: "Put this in your workspace's .vscode/mcp.json.",
    text: (server) => json({ servers: { tabwarden: { type: 'stdio', ...server } } }),
  },
  codex: {
    place: 'Add this to ~/.codex/config.toml.',
    // A string or a list of strings in JSON is one in TOML too.
    text: ({ command, args }) =>
      `[mcp_servers.tabwarden]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}`,
  },
};

/** It stands beside this program, in the repository or among installed packages. */
function serverScript(): string {
  const places = ['mcp-server', 'tabwarden-mcp'].map((name) =>
    fileURLToPath(new URL(`../../${name}/dist/main.js`, import.meta.url)),
  );
  const script = places.find(existsSync);
  if (script) return script;
  throw refusal('The package tabwarden-mcp is missing. Install it where tabwarden is installed.');
}

const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');

export const config: Command = {
  summary: `Print how to give the MCP server, with these settings, to a client: ${Object.keys(CLIENTS).join(', ')}`,
  positionals: ['client...'],
  async run({ positionals: [asked = ''], settingFlags, options, flags }) {
    const [client, format] = Object.entries(CLIENTS).find(([name]) => letters(name) === letters(asked)) ?? [];
    if (!format) throw refusal(`Unknown client "${asked}". Choose from ${Object.keys(CLIENTS).join(', ')}.`);
    // A client that a desktop started may not have node on its PATH.
    const server = { command: process.execPath, args: [serverScript(), ...settingFlags] };
    const variables = secretVariables(options as Partial<Settings>);
    // The passwords need not be set in this shell, but the other settings must fit together.
    const { allowHosts, hasAllowlist, dev } = resolveSettings({ ...options, secrets: {}, httpAuth: [] });
    const note = [
      format.place,
      allowHosts.includes('*') &&
        `It allows every public https host${hasAllowlist ? '' : ', until the agent is signed in at one'}. Narrow that with --allow-host.`,
      dev &&
        'It also allows every port of localhost, but not to pages from elsewhere, and offers inspect and mock.',
      variables.length > 0 && `The client must give the server these variables: ${variables.join(', ')}.`,
    ]
      .filter(Boolean)
      .join('\n');
    if (!flags.json) console.error(note);
    return { ok: true, client, ...server, text: format.text(server), note };
  },
  show: ({ text = '' }) => String(text),
};
