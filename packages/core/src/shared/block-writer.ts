import { MARGIN_NAMES } from './lexicon.ts';
import { printable } from './marks.ts';
import { type Block, type Label, type Link, ROUTE } from './page-content.ts';

const MAX_CHARACTERS = 2_000_000;
const MAX_LINKS = 30_000;
const MAX_LABEL = 400;
const MARGIN_ROLES = /^(navigation|banner|contentinfo|complementary|search|menu|menubar)$/;

/** Frameworks turn a link with one of these into a request that changes something. */
export const ACTING_ATTRIBUTES: readonly string[] =
  'data-method data-turbo-method data-confirm data-turbo-confirm hx-post hx-put hx-patch hx-delete'.split(
    ' ',
  );

/** Gathers running text into blocks, under the labels that are in force. */
export class BlockWriter {
  readonly all: Block[] = [];
  readonly labels: Label[] = [];
  readonly links: Link[] = [];
  /** The label of the next block. */
  label = -1;
  /** The block that introduces the list being written. */
  lead: number | undefined;
  inMargin = false;
  inLink = false;
  private readonly levels: number[] = [];
  private text = '';
  private linked = 0;
  private room = MAX_CHARACTERS;

  get full(): boolean {
    return this.room <= 0;
  }

  write(text: string, preformatted = false): void {
    const kept = text.slice(0, Math.max(this.room, 0));
    this.room -= kept.length;
    if (!preformatted) {
      const words = kept.replace(/\s+/g, ' ');
      this.text += words;
      if (this.inLink) this.linked += words.length;
      return;
    }
    for (const [index, paragraph] of kept.split(/\n[ \t]*\n/).entries()) {
      if (index > 0) this.end();
      this.text += paragraph;
    }
  }

  /** Closes the block being written. Returns its text. */
  end(kind: Block['kind'] = 'text'): string {
    if (this.text === '') return '';
    const text = printable(this.text)
      .replace(/[^\S\n]+/g, ' ')
      .replace(/ ?\n\s*/g, '\n')
      .replace(/^[\s|]+|[¶§]\s*$/g, '')
      .trim();
    if (text !== '') {
      const block: Block = { text, label: this.label, kind, linked: Math.min(this.linked, text.length) };
      if (this.inMargin) block.margin = true;
      if (this.lead !== undefined) block.lead = this.lead;
      this.all.push(block);
    }
    this.text = '';
    this.linked = 0;
    return text;
  }

  /** Puts what follows under `text`. A heading's level closes the headings of that level and below. */
  open(text: string, level = Number.POSITIVE_INFINITY): void {
    if (text === '') return;
    while (Number.isFinite(level) && this.label >= 0 && (this.levels[this.label] ?? 0) >= level) {
      this.label = this.labels[this.label]?.parent ?? -1;
    }
    this.labels.push({ text: text.slice(0, MAX_LABEL), parent: this.label });
    this.levels.push(level);
    this.label = this.labels.length - 1;
    const last = this.all.at(-1);
    if (last?.kind === 'heading' && text.endsWith(last.text)) last.label = this.label;
  }

  /**
   * Call it where a list or table starts. A line that ends in a colon, or the item that holds the list, becomes its
   * label. The caller puts `label` and `lead` back at the end.
   */
  startList(nested: boolean): void {
    const last = this.all.at(-1);
    if (last?.kind !== 'text' || last.label !== this.label) return;
    if (nested || last.lead === undefined) this.lead = this.all.length - 1;
    if (nested || /[:：]$/.test(last.text)) this.open(last.text.split(/[.。]\s/).at(-1) ?? '');
  }

  /** `href` is as the page wrote it, and `url` is what that resolves to. */
  link(href: string, { url, text, rel, acts }: Omit<Link, 'block'>, shown: boolean): void {
    if (this.links.length >= MAX_LINKS || !url.startsWith('http')) return;
    if (href.startsWith('#') && !ROUTE.test(href)) return;
    const name = text.replace(/\s+/g, ' ').trim().slice(0, MAX_LABEL);
    this.links.push({
      url,
      text: name,
      block: shown ? this.all.length : -1,
      ...(rel && { rel }),
      ...(acts && { acts }),
    });
  }
}

/** By its tag, role, id and class. `holdsContent` says that the page's main text or title is inside it. */
export function isMargin(tag: string, role: string, names: string, holdsContent: () => boolean): boolean {
  if (tag === 'nav' || tag === 'footer' || MARGIN_ROLES.test(role)) return true;
  // A wrapper of the whole page may well be named after its side bar.
  return MARGIN_NAMES.test(names) && tag !== 'body' && tag !== 'section' && !holdsContent();
}
