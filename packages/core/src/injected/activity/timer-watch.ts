/**
 * Runs in the page's own world, the only place from which its timers can be seen. It tells the timers
 * that an action started from those that run anyway. A page that tampers with it can make an action
 * wait up to its bound, return early, or misreport whether a click arrived, and nothing else.
 */
import { keepListening } from '../dom/listening.ts';
import { type Origin, SIGNAL } from './signals.ts';
import { runTimer } from './timer-frames.ts';
import { answerAboutQueue, MAX_CHAIN, queue, type Timer } from './timer-queue.ts';

/** A timer that is set this long after the action began, and not by one of its timers, is not its own. */
const CAUSAL_WINDOW_MS = 200;
const BACKGROUND = -1;
/** What a timer's promises go on to do is its work too, for this many turns. */
const PROMISE_TURNS = 8;

const now = performance.now.bind(performance);
const soon = queueMicrotask.bind(window);
const tell = (name: string, detail?: Origin): boolean => dispatchEvent(new CustomEvent(name, { detail }));
/** The pending timers' delays. Animation frames count from -1 down, as their ids overlap with timeouts'. */
const pending = new Map<number, number>();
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
          dueAt: now() + delay,
          since: parent?.since ?? now(),
          depth: name === 'setInterval' ? Number.POSITIVE_INFINITY : (parent?.depth ?? 0) + 1,
          byInput: parent?.byInput ?? (watching && givesInput),
        };
        function run(this: unknown, ...args: unknown[]): unknown {
          pending.delete(sign * id);
          if (name === 'setInterval') timer.dueAt = now() + delay;
          else queue.delete(sign * id);
          parent = timer;
          chain = startedIn === action ? link : BACKGROUND;
          if (watching && action > 0)
            running = chain === BACKGROUND ? 'page' : fromInput ? 'input' : undefined;
          if (running) tell(SIGNAL.timerStarts, running);
          try {
            // One that was set on a slow answer to the input is not waited for, but what it sends is the input's.
            const isInputs = startedIn === action && timer.byInput && timer.depth <= MAX_CHAIN;
            return runTimer(running === 'page' && !isInputs, callback as () => unknown, this, args);
          } finally {
            endTimer(watching && action > 0 ? PROMISE_TURNS : 0);
          }
        }
        const id: number = Reflect.apply(schedule, self, [run, ...rest]);
        if (own && link <= MAX_CHAIN && name !== 'setInterval') pending.set(sign * id, delay);
        if (sign > 0) queue.set(id, timer);
        return id;
      },
    }),
  });
}

function watchCancel(name: 'clearTimeout' | 'clearInterval' | 'cancelAnimationFrame', sign: number): void {
  window[name] = new Proxy(window[name], {
    apply(cancel, self, args: [number]) {
      pending.delete(sign * args[0]);
      queue.delete(sign * args[0]);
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

function listen(): void {
  answerAboutQueue(now);
  addEventListener(SIGNAL.begin, (event) => {
    givesInput = !(event as CustomEvent<boolean>).detail;
    pending.clear();
    began = now();
    action++;
    watching = true;
  });
  // Input may come well after the action began, when its target was not ready.
  for (const type of ['pointerdown', 'keydown', 'beforeinput', 'popstate']) {
    addEventListener(type, () => (began = now()), { capture: true, passive: true });
  }
  addEventListener('pointerdown', ({ isTrusted }) => isTrusted && tell(SIGNAL.pressed), true);
  addEventListener(SIGNAL.ask, (event) => {
    const longest = (event as CustomEvent<number>).detail;
    if ([...pending.values()].some((delay) => delay <= longest)) event.preventDefault();
  });
  addEventListener(SIGNAL.end, () => {
    pending.clear();
    watching = false;
  });
}
