/** Every time limit of core that is no setting. A comment that starts with "For" gives what may take that long. */

// Waiting

/** Between two looks at what no event tells of. */
export const POLL_MS = 50;
/** How long a call that was ended may keep the next one waiting. */
export const LET_GO_MS = 5000;
/** A step that acts is not begun this close to its call's deadline. */
export const LEAST_STEP_MS = 3000;
/** For learning the session's secrets, once a call's deadline has passed. */
export const LAST_WORDS_MS = 500;
/** Added to the last bound on a step, for starting a browser. */
export const CALL_MARGIN_SECONDS = 20;
/** A server ends a session that has had no call for this long. */
export const IDLE_SESSION_SECONDS = 900;
/** How long a session that is closed waits for its writes and its context together. */
export const CLOSE_SESSION_MS = 9800;
/** How long a session that is closed waits for its writes. */
export const LAST_WRITES_MS = 8000;
/** Enough to save the logins and close a context, each of which has a shorter bound of its own. */
export const LEAVE_CONTEXT_MS = 8000;

// The browser

/** For a new browser to say which policies it has. */
export const POLICIES_MS = 30_000;
/** For Playwright to take up a browser that runs. */
export const CONNECT_PLAYWRIGHT_MS = 30_000;
/** For reaching a remote browser. */
export const CONNECT_REMOTE_MS = 20_000;
/** For the test page that proves the guards of a remote browser. */
export const PROBE_MS = 20_000;
/** For a Playwright server to confirm that we have left. */
export const DETACH_MS = 3000;
/** For a killed browser to go. */
export const EXIT_MS = 5000;
/** A browser that cannot start is tried again no more often than this, however often readiness is asked for. */
export const RETRY_START_MS = 5000;
/** Between two looks of the watchdog. */
export const WATCHDOG_TICK_MS = 250;
/** A browser is never taken for frozen after a shorter silence. */
export const LEAST_FROZEN_MS = 4000;
/** A browser that makes no context in this time is ended. */
export const OPEN_CONTEXT_MS = 60_000;
/** For a context to close. */
export const CLOSE_CONTEXT_MS = 3000;
/** Making a spare takes the processor from calls, so it waits for a pause this long. */
export const SPARE_PAUSE_MS = 100;
/** The longest that a server's own loading waits for a browser to start. */
export const HEAD_START_MS = 400;
/** Playwright takes a few turns of the event loop to pass on the request for a tab. */
export const TAB_REQUEST_MS = 10;

// Tabs

/** A frame that takes longer than this to answer is left behind, since the page around it is usable. */
export const FRAME_ANSWER_MS = 1000;
/** A page that is silent for this long is held by a script. */
export const PING_MS = 1500;
/** For a page to stop its loading or its script. */
export const STOP_MS = 1000;
/** For a timer to start a stopped script again, if it will. */
export const SCRIPT_RESTART_MS = 200;
/** For a tab to come to the front. */
export const TO_FRONT_MS = 500;
/** For a page to give its unload warning and close. */
export const UNLOAD_MS = 1000;
/** For a tab to close without being asked. */
export const CLOSE_TAB_MS = 2000;
/** The same for one that a script holds. */
export const CLOSE_STUCK_TAB_MS = 3000;
/** A tab that is still there after this is told again to close. */
export const CLOSE_AGAIN_MS = 600;
/** A new worker waits at most this long for its requests to be followed. */
export const WORKER_START_MS = 5000;
/** For Playwright to hear that input has closed its own window. */
export const CLOSE_NOTICED_MS = 300;
/** For a window that a page has asked for to show up. */
export const POPUP_MS = 3000;
/** A navigation that a page asked for and that makes no request by then was called off. */
export const STARTS_WITHIN_MS = 500;
/** Chromium holds the error page for a bad certificate back for up to 3 s, to look for a captive portal. */
export const ERROR_PAGE_WITHIN_MS = 10_000;
/** For a visit that gave no page to turn out to be a download. */
export const DOWNLOAD_START_MS = 1000;

// Settling after an action

