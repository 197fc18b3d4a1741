/** Our code in the page's own world, for what an isolated world cannot see. It runs before the page's scripts. */
import { watchTimers } from './activity/timer-watch.ts';
import { keepListening } from './dom/listening.ts';
import { answerForEditors, noticeMonaco } from './editors/adapters.ts';
import { gateKeys } from './input/key-gate.ts';
import { keepCopies } from './input/page-clipboard.ts';
import { replacePickers } from './input/pickers.ts';

keepListening(() => {
  gateKeys();
  answerForEditors();
});
watchTimers();

noticeMonaco();
keepCopies();
replacePickers();
