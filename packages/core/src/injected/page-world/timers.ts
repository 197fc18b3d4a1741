/**
 * Runs in the page's own world, the only place from which its timers can be seen. It tells the timers
 * that an action started from those that run anyway. A page that tampers with it can make an action
 * wait up to its bound, return early, or misreport whether a click arrived, and nothing else.
 */

import { CAUSAL_WINDOW_MS } from '../../shared/time-limits.ts';
import { runTimer } from '../activity/timer-frames.ts';
import { hear, keepListening, tell } from '../dom/events.ts';
import { type Origin, SIGNAL } from '../dom/signals.ts';

interface Timer {
  delay: number;
  dueAt: number;
  /** When the first timer of its chain was set. An interval is a chain too. */
  since: number;
  /** How many timers led to it, itself included. */
  depth: number;
  /** It was set while a step gave the page input or waited for the answer, or such a timer led to it. */
  byInput: boolean;
  /** The action that started it and waits for it, if one does. */
  awaitedIn: number | undefined;
}

/** A longer chain of timers is a loop. */
const MAX_CHAIN = 3;
const BACKGROUND = -1;
/** What a timer's promises go on to do is its work too, for this many turns. */
const PROMISE_TURNS = 8;

const now = performance.now.bind(performance);
const soon = queueMicrotask.bind(window);
/** Those that have yet to run. Animation frames count from -1 down, as their ids overlap with timeouts'. */
const timers = new Map<number, Timer>();
let began = Number.NEGATIVE_INFINITY;
let action = 0;
let watching = true;
let givesInput = false;
/** How far down the action's chain of timers the running callback is. */
let chain = 0;
let running: Origin | undefined;
let parent: Timer | undefined;

function endTimer(turnsLeft: number): void {
  if (turnsLeft > 0) {
    soon(() => endTimer(turnsLeft - 1));
    return;
  }
  if (running) tell(SIGNAL.timerEnds);
  chain = 0;
  running = parent = undefined;
}

function watch(name: 'setTimeout' | 'setInterval' | 'requestAnimationFrame'): void {
  const sign = name === 'requestAnimationFrame' ? -1 : 1;
  Object.assign(window, {
    [name]: new Proxy(window[name], {
      apply(schedule, self, [callback, ...rest]: unknown[]) {
        if (typeof callback !== 'function') return Reflect.apply(schedule, self, [callback, ...rest]);
        const recent = action === 0 || now() - began < CAUSAL_WINDOW_MS;
        const own = watching && (chain > 0 || (chain === 0 && recent));
        const link = own ? chain + 1 : BACKGROUND;
        const startedIn = action;
        const fromInput = running === 'input' || window.event instanceof UIEvent;
        const delay = Number(rest[0]) || 0;
        const timer: Timer = {
          delay,
          dueAt: now() + delay,
          since: parent?.since ?? now(),
          depth: name === 'setInterval' ? Number.POSITIVE_INFINITY : (parent?.depth ?? 0) + 1,
          byInput: parent?.byInput ?? (watching && givesInput),
          awaitedIn: own && link <= MAX_CHAIN && name !== 'setInterval' ? action : undefined,
        };
        function run(this: unknown, ...args: unknown[]): unknown {
          if (name === 'setInterval') timer.dueAt = now() + delay;
          else timers.delete(sign * id);
          parent = timer;
          chain = startedIn === action ? link : BACKGROUND;
          if (watching && action > 0)
            running = chain === BACKGROUND ? 'page' : fromInput ? 'input' : undefined;
          if (running) tell(SIGNAL.timerStarts, running);
          try {
            // One that was set on a slow answer to the input is not waited for, but what it sends is the input's.
            const isInputs = startedIn === action && timer.byInput && timer.depth <= MAX_CHAIN;
            // Only the top document is sure to be told of each action.
            const isIdle = !(watching && action > 0) && !timer.byInput && window === top;
            const kind = running === 'page' && !isInputs ? 'page' : isIdle ? 'idle' : 'other';
            return runTimer(kind, callback as () => unknown, this, args);
          } finally {
            endTimer(watching && action > 0 ? PROMISE_TURNS : 0);
          }
        }
        const id: number = Reflect.apply(schedule, self, [run, ...rest]);
        timers.set(sign * id, timer);
        return id;
      },
    }),
  });
}

function watchCancel(name: 'clearTimeout' | 'clearInterval' | 'cancelAnimationFrame', sign: number): void {
  window[name] = new Proxy(window[name], {
    apply(cancel, self, args: [number]) {
      timers.delete(sign * args[0]);
      return Reflect.apply(cancel, self, args);
    },
  }) as never;
}

export function watchTimers(): void {
  watch('setTimeout');
  watch('setInterval');
  watch('requestAnimationFrame');
  watchCancel('clearTimeout', 1);
  watchCancel('clearInterval', 1);
  watchCancel('cancelAnimationFrame', -1);
  keepListening(listen);
}

const isAnyDue = (ms: number, counts: (timer: Timer) => boolean): boolean =>
  [...timers].some(([id, timer]) => id > 0 && timer.dueAt - now() <= ms && counts(timer));

function listen(): void {
  hear<boolean>(SIGNAL.begin, (passive) => {
    givesInput = !passive;
    began = now();
    action++;
    watching = true;
  });
  hear(SIGNAL.end, () => (watching = false));
  // Input may come well after the action began, when its target was not ready or a button was held.
  for (const type of ['pointerdown', 'pointerup', 'keydown', 'beforeinput', 'popstate']) {
    addEventListener(type, () => (began = now()), { capture: true, passive: true });
  }
  addEventListener('pointerdown', ({ isTrusted }) => isTrusted && tell(SIGNAL.pressed), true);
  hear<number>(
    SIGNAL.ask,
    (longest) =>
      watching &&
      [...timers.values()].some(({ awaitedIn, delay }) => awaitedIn === action && delay <= longest),
  );
  hear<number>(SIGNAL.askInputDue, (ms) =>
    isAnyDue(ms, ({ byInput, depth }) => byInput && depth <= MAX_CHAIN),
  );
  // A loop that has only just begun may be a countdown. An older one is a clock or a poll.
  hear<number>(SIGNAL.askAnyDue, (ms) =>
    isAnyDue(ms, ({ depth, since }) => depth <= MAX_CHAIN || now() - since < ms),
  );
}
