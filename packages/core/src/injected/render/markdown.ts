/** Renders a range of the page as Markdown. */

import { MARK, oneLine, printable } from '../../shared/marks.ts';
import { controlRole, FIELD_ROLES, GRIDS } from '../aria/roles.ts';
import { fieldValue } from '../aria/values.ts';
import { editorOf } from '../dom/editors.ts';
import { isWithheld } from '../dom/entries.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import type { PageNode, PageRange } from '../model/page-node.ts';
import { MAX_DEPTH, type Renderer, Traversal } from '../model/traversal.ts';
import { outlinedAt } from './outline.ts';
import { PartNotes } from './part-notes.ts';

const MAX_CHARS = 1_000_000;
const MAX_NODES = 100_000;
const EMPHASIS: Record<string, string> = {
  b: '**',
  strong: '**',
  em: '*',
  i: '*',
  code: '`',
};

const block = (text: string): string => (text.trim() ? `\n\n${text.trim()}\n\n` : '');
const tidy = (text: string): string => text.replace(/ *\n(?: *\n)+ */g, '\n\n').trim();

/** Wraps text in markers that must touch it, keeping the spaces around it. */
function wrap(text: string, open: string, close = open): string {
  const core = text.trim();
  if (!core) return text;
  return `${/^\s/.test(text) ? ' ' : ''}${open}${oneLineKept(core)}${close}${/\s$/.test(text) ? ' ' : ''}`;
}

const oneLineKept = (text: string): string => text.replace(/\s+/g, ' ').trim();

class MarkdownRenderer implements Renderer {
  private readonly traversal: Traversal;
  private readonly leftOut: Set<Node | undefined>;
  /** What the element being rendered holds so far. */
  private written = '';
  private inCode = false;
  private partial = false;
  private chars = 0;
  /** Code is set aside so that tidying the space between blocks leaves it alone. */
  private readonly code: { text: string; exact: boolean }[] = [];
  private readonly tables = new Set<Element>();
  private readonly parts = new PartNotes();

  constructor(range: PageRange, leftOut: number[]) {
    this.leftOut = new Set(leftOut.map(outlinedAt));
    this.traversal = new Traversal(range, this, { unfold: 'details' });
  }

  render(): string {
    this.traversal.run();
    const text = this.parts
      .finish(tidy(this.written))
      .replace(/^( *)\uFDD0(\d+)\uFDD1|\uFDD0(\d+)\uFDD1/gm, (_, indent = '', first, later) => {
        const { text, exact } = this.code[first ?? later] as { text: string; exact: boolean };
        return exact ? text : text.replace(/^/gm, indent);
      });
    if (!this.partial && !this.traversal.stop) return `${text}\n`;
    const limits = `${MAX_CHARS} characters, ${MAX_NODES} nodes and ${MAX_DEPTH} levels`;
    return `${text}\n\n(partial: read stops at ${limits}; snapshot goes on)\n`;
  }

  isFull(nodesVisited: number): boolean {
    return nodesVisited > MAX_NODES || this.chars >= MAX_CHARS;
  }

  text(text: string, preformatted: boolean, source: Node): void {
    if (this.leftOut.has(source)) return;
    const kept = this.bounded(text);
    this.written += preformatted ? kept : kept.replace(/\s+/g, ' ');
  }

  frame({ element, unseen }: PageNode): void {
    if (!unseen && !this.leftOut.has(element)) this.written += block(`${MARK.frame}${nodeIdOf(element)}`);
  }

  tooDeep(): void {
    this.partial = true;
  }

  element(node: PageNode): void {
    if ((node.depth > 1 && node.tag === 'svg') || node.unseen) return;
    if (this.leftOut.has(node.element)) {
      if (node.block) this.written += '\n\n';
      return;
    }
    const note = this.inCode ? undefined : this.parts.on(node);
    if (note) this.written += block(note);
    if (node.resumed) this.traversal.children(node);
    else if (this.inCode) this.codePart(node);
    else {
      const markdown = this.markdownOf(node);
      this.written += markdown;
    }
  }

  /** Returns what `write` adds, instead of keeping it. */
  private capture(write: () => void): string {
    const before = this.written;
    this.written = '';
    write();
    const captured = this.written;
    this.written = before;
    return captured;
  }

