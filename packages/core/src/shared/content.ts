/** Makes a page's content from a file's text, or from two readings. */
import type { PageContent, Section } from './page-content.ts';

const MAX_CHARACTERS = 2_000_000;

/** A file's text as the content of a page. Blank lines part its blocks. */
export function contentOfText(url: string, title: string, file: string | Section[]): PageContent {
  const content: PageContent = {
    ...{ url, title, labels: [], blocks: [], links: [], frames: [], openers: [] },
    ...{ asksForPassword: false, scripted: false, mayGrow: false, truncated: false },
  };
  let room = MAX_CHARACTERS;
  for (const { label, text } of typeof file === 'string' ? [{ text: file }] : file) {
    if (label) content.labels.push({ text: label, parent: -1 });
    for (const part of text.slice(0, Math.max(room, 0)).split(/\r?\n\s*\n/)) {
      const words = part.trim();
      if (words)
        content.blocks.push({ text: words, label: content.labels.length - 1, kind: 'text', linked: 0 });
    }
    room -= text.length;
  }
  return { ...content, truncated: room < 0 };
}

/** Adds what `more` has and `content` lacks: a frame, or the same page after `opener` was clicked. */
export function extended(content: PageContent, more: PageContent, opener?: string): PageContent {
  const keyOf = (of: PageContent, index: number): string => {
    const block = of.blocks[index];
    return `${of.labels[block?.label ?? -1]?.text}\n${block?.text}`;
  };
  const known = new Map(content.blocks.map((_, index) => [keyOf(content, index), index]));
  const moved = (label: number): number => (label < 0 ? label : label + content.labels.length);
  const labels = [
    ...content.labels,
    ...more.labels.map(({ text, parent }) => ({ text, parent: moved(parent) })),
  ];
  const blocks = [...content.blocks];
  const openerLabels = new Map<number, number>();
  function labelFor(label: number): number {
    if (!opener || more.labels[label]?.text === opener) return moved(label);
    if (!openerLabels.has(label))
      openerLabels.set(label, labels.push({ text: opener, parent: moved(label) }) - 1);
    return openerLabels.get(label) ?? -1;
  }
  const places: number[] = [];
  for (const [index, block] of more.blocks.entries()) {
    const place = known.get(keyOf(more, index));
    places.push(
      place ?? blocks.push({ ...block, label: labelFor(block.label), lead: places[block.lead ?? -1] }) - 1,
    );
  }
  const linked = new Set(content.links.map(({ url }) => url));
  const links = more.links.filter(({ url }) => !linked.has(url));
  return {
    ...content,
    labels,
    blocks,
    links: [...content.links, ...links.map((link) => ({ ...link, block: places[link.block] ?? -1 }))],
    asksForPassword: content.asksForPassword || more.asksForPassword,
    truncated: content.truncated || more.truncated,
  };
}
