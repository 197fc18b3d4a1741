import type { PageContent } from '../../shared/page-content.ts';
import type { Hit, Presence, Query } from './query.ts';
import type { Term } from './terms.ts';

/** How much of a label's meaning the labels under it inherit. */
const INHERITED = 0.7;
/** As in BM25: the mentions, and the characters of text, that it takes for a term to be half present. */
const SATURATION = { section: 0.3, sectionLength: 2000, page: 1, pageLength: 10_000 };

/** A page, with the places where the goal's terms stand in it. */
export interface Reading {
  content: PageContent;
  /** By block. */
  hits: Hit[][];
  /** By block; absent where there is no hit. */
  blocks: (Presence | undefined)[];
  /** By label, with a fading share of the labels above it. */
  labels: Presence[];
  /** By label, what the text directly under it holds. */
  sections: Presence[];
  title: Presence;
  /** What the page's own text holds, without its menus. */
  whole: Presence;
  /** By term, the number of blocks that hold it. */
  counts: number[];
}

export function read(query: Query, content: PageContent): Reading {
  const hits = content.blocks.map((block) => query.hits(block.text));
  const blocks = hits.map((found) => (found.length > 0 ? query.presence(found) : undefined));
  const labels: Presence[] = [];
  for (const { text, parent } of content.labels) {
    const above = labels[parent];
    labels.push(query.presenceIn(text).map((own, term) => Math.max(own, INHERITED * (above?.[term] ?? 0))));
  }
  const counts = query.terms.map((_, term) =>
    blocks.reduce((sum, block) => sum + (block?.[term] ?? 0) ** 2, 0),
  );
  const tally = (): { size: number; mentions: number[] } => ({ size: 0, mentions: query.presence([]) });
  const [page, sections] = [tally(), content.labels.map(tally)];
  for (const [index, { label, text, margin }] of content.blocks.entries()) {
    for (const part of [sections[label], margin ? undefined : page]) {
      if (!part) continue;
      part.size += text.length;
      for (const { term, strength } of hits[index] ?? [])
        part.mentions[term] = (part.mentions[term] ?? 0) + strength ** 2;
    }
  }
  const saturated = (mentions: number[], half: number): Presence =>
    mentions.map((count) => count / (count + half));
  return {
    ...{ content, hits, blocks, labels, counts },
    sections: sections.map(({ size, mentions }) =>
      saturated(mentions, SATURATION.section + size / SATURATION.sectionLength),
    ),
    whole: saturated(page.mentions, SATURATION.page + page.size / SATURATION.pageLength),
    title: query.presenceIn(content.title),
  };
}

/** The inverse frequency of a term among the blocks of these pages. */
export function rarityOf(readings: Reading[], term: number): number {
  const blocks = readings.reduce((sum, reading) => sum + reading.blocks.length, 0);
  const count = readings.reduce((sum, reading) => sum + (reading.counts[term] ?? 0), 0);
  return Math.log(1 + (blocks + 20) / (count + 1 + blocks / 1000));
}

/** What each term is worth: the fewer blocks hold it, the more. The goal's own terms add up to 1, and the keywords' come on top. */
export function weigh(
  query: Query,
  readings: Reading[],
  priorOf = (term: Term): number => term.weight,
): number[] {
  const weights = query.terms.map((described, term) => priorOf(described) * rarityOf(readings, term) ** 0.75);
  const total = weights.reduce((sum, weight, term) => sum + (query.terms[term]?.alternative ? 0 : weight), 0);
  return weights.map((weight) => weight / total);
}