  private markdownOf(node: PageNode): string {
    const { element, tag } = node;
    const inside = (): string => this.capture(() => this.traversal.children(node));
    if (tag === 'br') return '\n';
    if (tag === 'img')
      return node.invisible ? '' : wrap(oneLine(element.getAttribute('alt') ?? ''), '![', ']');
    const role = controlRole(element);
    if (role === 'textbox' && editorOf(element) && !node.invisible)
      return this.codeBlock(this.bounded(fieldValue(element)), '', true);
    if (tag === 'pre') {
      const classes = `${element.className} ${element.querySelector('code')?.className}`;
      this.inCode = true;
      const source = inside();
      this.inCode = false;
      return this.codeBlock(source, /lang(?:uage)?-(\w+)/.exec(classes)?.[1]);
    }
    if (FIELD_ROLES.has(role ?? '')) {
      const leftOut = node.invisible || isWithheld(element) || (tag === 'select' && node.depth > 1);
      const value = leftOut ? '' : this.bounded(fieldValue(element));
      return value.includes('\n') ? this.codeBlock(value, '', tag === 'textarea') : ` ${value} `;
    }
    return node.cells ? this.row(node, node.cells) : this.shape(node, inside());
  }

  /** Highlighters make each line of code a block, or end it with a break. */
  private codePart(node: PageNode): void {
    const endLine = (): void => {
      if (node.block && this.written !== '' && !this.written.endsWith('\n')) this.written += '\n';
    };
    if (node.tag === 'br') this.written += '\n';
    endLine();
    this.traversal.children(node);
    endLine();
  }

  private bounded(text: string): string {
    const kept = text.slice(0, Math.max(0, MAX_CHARS - this.chars));
    this.partial ||= kept.length < text.length;
    this.chars += kept.length;
    return printable(kept);
  }

  /** `exact`: it may be filled back, so what stands between the fences is the text to the character. */
  private codeBlock(source: string, language = '', exact = false): string {
    const code = exact ? source : source.replace(/\n+$/, '');
    const ticks = '`'.repeat(
      (code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3),
    );
    const text = `${ticks}${language}\n${code}\n${ticks}`;
    return block(`${MARK.open}${this.code.push({ text, exact }) - 1}${MARK.close}`);
  }

  private shape(node: PageNode, text: string): string {
    const { element, tag, display, headingLevel: level } = node;
    if (level) return block(wrap(text, `${'#'.repeat(level)} `, ''));
    if (element instanceof HTMLAnchorElement && /^(https?|mailto|tel):/.test(element.href)) {
      const target = element.href.replace(/[()]/g, (bracket) => (bracket === '(' ? '%28' : '%29'));
      const link = wrap(text, '[', `](${target})`);
      return display.startsWith('inline') ? link : block(link);
    }
    if (tag === 'li' && text.trim()) {
      const list = element.parentElement;
      const bullet =
        list instanceof HTMLOListElement ? `${list.start + [...list.children].indexOf(element)}. ` : '- ';
      return `${bullet}${tidy(text).replace(/\n+/g, `\n${' '.repeat(bullet.length)}`)}\n`;
    }
    if (tag === 'ul' || tag === 'ol') return block(text.replace(/^ (?=-|\d+\.)/gm, ''));
    if (tag === 'blockquote') return block(tidy(text).replace(/^/gm, '> '));
    if (EMPHASIS[tag] && display === 'inline' && !text.includes('\n')) return wrap(text, EMPHASIS[tag]);
    if (display.endsWith('-group') || display === 'table')
      return display === 'table' ? block(text.replace(/^ +/gm, '')) : text;
    if (node.spaced) return `${this.written.endsWith(' ') ? '' : ' '}${text} `;
    return node.block ? block(text) : text;
  }

  private row(node: PageNode, cells: (Element | undefined)[]): string {
    const { element: row } = node;
    const texts = cells.map((cell) =>
      cell ? oneLineKept(this.capture(() => this.traversal.cell(cell, node))) : '',
    );
    const line = (parts: string[]): string => `${MARK.cell}${parts.join(MARK.cell)}${MARK.cell}\n`;
    const table = row.closest(GRIDS) ?? row.closest('table');
    const first = table !== null && !this.tables.has(table);
    if (table) this.tables.add(table);
    return line(texts) + (first ? line(texts.map(() => '---')) : '');
  }
}

/** `leftOut` names nodes by their places in the last outline. */
export function markdown(range: PageRange, leftOut: number[]): string {
  return new MarkdownRenderer(range, leftOut).render();
}
