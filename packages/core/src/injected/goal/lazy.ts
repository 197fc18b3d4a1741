/** The parts of a page that load only when they are scrolled to or opened. */

import { LOADING_ROW, REVEALS_MORE } from '../../shared/lexicon.ts';
import { clip, oneLine } from '../../shared/marks.ts';
import type { Opener } from '../../shared/page-content.ts';
import { nextFrame } from '../activity/activity.ts';
import { referenced } from '../aria/names.ts';
import { rootElement } from '../dom/tree.ts';

const MAX_OPENERS = 100;
const MAX_STOPS = 12;
const OPENERS =
  '[aria-expanded=false], [role=tab]:not([aria-selected=true]), details:not([open]) > summary, button.tab, .tabs > button, [data-tab]';
/** These open a menu, go elsewhere or send something. */
const NOT_OPENERS =
  '[aria-haspopup]:not([aria-haspopup=false]), [role=combobox], input, a[href]:not([href^="#"]), form button:not([type=button])';

let openers = new Map<string, Element>();

const nameOf = (element: Element): string =>
  clip(oneLine(element.textContent.slice(0, 1000)) || (element.ariaLabel ?? ''), 200);

export function isOpener(element: Element): boolean {
  const isButton = element.localName === 'button' || element.role === 'button';
  if (!isButton && !element.hasAttributes() && element.localName !== 'summary') return false;
  return (
    (element.matches(OPENERS) || (isButton && REVEALS_MORE.test(nameOf(element)))) &&
    !element.matches(NOT_OPENERS)
  );
}

/** Folded content that is already in the document is read where it is. */
function isLoaded(opener: Element): boolean {
  const isSummary = opener.localName === 'summary';
  const panel = isSummary ? opener.parentElement : referenced(opener, 'aria-controls')[0];
  // Tabs may share one panel, which then shows the content of another.
  if (!panel || (!isSummary && panel.checkVisibility() && panel.clientHeight > 0)) return false;
  const text = oneLine(panel.textContent)
    .replace(isSummary ? nameOf(opener) : '', '')
    .trim();
  return text !== '' && !LOADING_ROW.test(text);
}

export function openersAmong(candidates: Element[]): Opener[] {
  const pending = candidates.filter((opener) => !isLoaded(opener)).slice(0, MAX_OPENERS);
  openers = new Map(pending.map((opener) => [nameOf(opener), opener]));
  return [...openers.keys()].filter(Boolean).map((name) => ({ name, repeats: REVEALS_MORE.test(name) }));
}

/** Clicks an opener that the last reading found. Some tabs listen for the press, not for the click. */
export function clickOpener(name: string): void {
  const opener = openers.get(name);
  opener?.dispatchEvent(new MouseEvent('mousedown', { bubbles: true, composed: true }));
  if (opener instanceof HTMLElement) opener.click();
}

/** Changes when the page's text or folding does. */
export function fingerprint(): string {
  const text = rootElement().textContent;
  let hash = 0;
  for (let at = 0; at < text.length; at += 1 + (text.length >> 17))
    hash = (hash * 31 + text.charCodeAt(at)) | 0;
  const inShadows = [...openers.values()].some((opener) => opener.getRootNode() !== document);
  return `${hash} ${rootElement().scrollHeight} ${inShadows ? performance.now() : ''}`;
}

/** Stops at the empty places below the window, at the end of each pane that scrolls, and at the very end. */
export async function scrollThrough(): Promise<void> {
  let seenTo = scrollY + innerHeight;
  let stops = 0;
  for (const place of document.querySelectorAll('div, section, ul, iframe[loading=lazy]')) {
    if (place.childElementCount > 1 && place.scrollHeight > place.clientHeight + 50)
      place.scrollTop = place.scrollHeight;
    if (place.childElementCount > 1 || stops >= MAX_STOPS) continue;
    const { top, width } = place.getBoundingClientRect();
    if (top + scrollY < seenTo || width < 200 || !/^\s*(loading\b.{0,20})?\s*$/i.test(place.textContent))
      continue;
    place.scrollIntoView({ behavior: 'instant' });
    seenTo = scrollY + innerHeight;
    stops++;
    await nextFrame();
  }
  scrollTo({ top: rootElement().scrollHeight, behavior: 'instant' });
}

/** Brings a range of the page into view, a window at a time, and goes back to the top. */
export async function scrollOver(from: number, to: number): Promise<void> {
  for (let top = from; top < to; top += innerHeight) {
    scrollTo({ top, behavior: 'instant' });
    await nextFrame();
  }
  scrollTo({ top: 0, behavior: 'instant' });
}
