/**
 * Keeps a document in place when it heads for an address of another program. The browser's blocklist is the
 * guard, but would replace the document with an error page. This runs in our isolated world, before the page.
 */
import { isForProgram } from '../shared/url.ts';
import { keepListening } from './dom/events.ts';

/** The debugger's way back to Node. */
declare function tabwardenProgramLink(url: string): void;
declare const navigation: EventTarget | undefined;

function holdBack(event: Event, url: string): void {
  if (!event.cancelable || event.defaultPrevented || !isForProgram(url)) return;
  event.preventDefault();
  tabwardenProgramLink(url);
}

function onClick(event: Event): void {
  const link = event
    .composedPath()
    .find((node) => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement);
  if (link) holdBack(event, link.href);
}

// Links, forms, scripts and refreshes all pass here.
if (typeof navigation === 'object') {
  navigation?.addEventListener('navigate', (event) =>
    holdBack(event, (event as Event & { destination: { url: string } }).destination.url),
  );
}

// That event is not sent to a sandboxed frame, for a new window, or for a link in a frame of another origin.
keepListening(() =>
  addEventListener(
    'click',
    () => {
      // Added last, so that the page's own listeners have had their say.
      removeEventListener('click', onClick);
      addEventListener('click', onClick);
    },
    true,
  ),
);
