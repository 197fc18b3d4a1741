/** The line for a document in a page that cannot be read in its place: a PDF, or a frame that has yet to load. */
import { clip, oneLine } from '../../shared/marks.ts';
import { nameOf } from '../aria/names.ts';
import { tracked } from '../dom/dependencies.ts';
import { nodeAt } from '../dom/node-ids.ts';
import { controlLine } from '../refs/descriptions.ts';
import { markFor } from '../refs/identity.ts';

const MAX_ADDRESS = 300;

function fileNote(kind: string, address: string): string {
  const url = clip(oneLine(address), MAX_ADDRESS);
  return `${kind}, not shown; ${/^https?:/.test(url) ? `new_tab reads it at ${url}` : 'download saves it'}`;
}

/** A frame whose document has not come still has the empty one that it started with. */
const isBlank = (frame: HTMLIFrameElement): boolean =>
  /^(https?|blob|data):/.test(frame.src) &&
  tracked(() => frame.contentDocument !== null && frame.contentWindow?.location.href === 'about:blank');

/** Nothing for a frame that can be entered. */
export function noteOnEmbedded(element: Element): string | undefined {
  if (element instanceof HTMLIFrameElement) {
    if (!isBlank(element)) return undefined;
    if (/\.pdf($|[?#])/i.test(element.src)) return fileNote('a PDF', element.src);
    return element.loading === 'lazy' ? 'a frame that loads when it is in view; hover this ref' : undefined;
  }
  const { src, data, type } = element as HTMLEmbedElement & HTMLObjectElement;
  const address = element.localName === 'object' ? data : element.localName === 'embed' && src;
  if (!address || address === 'about:blank' || document.contentType === 'application/pdf') return undefined;
  const isPdf = type === 'application/pdf' || /\.pdf($|[?#])/i.test(address);
  return fileNote(isPdf ? 'a PDF' : 'an embedded file', address);
}

/** The line for a frame that has turned out to hold a PDF. */
export function documentLine(nodeId: number, url: string): string {
  const frame = nodeAt(nodeId) as Element | undefined;
  if (!frame) return '';
  const description = { label: nameOf(frame, 'region'), suffix: ` (${fileNote('a PDF', url)})` };
  return `${controlLine(markFor(frame, 'region'), 'region', description)}\n`;
}
