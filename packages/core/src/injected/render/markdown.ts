/** A page's main content as Markdown. */

import { MARK, oneLine, printable } from '../../shared/marks.ts';
import { controlRole, FIELD_ROLES, headingLevel } from '../aria/roles.ts';
import { fieldValue, isPassword } from '../aria/values.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { isElement, isRendered, isText, parentOf, someChild } from '../dom/tree.ts';
import { flows, visibilityOf } from '../dom/visibility.ts';
import { Tables } from '../model/tables.ts';

const MAX_CHARS = 1_000_000;
const MAX_NODES = 100_000;
const MAX_DEPTH = 500;
const NO_CONTENT = 'script, style, noscript, template, svg, canvas, video, audio, select';
const CHROME =
  'nav, aside, [role=navigation], [role=banner], [role=contentinfo], [role=search], body > header, body > footer';
const EMPHASIS: Record<string, string> = {
  b: '**',
  strong: '**',
  em: '*',
  i: '*',
  del: '~~',
  s: '~~',
  code: '`',
};

const size = (element: Element): number => element.textContent?.length ?? 0;

export function mainContent(): Element {
  const body = document.body ?? document.documentElement;
  const articles = [...body.querySelectorAll('article')];
  const stated = [...body.querySelectorAll('main, [role=main]')].find(isRendered);
  const only = articles.length === 1 && size(articles[0] as Element) > 500 ? articles[0] : undefined;
  return stated && size(stated) > 0 ? stated : (only ?? body);
}

const block = (text: string): string => (text.trim() ? `\n\n${text.trim()}\n\n` : '');
const tidy = (text: string): string => text.replace(/ *\n(?: *\n)+ */g, '\n\n').trim();

/** Wraps text in markers that must touch it, keeping the spaces around it. */
function wrap(text: string, open: string, close = open): string {
  const core = text.trim();
  if (!core) return text;
  return `${/^\s/.test(text) ? ' ' : ''}${open}${oneLineKept(core)}${close}${/\s$/.test(text) ? ' ' : ''}`;
}

const oneLineKept = (text: string): string => text.replace(/\s+/g, ' ').trim();

class Writer {
  partial = false;
  private chars = 0;
  private nodes = 0;
  private started: boolean;
  private ended = false;
  private readonly tables = new Tables();
  /** Code is set aside so that tidying the space between blocks leaves it alone. */
  private readonly code: string[] = [];

  constructor(private readonly range: { from?: Node | undefined; until?: Node | undefined; whole: boolean }) {
    this.started = !range.from;
  }

  write(root: Element): string {
    const text = tidy(this.element(root, 0));
    return text.replace(/^( *)\uFDD0(\d+)\uFDD1|\uFDD0(\d+)\uFDD1/gm, (_, indent = '', first, later) =>
      (this.code[first ?? later] as string).replace(/^/gm, indent),
    );
  }

  private children(element: Element, depth: number): string {
    let text = '';
    someChild(element, (child) => {
      this.started ||= child === this.range.from;
      this.partial ||= ++this.nodes > MAX_NODES || this.chars > MAX_CHARS || depth > MAX_DEPTH;
      this.ended ||= child === this.range.until || this.partial;
      if (this.ended) return true;
      if (isElement(child)) text += this.element(child, depth + 1);
      else if (isText(child) && this.started) text += this.text(child);
      return false;
    });
    return text;
  }

  private text(node: Text): string {
    const style = getComputedStyle(parentOf(node) as Element);
    if (style.visibility !== 'visible' || style.fontSize === '0px') return '';
    const text = this.bounded(node.data);
    return style.whiteSpaceCollapse === 'collapse' ? text.replace(/\s+/g, ' ') : text;
  }

  private bounded(text: string): string {
    const kept = text.slice(0, Math.max(0, MAX_CHARS - this.chars));
    this.partial ||= kept.length < text.length;
    this.chars += kept.length;
    return printable(kept);
  }

  private codeBlock(source: string, language = ''): string {
    const code = this.bounded(source).replace(/\n+$/, '');
    const ticks = '`'.repeat(
      (code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3),
    );
    return block(`${MARK.open}${this.code.push(`${ticks}${language}\n${code}\n${ticks}`) - 1}${MARK.close}`);
  }

  private element(element: Element, depth: number): string {
    const tag = element.localName;
    if (depth > 0 && (element.matches(NO_CONTENT) || (this.range.whole && element.matches(CHROME))))
      return '';
    const style = getComputedStyle(element);
    if (visibilityOf(element, style, style.display) !== 'shown') return '';
    if (!this.started) return this.children(element, depth);
    if (tag === 'br') return '\n';
    if (tag === 'iframe' || tag === 'frame') return block(`${MARK.frame}${nodeIdOf(element)}`);
    if (tag === 'img') return wrap(oneLine(element.getAttribute('alt') ?? ''), '![', ']');
    if (tag === 'pre') {
      const classes = `${element.className} ${element.querySelector('code')?.className}`;
      return this.codeBlock((element as HTMLElement).innerText, /lang(?:uage)?-(\w+)/.exec(classes)?.[1]);
    }
    if (FIELD_ROLES.has(controlRole(element) ?? '')) {
      const value = isPassword(element) ? '' : fieldValue(element);
      return value.includes('\n') ? this.codeBlock(value) : ` ${this.bounded(value)} `;
    }
    const cells = this.tables.cellsOf(element);
    if (cells) return this.row(element, cells, depth);
    if (element instanceof HTMLDetailsElement && !element.open && this.range.whole) {
      return block(this.children(element, depth));
    }
    return this.shape(element, this.children(element, depth), style.display);
  }

  private shape(element: Element, text: string, display: string): string {
    const tag = element.localName;
    const level = headingLevel(element);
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
    return flows(element, display) ? text : block(text);
  }

  private row(row: Element, cells: (Element | undefined)[], depth: number): string {
    const texts = cells.map((cell) => (cell ? oneLineKept(this.children(cell, depth + 1)) : ''));
    const line = (parts: string[]): string => `${`${MARK.cell}${parts.join(MARK.cell)}${MARK.cell}`}\n`;
    const first = row.closest('table, [role=table], [role=grid]')?.querySelector('tr, [role=row]') === row;
    return line(texts) + (first ? line(texts.map(() => '---')) : '');
  }
}

export function toMarkdown(
  root: Element,
  range: { from?: Node | undefined; until?: Node | undefined; whole: boolean },
): string {
  const writer = new Writer(range);
  const text = writer.write(root);
  const limits = `${MAX_CHARS} characters, ${MAX_NODES} nodes and ${MAX_DEPTH} levels`;
  return writer.partial ? `${text}\n\n(partial: read stops at ${limits}; snapshot goes on)\n` : `${text}\n`;
}
