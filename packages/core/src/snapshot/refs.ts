import type { Frame } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { ELEMENT_MARK } from '../shared/marks.ts';
import { TabwardenError } from '../shared/result.ts';

interface Shown {
  document: number;
  record: number;
}

/** A session's refs. An element gets one when it is first shown, and keeps it for as long as its record holds. */
export class Refs {
  private count = 0;
  private readonly byMark = new Map<string, string>();
  private readonly shown = new Map<string, Shown>();

  /** Puts refs in the place of marks. Call it only on text that the caller will get. */
  show(text: string): string {
    return text.replace(ELEMENT_MARK, (mark, document: string, record: string) => {
      const ref = this.byMark.get(mark) ?? `e${++this.count}`;
      this.byMark.set(mark, ref);
      this.shown.set(ref, { document: Number(document), record: Number(record) });
      return ref;
    });
  }

  /** The ref that the caller has for an element, if it has one. */
  refOf(mark: string): string | undefined {
    return this.byMark.get(mark);
  }

  /** Lets a ref of an earlier document stand for the same link in this one. */
  handOn(ref: string, mark: string): void {
    this.byMark.set(mark, ref);
    this.show(mark);
  }

  /** No less than the length of `show(text)`, without showing anything. */
  lengthOf(text: string): number {
    const marks = text.match(ELEMENT_MARK) ?? [];
    const longest = `e${this.count + marks.length}`.length;
    return marks.reduce((length, mark) => length - mark.length + longest, text.length);
  }

  /** `unnamed`: messages about the element do not give its ref. */
  resolve(ref: string, active: Tab, tabs: Tab[], unnamed = false): Element {
    const shown = this.shown.get(ref);
    const holder = (tab: Tab): Frame | undefined =>
      tab.frames().find((frame) => frame.number === shown?.document);
    const frame = holder(active);
    if (shown && frame)
      return { frame, target: { ref: unnamed ? 'The control' : ref, record: shown.record } };
    const other = tabs.find(holder);
    if (other)
      throw new TabwardenError('unknown_ref', `${ref} is in ${other.id}. Switch to it with tabs first.`);
    const why =
      Number(ref.slice(1)) > this.count
        ? 'has not been shown in this session'
        : 'is from a page that is no longer open';
    throw new TabwardenError('unknown_ref', `${ref} ${why}. Take a snapshot for current refs.`);
  }

  /** Frees the refs of documents that have gone. Their numbers are not used again. */
  keepOnly(tabs: Tab[]): void {
    const live = new Set(tabs.flatMap((tab) => tab.frames().map((frame) => frame.number)));
    for (const [mark, ref] of this.byMark) {
      if (!live.has(Number.parseInt(mark.slice(1), 10))) this.byMark.delete(mark);
      if (!live.has(this.shown.get(ref)?.document as number)) this.shown.delete(ref);
    }
  }
}
