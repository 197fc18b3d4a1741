import { cap, fence } from '@tabwarden/policy';
import { clip } from '../../shared/marks.ts';
import { groupBy } from '../../shared/objects.ts';
import { MAX_URL } from '../../shared/page-content.ts';
import { type Passage, textOf } from './sentences.ts';

/** Quotations, fenced, and the pages that they are from. */
interface Findings {
  text: string;
  sources: string[];
}

const MAX_LABEL = 50;
/** How many blocks may be quoted before a better one that follows them. */
const MAX_BEFORE = 3;
/** After this many passages in a row that do not fit, the room counts as full. */
const MAX_MISSES = 20;

/** The heading or term that a passage stands under. A short one, such as "Notes", gets the one above it too. */
export function labelOf({ content, block }: Passage): string {
  const label = content.labels[content.blocks[block]?.label ?? -1];
  if (!label) return '';
  const above = label.text.length < 20 ? content.labels[label.parent] : undefined;
  // A row is unreadable without all of its column names, and so is a list without the line that introduces it.
  const whole = content.blocks[block]?.kind === 'row' || /[:：]$/.test(label.text);
  const max = whole ? 3 * MAX_LABEL : MAX_LABEL;
  return clip(above ? `${clip(above.text, 28)} > ${label.text}` : label.text, max).replaceAll('\n', ' ');
}

const originOf = ({ content }: Passage): string => URL.parse(content.url)?.origin ?? 'about:blank';
const sourceOf = ({ content }: Passage): string => clip(content.url, MAX_URL);

/** As many passages as fit in `room` characters of findings, the first ones first. */
export function chosenFor<P extends Passage>(passages: P[], room: number): P[] {
  const chosen: P[] = [];
  const written = new Set<string>();
  let left = room;
  let misses = 0;
  for (const passage of passages) {
    const origin = originOf(passage);
    const source = sourceOf(passage);
    const label = labelOf(passage);
    const text = textOf(passage);
    const costs: [key: string, cost: number][] = [
      [`fence ${origin}`, fence('', origin).length + 1],
      [`source ${source}`, `Source: ${source}\n\n`.length],
      [`label ${source} ${label}`, label ? label.length + 4 : 0],
    ];
    const frame = costs.reduce((sum, [key, cost]) => sum + (written.has(key) ? 0 : cost), 3);
    const length = passage.end - passage.start;
    // A short text, such as a price, means something else under another heading.
    const key = `text ${length > 60 ? '' : label} ${text.trim()}`;
    if (written.has(key) || written.has(`label ${source} ${text.trim()}`)) continue;
    if (frame + length <= left) chosen.push(passage);
    else if (chosen.length === 0 && left > frame) {
      chosen.push({ ...passage, end: passage.start + cap(text, left - frame).length });
    } else if (++misses < MAX_MISSES) continue;
    else break;
    left -= frame + length;
    for (const [used] of costs) written.add(used);
    written.add(key);
  }
  return chosen;
}

export function findingsOf(passages: Passage[], room: number): Findings {
  const chosen = chosenFor(passages, room);
  const fenced = [...groupBy(chosen, originOf)].map(([origin, ofOrigin]) =>
    fence([...groupBy(ofOrigin, sourceOf)].map(quotePage).join('\n\n'), origin),
  );
  return { text: fenced.join('\n'), sources: [...new Set(chosen.map(sourceOf))] };
}

/** Puts the best block first, with those that stand next to it in their order, and then does the same with the rest. */
function inExcerpts(passages: Passage[]): Passage[] {
  const blocks = groupBy(passages, ({ block }) => block);
  const ordered: Passage[] = [];
  for (const { block: best } of passages) {
    if (!blocks.has(best)) continue;
    let block = best;
    while (blocks.has(block - 1) && best - block < MAX_BEFORE) block--;
    for (; blocks.has(block); blocks.delete(block++))
      ordered.push(...(blocks.get(block) ?? []).sort((a, b) => a.start - b.start));
  }
  return ordered;
}

function quotePage([source, passages]: [string, Passage[]]): string {
  const labelled = [...groupBy(passages, labelOf)];
  const sections = labelled.map(([label, all]) => {
    const isLead = (text: string): boolean => labelled.some(([other]) => other === text);
    const under = inExcerpts(all.filter((one) => !label.endsWith(textOf(one)) && !isLead(textOf(one))));
    const text = under.reduce((so, passage, at) => {
      const previous = under[at - 1];
      if (previous && previous.block > passage.block) return `${so.trimEnd()}\n… ${textOf(passage)}`;
      if (previous?.block !== passage.block) return `${so.trimEnd()}\n${textOf(passage)}`;
      return `${so}${previous.end === passage.start ? '' : '… '}${textOf(passage)}`;
    }, '');
    return `${label && `## ${label}\n`}${text.trim()}`.trim();
  });
  return `Source: ${source}\n${sections.join('\n')}`;
}
