import type { Frame } from '../browser/frame.ts';
import type { Tab } from '../browser/tab.ts';
import type { Stretch } from '../page/traversal.ts';
import { enter, FRAME_LINE } from './text.ts';

/** A stretch of a document as Markdown, with its frames in place. */
export async function markdownOf(tab: Tab, frame: Frame, stretch: Stretch = {}): Promise<string> {
  const parts = (await frame.call('markdown', stretch)).split(FRAME_LINE);
  const inner = (spot: string): Promise<string> =>
    enter(tab, frame, Number(spot), (child) => markdownOf(tab, child));
  return (await Promise.all(parts.map((part, index) => (index % 2 ? inner(part) : part)))).join('');
}
