/** A page's text in pieces of the size that a sentence model understands best. */
import { clip } from '../../shared/marks.ts';
import type { PageContent } from '../../shared/page-content.ts';
import { worthOf } from './sentence-evidence.ts';
import { type Passage, passagesIn, textOf } from './sentences.ts';

/** A run of sentences under one label. */
export interface Part {
  /** The label, and the sentences. */
  text: string;
  sentences: Passage[];
}

const PART = { length: 500, label: 60, worth: 0.6 };

/** What a sentence stands under. Alone, many say too little. */
export function subjectOf({ content: { labels, blocks, title }, block }: Passage): string {
  return clip(labels[blocks[block]?.label ?? -1]?.text ?? title, PART.label);
}

/** Leaves out menus, headings and lists of links. */
export function partsOfPage(content: PageContent): Part[] {
  const parts: Part[] = [];
  let label: number | undefined;
  for (const [index, block] of content.blocks.entries()) {
    if (block.margin || worthOf(block) < PART.worth) continue;
    for (const sentence of passagesIn(content, index)) {
      const text = textOf(sentence).trim();
      let part = parts.at(-1);
      if (!part || block.label !== label || part.text.length + text.length > PART.length) {
        part = { text: `${subjectOf(sentence)}:`, sentences: [] };
        parts.push(part);
        label = block.label;
      }
      part.text += ` ${text}`;
      part.sentences.push(sentence);
    }
  }
  return parts;
}
