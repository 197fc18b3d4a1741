import { browserActions } from '@tabwarden/core/internal';
import { buildBinary } from '../../scripts/binary.ts';

// `close` ends the session's process, so that process does not get it as an action.
const actions = browserActions().flatMap(({ name }) => (name === 'close' ? [] : [name]));

await buildBinary(['src/main.ts', 'src/session-process.ts'], { ACTIONS: JSON.stringify(actions) });
