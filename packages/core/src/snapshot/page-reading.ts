/** A document and its frames as lines, at one moment. */
import type { Frame } from '../browser/cdp/frame.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { ChangedTexts } from './attribution.ts';
import { enter, FRAME_LINE } from './text.ts';

export interface PageReading extends ChangedTexts {
  text: string;
  /** Of a large document only the start is read. Readings can be compared if they have the same extent. */
  extent: string;
  title: string;
  url: string;
}

export const WHOLE = '';
const COVERED = '(a dialog covers the page)\n';

/** `first`: another reading will follow, and will tell which texts have changed in between. */
export async function readPage(tab: Tab, frame: Frame, first = false): Promise<PageReading> {
  await frame.noteListeners();
  const { text, covered, extent, title, url, byPage, byAction } = await frame.call('state', first);
  const extents = extent ? [`${frame.number}.${extent}`] : [];
  const inner = async (nodeId: string): Promise<string> => {
    const child = await enter(tab, frame, Number(nodeId), (entered) => readPage(tab, entered, first));
    if (typeof child === 'string') return child;
    byPage.push(...child.byPage);
    byAction.push(...child.byAction);
    if (child.extent) extents.push(child.extent);
    return child.text;
  };
  const parts = await Promise.all(
    text.split(FRAME_LINE).map((part, index) => (index % 2 ? inner(part) : part)),
  );
  const lines = (covered ? COVERED : '') + parts.join('');
  return { text: lines, extent: extents.sort().join(), title, url, byPage, byAction };
}
