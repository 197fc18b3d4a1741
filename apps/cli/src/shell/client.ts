/** Hands a command to a session's process. It runs for every action, so it loads next to nothing. */
import { connect } from 'node:net';
import manifest from '../../package.json' with { type: 'json' };
import { type Output, outputOf } from '../output.ts';
import { addressOf, type Message, type Reply, SILENCE_MS } from './protocol.ts';

/** `absent`: no process took the message. `lost`: it ended in the middle. `stuck`: it does not answer. */
type Ending = Output | 'not_mine' | 'absent' | 'lost' | 'stuck';

/** A guess that spares the parser. The process checks it. */
export function sessionIn(argv: string[]): string {
  const at = argv.findIndex((word) => /^--session(=|$)/.test(word));
  return (
    argv[at]?.slice('--session='.length) ||
    (at >= 0 && argv[at + 1]) ||
    process.env.TABWARDEN_SESSION ||
    'default'
  );
}

/** Fails only if the system forbids the connection, since the process may then be there all the same. */
export function exchange(
  name: string,
  command: Message['command'],
  patienceMs = SILENCE_MS,
): Promise<Ending> {
  const address = addressOf(name);
  if (!address) return Promise.resolve('absent');
  return new Promise((resolve, reject) => {
    let ending: Ending = 'absent';
    let text = '';
    const socket = connect(address.socket).setEncoding('utf8');
    socket.write(`${JSON.stringify({ version: manifest.version, command } satisfies Message)}\n`);
    socket.setTimeout(patienceMs, () => {
      ending = 'stuck';
      socket.destroy();
    });
    socket.on('data', (more: string) => {
      const lines = (text + more).split('\n');
      text = lines.pop() ?? '';
      for (const reply of lines.map((line): Reply => JSON.parse(line)))
        if (reply !== 'waiting') ending = reply === 'started' ? 'lost' : reply;
    });
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (error.syscall === 'connect' && /^E(PERM|ACCES)$/.test(error.code ?? '')) reject(error);
    });
    socket.on('close', () => resolve(ending));
  });
}

/** Nothing if no process of the session has done anything. */
export async function send(name: string, argv: string[]): Promise<Output | undefined> {
  // Windows finds a variable in any letter case.
  const environment = Object.fromEntries(
    Object.keys(process.env)
      .flatMap((key) => [key, key.toUpperCase()])
      .filter((key) => key.startsWith('TABWARDEN_'))
      .map((key) => [key, process.env[key]]),
  );
  const ending = await exchange(name, { argv, folder: process.cwd(), environment });
  if (typeof ending !== 'string') return ending;
  if (ending === 'absent' || ending === 'not_mine') return undefined;
  const message =
    ending === 'lost'
      ? `The process of the session "${name}" ended during the command, which may have taken effect. The next command starts a new browser with the same settings.`
      : `The process of the session "${name}" does not answer, and the command may yet take effect. End it with: tabwarden close --session ${name}`;
  return outputOf({ ok: false, error: 'browser_crashed', message }, argv.includes('--json'));
}
