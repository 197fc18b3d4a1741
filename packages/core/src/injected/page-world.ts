/** Our code in the page's own world, for what an isolated world cannot see. It runs before the page's scripts. */
import { watchTimers } from './activity/timer-watch.ts';
import { answerForEditors, noticeMonaco } from './editors/adapters.ts';
import { gateKeys } from './input/key-gate.ts';

function listen(): void {
  gateKeys();
  answerForEditors();
}

listen();
watchTimers();
noticeMonaco();
// `document.open()` removes the window's listeners, and leaves observers alone.
new MutationObserver(listen).observe(document, { childList: true });
