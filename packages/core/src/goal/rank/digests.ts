/** Short stand-ins for the parts of a page. A model has time for these, and not for the whole text. */
import { clip } from '../../shared/marks.ts';
import type { PageContent } from '../../shared/page-content.ts';
import type { Language } from './languages.ts';
import { worthOf } from './sentence-evidence.ts';
import { wordsOf } from './words.ts';

const PART = { length: 900, words: 12 };

/** A part is a run of blocks under one label. Its digest is that label and its least usual words. */
export class Digests {
  private readonly counts = new Map<string, number>();
  private readonly counted = new WeakSet<PageContent>();

  constructor(private readonly language: Language) {}

  count(content: PageContent): void {
    if (this.counted.has(content)) return;
    this.counted.add(content);
    for (const word of wordsOf(
      content.blocks
        .map(({ text }) => text)
        .join(' ')
        .slice(0, 30_000)
        .toLowerCase(),
    ))
      this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
  }

  /** The parts of the page's own text, as indexes of blocks. */
  runsOf({ blocks }: PageContent): number[][] {
    const runs: number[][] = [];
    let [label, length] = [-2, 0];
    for (const [index, block] of blocks.entries()) {
      if (block.margin || block.kind === 'heading' || worthOf(block) < 0.6) continue;
      if (block.label !== label || length + block.text.length / 2 > PART.length) {
        runs.push([]);
        [label, length] = [block.label, 0];
      }
      runs.at(-1)?.push(index);
      length += block.text.length;
    }
    return runs;
  }

  digestOf({ blocks, labels, title }: PageContent, run: number[]): string {
    const label = clip(labels[blocks[run[0] ?? 0]?.label ?? -1]?.text ?? title, 60);
    const text = run
      .map((index) => blocks[index]?.text)
      .join(' ')
      .slice(0, 2 * PART.length);
    const times = new Map<string, number>();
    for (const word of wordsOf(text.toLowerCase()))
      if (word.length > 3 && /^\p{L}+$/u.test(word) && !this.language.framing.has(word))
        times.set(word, (times.get(word) ?? 0) + 1);
    const worth = (word: string): number =>
      (Math.sqrt(times.get(word) ?? 0) * Math.min(9, word.length)) /
      Math.log(8 + (this.counts.get(word) ?? 0));
    const best = new Set([...times.keys()].sort((a, b) => worth(b) - worth(a)).slice(0, PART.words));
    // Scripts without spaces give no words.
    const words =
      best.size < 3 ? clip(text, 80) : [...times.keys()].filter((word) => best.has(word)).join(' ');
    return `${label}: ${words}`;
  }
}
