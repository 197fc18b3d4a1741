import type { PageContent } from '../../shared/page-content.ts';
import type { Hit, Presence, Query } from './query.ts';
import type { Term } from './terms.ts';

/** How much of a label's meaning the labels under it inherit. */
const INHERITED = 0.7;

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
  const sections = content.labels.map(() => query.presence([]));
  const sizes = content.labels.map(() => 0);
  for (const [index, { label, text }] of content.blocks.entries()) {
    const section = sections[label];
    if (!section) continue;
    sizes[label] = (sizes[label] ?? 0) + text.length;
    for (const { term, strength } of hits[index] ?? []) section[term] = (section[term] ?? 0) + strength ** 2;
  }
  for (const [label, section] of sections.entries()) {
    for (const [term, count] of section.entries())
      section[term] = count / (count + 0.3 + (sizes[label] ?? 0) / 2000);
  }
  return { content, hits, blocks, labels, sections, title: query.presenceIn(content.title), counts };
}

/** What each term is worth, in all 1: the rarer it is on these pages, the more. */
export function weigh(
  query: Query,
  readings: Reading[],
  priorOf = (term: Term): number => term.weight,
): number[] {
  const blocks = readings.reduce((sum, reading) => sum + reading.blocks.length, 0);
  const weights = query.terms.map((described, term) => {
    const count = readings.reduce((sum, reading) => sum + (reading.counts[term] ?? 0), 0);
    return priorOf(described) * Math.log(1 + (blocks + 20) / (count + 1 + blocks / 1000));
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}
