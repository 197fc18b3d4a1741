import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { removeSocket } from '@tabwarden/core/internal';
import type { Command } from '../command.ts';
import { SESSION_FLAG } from '../shell/actions.ts';
import { exchange } from '../shell/client.ts';
import { readFixed, sessionOf } from '../shell/fixed-settings.ts';
import { exclusively } from '../shell/opening.ts';
import { addressFile, addressOf, sessionsFolder, settingsFile } from '../shell/protocol.ts';

interface Listed {
  name: string;
  state: 'running' | 'stopped' | 'stuck';
  pid?: number | undefined;
  allow_hosts?: readonly string[];
  /** Without one, a sign-in keeps the session to its site. */
  has_allowlist?: boolean;
}

const PATIENCE_MS = 8000;

function hostsOf(name: string): Pick<Listed, 'allow_hosts' | 'has_allowlist'> {
  try {
    const listed = readFixed(name)?.options.allowHosts;
    return { allow_hosts: listed ?? ['*'], has_allowlist: listed !== undefined };
  } catch {
    // A session whose settings cannot be read is listed all the same, so that it can be closed.
    return {};
  }
}

async function describe(name: string): Promise<Listed> {
  const ending = await exchange(name, 'ping', PATIENCE_MS);
  const state = ending === 'absent' ? 'stopped' : ending === 'stuck' ? 'stuck' : 'running';
  return {
    name,
    state,
    pid: state === 'stopped' ? undefined : addressOf(name)?.pid,
    ...hostsOf(name),
  };
}

export const sessions: Command = {
  summary: 'List the open sessions. A stopped one starts again with its next command',
  positionals: [],
  async run() {
    const files = existsSync(sessionsFolder()) ? readdirSync(sessionsFolder()) : [];
    const names = files.filter((file) => file.endsWith('.json')).map((file) => basename(file, '.json'));
    return { ok: true, sessions: await Promise.all(names.map(describe)) };
  },
  show: ({ sessions = [] }) =>
    (sessions as Listed[])
      .map(({ name, state, pid, allow_hosts = '?', has_allowlist }) =>
        [name, state, pid ?? '-', has_allowlist === false ? 'no allowlist' : allow_hosts].join('\t'),
      )
      .join('\n') || 'No session is open.',
};

export const close: Command = {
  summary: 'End a session and its process, and forget its settings',
  positionals: [],
  flags: SESSION_FLAG,
  async run(invocation) {
    const name = sessionOf(invocation);
    return exclusively(name, async () => {
      const [address, closed] = [addressOf(name), existsSync(settingsFile(name))];
      const ending = await exchange(name, 'close', PATIENCE_MS);
      // It took the connection, so the process of that number is still ours.
      if (ending === 'stuck' && address) process.kill(address.pid, 'SIGKILL');
      if (address) removeSocket(address.socket);
      for (const file of [addressFile(name), settingsFile(name)]) rmSync(file, { force: true });
      // The process answers only if a write was not accepted.
      return {
        ...(typeof ending === 'object' ? JSON.parse(ending.stdout) : { ok: true }),
        session: name,
        closed,
      };
    });
  },
  show: ({ ok, session, closed }) =>
    closed ? `Closed the session "${session}".` : ok ? `No session "${session}" is open.` : '',
};
