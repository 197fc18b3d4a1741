import type { Frame } from '../browser/cdp/frame.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { PageRange } from '../injected/model/range.ts';
import { enter, FRAME_LINE } from './text.ts';

/** A range of a document as Markdown, with its frames in place. */
export async function markdownOf(tab: Tab, frame: Frame, range: PageRange = {}): Promise<string> {
  const parts = (await frame.call('markdown', range)).split(FRAME_LINE);
  const inner = (nodeId: string): Promise<string> =>
    enter(tab, frame, Number(nodeId), (child) => markdownOf(tab, child));
  return (await Promise.all(parts.map((part, index) => (index % 2 ? inner(part) : part)))).join('');
}
