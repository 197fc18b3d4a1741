/** A timer's callback runs under one of these names, so that a request's stack tells whose timer sent it. */
export const TIMER_FRAME = { page: 'tabwardenPageTimer', other: 'tabwardenTimer' } as const;

type Call = [callback: () => unknown, self: unknown, args: unknown[]];

// Methods keep their names when the code is minified.
const callers = {
  tabwardenPageTimer: (...call: Call): unknown => Reflect.apply(...call),
  tabwardenTimer: (...call: Call): unknown => Reflect.apply(...call),
};

/** `byPage`: the timer would have run without the action. */
export const runTimer = (byPage: boolean, ...call: Call): unknown =>
  (byPage ? callers.tabwardenPageTimer : callers.tabwardenTimer)(...call);