/** How long an action waits for the requests and changes that it started, and for which timers. */
export const AFTER_INPUT_MS = { boundMs: 3000, timerMs: 600 };
/** A new page that already has something to show is not kept waiting for its extras. */
export const AFTER_LOAD_MS = { boundMs: 1500, timerMs: 20 };
/** A new page that shows next to nothing yet gets longer. */
export const UNFINISHED_MS = { boundMs: 5000, timerMs: 1500 };
/** How long a new page's pictures and frames get to load. */
export const LOAD_MS = 700;
/** How long an action waits for the document of a frame. */
export const FRAME_REQUEST_MS = 700;
/** A timer that is due later than this is not waited for. */
export const TIMER_HORIZON_MS = 5000;
/** The page says only whether a timer is due by then, so these are asked together. */
export const TIMER_RUNGS_MS = [100, 250, 500, 750, 950, 1250, 1500, 1950, 2500, 2950, 3500, 4000, 4500];
/** A timer that is set this long after the action began, and not by one of its timers, is not its own. */
export const CAUSAL_WINDOW_MS = 200;
/** A node that rests for longer than this no longer counts as one that keeps changing by itself. */
export const RESTLESS_FOR_MS = 3000;
/** After a longer pause than this, the count of a number's ticks starts again. */
export const TICK_PAUSE_MS = 3000;

// Requests and writes

/** The first request of a frame or document can overtake the event that announces it. */
export const ANNOUNCEMENT_MS = 200;
/** A guard may refuse a request this long before its page announces it. */
export const EARLY_REFUSAL_MS = 1000;
/** The guard and the tab hear of a request apart, and either may be first. */
export const NEWS_MS = 500;
/** A navigation or a WebSocket that a page has announced comes within this time. */
export const ANNOUNCED_FOR_MS = 5000;
/** How long after an answer or a timer the request that it led to is announced. */
export const FOLLOW_UP_MS = 250;
/** A body that is still coming this long after its headers is a stream. */
export const STREAM_MS = 700;
/** A call that reads the page or leaves it first gives an action's write until it is this old. */
export const WRITE_PATIENCE_MS = 8000;
/** How long a write gets to be sent again or to outlive its page, and a form with an old mark to be sent. */
export const SECOND_CHANCE_MS = 2500;
/** For reading the answer to a write. */
export const BODY_MS = 1500;
/** For the frame into which a form was sent to load. */
export const FRAME_LOAD_MS = 3000;
/** A request that is called off is never heard of again, so others wait only this long for its trial of a password. */
export const PASSWORD_TRIAL_MS = 10_000;
/** The first request to an origin may be a slow one that needs no password. */
export const FIRST_REQUEST_MS = 3000;
/** Longer than an action waits for its requests. */
export const UNUSED_SESSION_MS = 4000;

// The operator

/** Between two looks for a held request that stops a call's page. */
export const HOLD_TICK_MS = 25;
/** A page that does not answer for this long, with a request held, is taken to wait for that request. */
export const HELD_SILENCE_MS = 1500;
/** How long an action that needs no page gets before it is taken to need one after all. */
export const HELD_GRACE_MS = 3000;
/** For a picture of a tab. */
export const PICTURE_MS = 3000;
/** How soon a view moves to another tab. */
export const FOLLOW_TAB_MS = 200;
/** The browser sends the next picture when the last is acknowledged, so this limits their rate. */
export const LIVE_FRAME_MS = 150;
/** A page that is busy, or waits for a held request, must not keep the next input waiting for good. */
export const PERSON_INPUT_MS = 2000;

// Actions

/** How long a control gets to appear on a page that waits for nothing. */
export const APPEAR_MS = 300;
/** How long a passing obstacle gets to clear while the page is otherwise idle. */
export const OBSTACLE_MS = 700;
/** For a click to open a file chooser. */
export const CHOOSER_MS = 500;
/** A timer that searching input started is waited for if it is due this soon. */
export const SEARCH_TIMER_MS = 3000;
/** Suggestions may wait for a pause in the typing that is longer than any timer which settling waits for. */
export const SUGGEST_MS = 1200;
/** How long a list is scrolled through for an option, since one that loads more may never end. */
export const SEEK_MS = 5000;
/** A one-time code with less time than this may run out before the form is sent. */
export const FRESH_CODE_SECONDS = 5;
/** Reading a whole page stops after this long, so that a page of any size is answered. */
export const WHOLE_PAGE_MS = 5000;
/** How long one part of a result is read for, on a page that has little text for its size. */
export const PULL_MS = 3000;
/** One call reads rows for about this long, so that a page of any size answers in time. */
export const SLICE_MS = 1000;
/** What `extract` gets beyond the timeouts. By default that makes 48 s, and MCP clients give up after 60. */
export const EXTRACT_EXTRA_SECONDS = 10;
/** What it takes to scroll back, save and answer. */
export const EXTRACT_CLOSING_MS = 2000;
/** For a list to show its first rows. */
export const FIRST_ROWS_MS = 2000;
/** For the timer that fills a list's blank rows. */
export const BLANK_ROWS_MS = 1500;
/** How long other rows get to come once the page is idle. */
export const OTHER_ROWS_MS = 1500;

