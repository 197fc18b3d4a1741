import type { PageContent } from '../../shared/page-content.ts';

/** A sentence or a short row, as a place in a page. */
export interface Passage {
  content: PageContent;
  block: number;
  start: number;
  end: number;
}

const LONGEST = 320;
const SHORTEST = 25;
/** A full stop before anything but a small letter; a line break before a bullet; a full stop of East or South Asia. */
const BOUNDARY =
  /(?<!\b(?:\p{Lu}|e\.g|i\.e|vs|Mr|Mrs|Dr|St|No))[.!?؟]["')\]”»]*(?:\[\w+\])*\s+(?!\p{Ll}{2,} )|\n(?=[*•-] )|[。！？।]\s*/gu;

export function textOf({ content, block, start, end }: Passage): string {
  return content.blocks[block]?.text.slice(start, end) ?? '';
}

export function passagesIn(content: PageContent, block: number): Passage[] {
  const { text = '', kind } = content.blocks[block] ?? {};
  const offsets = sentenceOffsets(text, kind === 'row');
  return offsets.slice(1).map((end, at) => ({ content, block, start: offsets[at] ?? 0, end }));
}

/** The offsets at which a text's sentences start, and its length. Long sentences are cut between words. */
export function sentenceOffsets(text: string, isRow = false): number[] {
  const offsets = [0];
  const ends = isRow && text.length <= LONGEST ? [] : [...text.matchAll(BOUNDARY)];
  for (const end of [...ends.map((match) => match.index + match[0].length), text.length]) {
    let start = offsets.at(-1) ?? 0;
    while (end - start > LONGEST) {
      start += breakIn(text.slice(start, start + LONGEST - SHORTEST));
      offsets.push(start);
    }
    if (end === text.length ? end > start : end - start >= SHORTEST) offsets.push(end);
  }
  return offsets;
}

function breakIn(text: string): number {
  for (const mark of ['\n', '; ', ', ', '，', '、', ',', ' ']) {
    const at = text.lastIndexOf(mark);
    if (at > text.length / 2) return at + mark.length;
  }
  return text.isWellFormed() ? text.length : text.length - 1;
}
