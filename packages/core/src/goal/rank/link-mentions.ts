import type { Link } from '../../shared/page-content.ts';
import { pageOf, wordsOfUrl } from './links.ts';
import type { Presence, Query } from './query.ts';
import type { Reading } from './reading.ts';

/** What one link says of its target. */
export interface Mention {
  presence: Presence;
  /** By term, how much it adds to what other links say. */
  counts: number[];
  factor: number;
}

/** How much a term counts for a link, by where it stands. */
const LINK_PLACE = { text: 0.9, block: 0.8, url: 0.7, explanation: 0.7, label: 0.55, title: 0.15 };
const LINK_BONUS = { nothingElseInText: 0.15, wholePage: 0.12 };

/** Nothing if the goal's words stand nowhere near the link. */
export function mentionOf(query: Query, reading: Reading, link: Link): Mention | undefined {
  const { blocks, labels } = reading.content;
  const block = blocks[link.block];
  const hits = query.hits(link.text);
  const inUrl = query.presenceIn(wordsOfUrl(link.url));
  const around = reading.blocks[link.block];
  // A link that is a heading or a term is explained by what follows it.
  const explained = block?.kind === 'heading' && blocks[link.block + 1]?.kind === 'text';
  const below = explained ? reading.blocks[link.block + 1] : undefined;
  const label = block?.kind === 'heading' ? labels[block.label]?.parent : block?.label;
  const above = reading.labels[label ?? -1];
  if (hits.length === 0 && !around && !below && !inUrl.some(Boolean) && !above?.some(Boolean))
    return undefined;
  const nearness = LINK_PLACE.block * Math.sqrt(Math.min(1, 80 / (block?.text.length ?? 1)));
  const counts: number[] = [];
  const presence = query.presence(hits).map((own, term) => {
    const direct = Math.max(
      LINK_PLACE.text * own,
      LINK_PLACE.url * (inUrl[term] ?? 0),
      nearness * (around?.[term] ?? 0),
      LINK_PLACE.explanation * (below?.[term] ?? 0),
    );
    const context = Math.max(
      LINK_PLACE.label * (above?.[term] ?? 0),
      LINK_PLACE.title * (reading.title[term] ?? 0),
    );
    counts.push(Math.max(direct, context) ** 2);
    return 1 - (1 - direct) * (1 - context);
  });
  const matched = Math.min(
    1,
    (7 * hits.reduce((sum, hit) => sum + hit.strength, 0)) / (link.text.length + 1),
  );
  const toWholePage = pageOf(link.url) === link.url;
  const factor = (1 + LINK_BONUS.nothingElseInText * matched) * (toWholePage ? 1 + LINK_BONUS.wholePage : 1);
  return { presence, counts, factor };
}
