import { browserActions } from '@tabwarden/core';
import type { Options } from 'tsup';
import { binary } from '../../scripts/build-config.ts';

// `close` ends the session's process, so that process does not get it as an action.
const actions = browserActions().flatMap(({ name }) => (name === 'close' ? [] : [name]));

export default {
  ...binary,
  entry: ['src/main.ts', 'src/session-process.ts'],
  define: { ACTIONS: JSON.stringify(actions) },
} satisfies Options;
