/** Our code in the page's own world, for what an isolated world cannot see. It runs before the page's scripts. */

import { keepListening } from './dom/events.ts';
import { keepCopies } from './page-world/clipboard.ts';
import { answerForEditors, noticeMonaco } from './page-world/editors.ts';
import { replacePickers } from './page-world/file-pickers.ts';
import { answerForInternals } from './page-world/internals.ts';
import { gateKeys } from './page-world/key-gate.ts';
import { watchScripts } from './page-world/scripts.ts';
import { watchTimers } from './page-world/timers.ts';

keepListening(() => {
  gateKeys();
  answerForEditors();
});
watchTimers();
watchScripts();
answerForInternals();
noticeMonaco();
keepCopies();
replacePickers();
