/** Events by which our isolated world and the timer watch in the page's own world talk. */
export const SIGNAL = {
  /** To the watch: an action begins. Its detail is true if it gives the page no input. */
  begin: 'tabwarden:begin',
  /** To the watch, which cancels it if the action has a timer pending that is no longer than its detail. */
  ask: 'tabwarden:ask',
  end: 'tabwarden:end',
  /** To the watch, which cancels them if a timer is due within their detail: one that input started, or any. */
  askInputDue: 'tabwarden:ask-input-due',
  askAnyDue: 'tabwarden:ask-any-due',
  /** From the watch, which listens before any page can: a real press has reached the document. */
  pressed: 'tabwarden:pressed',
  /** From the watch, around a timer whose origin it knows. The first has that `Origin` as its detail. */
  timerStarts: 'tabwarden:timer-starts',
  timerEnds: 'tabwarden:timer-ends',
} as const;

/** What set a piece of the page's code off: the action's input, the page itself, or something that we cannot see. */
export type Origin = 'input' | 'page' | 'unknown';