// Debugging

/** How long a result waits for source maps. After that it gives the places in the scripts as they were served. */
export const SOURCE_MAP_MS = 3000;
/** For a page to give the values that it has logged, or the browser a body that it has kept. */
export const RECALL_MS = 1000;

// Logins

/** For a hidden page to open, and again for it to edit localStorage. */
export const HIDDEN_PAGE_MS = 10_000;
/** For one step of reading or writing IndexedDB. */
export const DATABASE_CALL_MS = 60_000;
/** A page costs a process to open, so it stays for a site that writes often. */
export const KEEP_HIDDEN_PAGE_MS = 3000;
/** A locked keychain may ask a person for its password. */
export const KEYCHAIN_MS = 30_000;
/** A browser that is well lists its cookies sooner. */
export const ASK_AGAIN_MS = 1000;
/** A read of a store that is as quick as this needs no rest. */
export const QUICK_READ_MS = 100;
/** A read that failed is tried again after this. */
export const RETRY_READ_MS = 1000;
/** A script sets a cookie without any event, so cookies are read this often. */
export const COOKIE_POLL_MS = 300;
/** A busy page does not hold the last save up for longer. */
export const FLUSH_MS = 2000;
/** A large store that has just changed is slow to read. */
export const DATABASES_MS = 6000;
/** An entry that changes again this soon after it was saved counts as one that keeps changing. */
export const RESTLESS_ENTRY_MS = 60_000;
/** A page that is slower to list its storage does not hold a call up. */
export const BUSY_PAGE_MS = 250;
/** For a frame to say whether it has the focus. One that is busy is asked again at the next look. */
export const FOCUS_MS = 250;
/** After a restart of the machine, a dead holder's id may belong to some other process. */
export const STALE_LOCK_MS = 30_000;
/** Well within the time after which a lock is stale. */
export const RENEW_LOCK_MS = 5000;
/** Another process needs less than this to write the largest profile. */
export const LOCK_TURN_MS = 3000;
/** How long, and how often, Windows is asked to replace a file that another program has open. */
export const REPLACE_MS = 2000;
export const REPLACE_AGAIN_MS = 25;
/** For the program that sets a file's permissions on Windows. */
export const PERMISSIONS_MS = 10_000;
/** How long a run tries to get a report that another has. */
export const REPORT_LOCK_MS = 500;
/** For reading the logins of a running browser. */
export const IMPORT_MS = 60_000;
/** For a person to answer their browser's prompt about remote debugging. */
export const CONSENT_MS = 60_000;
/** For a tab of a person's browser to give its localStorage. */
export const OPEN_TAB_MS = 5000;
/** A browser saves a change to its `Local State` within 10 s. */
export const LOCAL_STATE_MS = 11_000;
/** Longer than the pause between a script and the requests that it makes. */
export const LEARN_QUIET_MS = 1500;
/** A page that polls or streams is never quiet. */
export const LEARN_BUSY_MS = 10_000;

// Goals

/** A goal that has less time than this is not started. */
export const LEAST_GOAL_MS = 20_000;
/** A goal that has no deadline ends all the same. */
export const LONGEST_GOAL_MS = 120_000;
/** Left to the caller, to use the result. */
export const GOAL_MARGIN_MS = 5000;
/** Left to us, to rank what was read. */
export const FINISHING_MS = 1000;
/** A goal that leaves the queue with less time than this could not finish. */
export const LEAST_AFTER_QUEUE_MS = 5000;
/** A page that is only a guess is not worth a longer wait. */
export const FETCH_MS = 10_000;
/** After a site's refusal that names no time. It doubles with each. */
export const BACK_OFF_MS = 1000;
/** A goal waits this long in all for a site that asks it to slow down. */
export const SLOW_DOWN_MS = 6000;
/** Results that a script makes may come well after the page has settled. */
export const SEARCH_RESULTS_MS = 250;
/** Kept back from the wait, to read the page that follows. */
export const FORM_READING_MS = 5000;
/** A page that has asked for nothing for this long is not going to send the form. */
export const FORM_SILENCE_MS = 6000;
/** A script that has looked a value up, or opened a tab, may yet write. */
export const FORM_FOLLOW_UP_MS = 1500;
/** Between two looks at the page's timers. */
export const TIMER_LOOK_MS = 100;
