#!/usr/bin/env node
/** An action of a running session is handed to its process at once. Only other commands load the rest of the program. */
import { print } from './output.ts';
import { send, sessionIn } from './shell/client.ts';

/** The names of the actions, which the build fills in. */
declare const ACTIONS: string[];

const argv = process.argv.slice(2);
// Help must not wait for a session that is stuck.
const isAction = ACTIONS.includes(argv[0] ?? '') && !argv.includes('--help') && !argv.includes('-h');
const output = isAction ? await send(sessionIn(argv), argv).catch(() => undefined) : undefined;
print(output ?? (await (await import('./program.ts')).runCommand(argv)));
