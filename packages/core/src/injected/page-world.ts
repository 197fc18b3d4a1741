/** Our code in the page's own world, for what an isolated world cannot see. It runs before the page's scripts. */
import { watchTimers } from './activity/timer-watch.ts';

watchTimers();
