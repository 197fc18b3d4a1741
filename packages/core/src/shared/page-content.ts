/** The longest URL that a goal's result gives in a list. */
export const MAX_URL = 300;

/** A fragment by which a script tells its pages apart, such as `#/prices`. */
export const ROUTE: RegExp = /#!?\/|#!/;

/** A part of a file's text, such as a page of a PDF. */
export interface Section {
  label?: string;
  text: string;
}

/** A heading, definition term, table header or list lead-in: what the text under it is about. */
export interface Label {
  text: string;
  /** The index of the label above it, or -1. */
  parent: number;
}

/** A paragraph, list item, table row or heading. */
export interface Block {
  text: string;
  /** The index of its nearest label, or -1. A heading's label is itself. */
  label: number;
  kind: 'text' | 'heading' | 'row';
  /** How many of its characters are link text. */
  linked: number;
  /** It stands in a menu, side bar, footer or the like. */
  margin?: true;
  /** In a list or table: the index of the block that introduces it. */
  lead?: number;
}

export interface Link {
  url: string;
  text: string;
  /** The index of the block that holds it, or -1 for a link in a closed menu. */
  block: number;
  rel?: string;
  /** Its markup says that it changes something. */
  acts?: boolean;
}

/** A search box. With `url`, adding the parameter to it runs the search; without, it must be typed in. */
export interface SearchForm {
  url?: string;
  parameter: string;
}

export interface Opener {
  name: string;
  /** Each click adds more, as with "Load more". */
  repeats: boolean;
}

/** All that a goal needs to know of one document. */
export interface PageContent {
  url: string;
  title: string;
  /** The language that it declares, such as `de-CH`. */
  language?: string;
  labels: Label[];
  blocks: Block[];
  links: Link[];
  search?: SearchForm;
  /** The nodeIds of its frames. */
  frames: number[];
  /** Tabs and buttons whose content is not on the page until they are clicked. */
  openers: Opener[];
  scripted: boolean;
  /** Scrolling may load more of it. */
  mayGrow: boolean;
  /** It has a form to sign in with. Of HTML that was only fetched: any password field. */
  asksForPassword: boolean;
  /** The document is past the limits, and only its start was read. */
  truncated: boolean;
}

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
