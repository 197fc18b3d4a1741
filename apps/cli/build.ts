import { browserActions } from '@tabwarden/core';
import { buildBinary } from '../../scripts/binary.ts';

// `close` ends the session's process, so that process does not get it as an action.
const actions = browserActions().flatMap(({ name }) => (name === 'close' ? [] : [name]));

await buildBinary({ programs: ['cli', 'session-process'], define: { ACTIONS: JSON.stringify(actions) } });
