/** A timer's callback runs under one of these names, so that a request's stack tells whose timer sent it. */
export const TIMER_FRAME = {
  /** It runs during an action, and would have run without it. */
  page: 'tabwardenPageTimer',
  /** It runs between actions, and was not set during any input. */
  idle: 'tabwardenIdleTimer',
  other: 'tabwardenTimer',
} as const;

export type TimerKind = keyof typeof TIMER_FRAME;

type Call = [callback: () => unknown, self: unknown, args: unknown[]];

// Methods keep their names when the code is minified.
const callers = {
  tabwardenPageTimer: (...call: Call): unknown => Reflect.apply(...call),
  tabwardenIdleTimer: (...call: Call): unknown => Reflect.apply(...call),
  tabwardenTimer: (...call: Call): unknown => Reflect.apply(...call),
};

export const runTimer = (kind: TimerKind, ...call: Call): unknown => callers[TIMER_FRAME[kind]](...call);
