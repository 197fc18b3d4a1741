/** Listening to the window, and telling the other world through it. Either world may import this. */

// A page may replace these later.
const Signal = CustomEvent;
const dispatch = dispatchEvent.bind(window);

/** Sends one of signals.ts. True if a listener answers yes, which it does by cancelling it. */
export const tell = (signal: string, detail?: unknown): boolean =>
  !dispatch(new Signal(signal, { detail, cancelable: true }));

/** Gives `listener` the detail of each such signal. It answers yes by returning true. */
export function hear<Detail>(signal: string, listener: (detail: Detail) => unknown): void {
  addEventListener(signal, (event) => {
    if (listener((event as CustomEvent<Detail>).detail) === true) event.preventDefault();
  });
}

export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Runs `listen` now, and again each time that `document.open()` has taken all listeners off the window. */
export function keepListening(listen: () => void): void {
  // Each world and each caller has a probe of its own.
  const probe = `tabwarden:probe-${Math.random()}`;
  function start(): void {
    hear(probe, () => true);
    listen();
  }
  start();
  // Observers outlive `document.open()`, which also empties the document.
  new MutationObserver(() => {
    if (!tell(probe)) start();
  }).observe(document, { childList: true });
}
