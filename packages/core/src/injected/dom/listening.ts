/** Runs `listen` now, and again each time that `document.open()` has taken all listeners off the window. */
export function keepListening(listen: () => void): void {
  // Each world and each caller has a probe of its own.
  const probe = `tabwarden:probe-${Math.random()}`;
  function start(): void {
    addEventListener(probe, (event) => event.preventDefault());
    listen();
  }
  start();
  // Observers outlive `document.open()`, which also empties the document.
  new MutationObserver(() => {
    if (dispatchEvent(new Event(probe, { cancelable: true }))) start();
  }).observe(document, { childList: true });
}
