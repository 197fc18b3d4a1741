import { printable } from '../../shared/marks.ts';
import type { Block, Label, Link } from '../../shared/page-content.ts';

const MAX_CHARACTERS = 2_000_000;
const MAX_LINKS = 30_000;
const MAX_LABEL = 400;

/** Gathers running text into blocks, under the labels that are in force. */
export class BlockWriter {
  readonly all: Block[] = [];
  readonly labels: Label[] = [];
  readonly links: Link[] = [];
  /** The label of the next block. */
  label = -1;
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

  link(anchor: HTMLAnchorElement | HTMLLinkElement, shown: boolean): void {
    if (this.links.length >= MAX_LINKS || anchor.hasAttribute('download')) return;
    const url = anchor.href;
    if (!url.startsWith('http') || anchor.getAttribute('href')?.startsWith('#')) return;
    const name = anchor.textContent.trim() || anchor.ariaLabel || anchor.querySelector('img')?.alt;
    const text = (name || anchor.title).slice(0, MAX_LABEL);
    const link: Link = {
      url,
      text: text.replace(/\s+/g, ' ').trim(),
      block: shown ? this.all.length : -1,
    };
    if (anchor.rel) link.rel = anchor.rel;
    this.links.push(link);
  }
}
