import type { PageContent } from '../../shared/page-content.ts';
import { createVisibility, isIllegible } from '../dom/concealment.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { isElement, isText, someChild } from '../dom/tree.ts';
import { isOpener, openersAmong } from '../goal/lazy.ts';
import { searchFormOf } from '../goal/search-box.ts';
import { noteHost } from '../model/shadow-hosts.ts';
import { Outline } from './blocks.ts';

const MAX_ELEMENTS = 150_000;
const MAX_DEPTH = 600;
const SMALLEST_FRAME = 40;
/** A longer row lays out a page; it is not one record. */
const MAX_ROW = 1500;

const SKIPPED = new Set(
  'script style noscript template svg canvas object video audio select textarea datalist rt'.split(' '),
);
const MARGIN_ROLES = /^(navigation|banner|contentinfo|complementary|search|menu|menubar)$/;
const MARGIN_NAMES =
  /(^|[\s_-])(nav|navbar|menu|sidebar|footer|breadcrumbs?|cookies?|consent|ads?)($|[\s_-])/i;

/** Reads the whole document, with the parts that a person would have to open first. */
export function pageContent(): PageContent {
  const walk = new Walk();
  const { outline } = walk;
  for (const link of document.querySelectorAll<HTMLLinkElement>('link[rel=index], link[rel=contents]')) {
    outline.link(link, false);
  }
  walk.visit(document.body ?? document.documentElement, 0);
  outline.end();
  const scripted = document.querySelector('script:not([type*=json]), [onclick]') !== null;
  return {
    url: location.href,
    title: '',
    labels: outline.labels,
    blocks: outline.blocks,
    links: outline.links,
    search: searchFormOf(walk.inputs),
    frames: walk.frames.map(nodeIdOf),
    openers: scripted ? openersAmong(walk.openers) : [],
    scripted,
    mayGrow: scripted && (walk.scrolls || document.documentElement.scrollHeight > innerHeight),
    asksForPassword: walk.inputs.some((input) => input.type === 'password' && input.checkVisibility()),
    truncated: walk.truncated || outline.full,
  };
}

class Walk {
  readonly outline = new Outline();
  readonly inputs: HTMLInputElement[] = [];
  readonly frames: Element[] = [];
  readonly openers: Element[] = [];
  /** It has a pane that scrolls. */
  scrolls = false;
  truncated = false;
  private readonly visibilityOf = createVisibility();
  /** The label that was in force where each open list or table began, and a table's column names. */
  private readonly starts = new Map<Element | null, number>();
  private elements = 0;
  /** Inside a heading, term or row, whose parts all make one block. */
  private joining = false;
  private folded = false;

  visit(element: Element, depth: number): void {
    const tag = element.localName;
    if (SKIPPED.has(tag)) return;
    if (++this.elements > MAX_ELEMENTS || depth > MAX_DEPTH || this.outline.full) {
      this.truncated = true;
      return;
    }
    if (element instanceof HTMLInputElement) this.inputs.push(element);
    const style = getComputedStyle(element);
    // Folded parts pass `visibility: hidden` on to all that they hold.
    const visibility = this.folded && style.display !== 'none' ? 'shown' : this.visibilityOf(element, style);
    if (visibility === 'concealed') {
      for (const anchor of element.querySelectorAll('a')) this.link(anchor, false);
      return;
    }
    if (tag === 'iframe' || tag === 'frame') {
      if (element.clientWidth > SMALLEST_FRAME && element.clientHeight > SMALLEST_FRAME)
        this.frames.push(element);
      return;
    }
    noteHost(element);
    if (!this.outline.inMargin && isOpener(element)) this.openers.push(element);
    const { folded } = this;
    this.folded ||= visibility === 'folded';
    this.read(element, style, depth);
    this.folded = folded;
  }

  private read(element: Element, style: CSSStyleDeclaration, depth: number): void {
    const { outline } = this;
    const tag = element.localName;
    const inside = (): void => this.children(element, style, depth);
    if (tag === 'br') {
      if (element.nextSibling?.nodeName === 'BR' && !this.joining) outline.end();
      else outline.write('\n', true);
    } else if (tag === 'a' && element.hasAttribute('href') && !outline.inLink) {
      this.link(element, true);
      outline.inLink = true;
      this.read(element, style, depth);
      outline.inLink = false;
    } else if (style.display === 'inline' || style.display === 'contents') {
      inside();
    } else if (this.joining || style.display.startsWith('inline')) {
      outline.write(tag === 'td' || tag === 'th' ? ' | ' : ' ');
      inside();
      outline.write(' ');
    } else {
      this.scrolls ||=
        /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 50;
      outline.end();
      this.block(element, inside);
    }
  }

  private block(element: Element, inside: () => void): void {
    const { outline } = this;
    const tag = element.localName;
    const level = headingLevel(element);
    if (level) {
      outline.open(this.joined(inside, 'heading'), level);
    } else if (tag === 'dt' || tag === 'summary' || tag === 'caption' || tag === 'legend') {
      // Terms in a row share a definition, unless they are the links of a table of contents.
      const last = outline.blocks.at(-1);
      const follows =
        element.previousElementSibling?.localName === tag && last && last.linked < last.text.length / 2;
      const earlier = follows ? `${outline.labels[outline.label]?.text}, ` : '';
      if (tag === 'dt') this.backTo(element.parentElement);
      outline.open(earlier + this.joined(inside, 'heading'));
    } else if (element instanceof HTMLTableRowElement && isRecord(element)) {
      this.row(element, inside);
    } else {
      this.container(element, inside);
    }
  }

  private backTo(container: Element | null): void {
    this.outline.label = this.starts.get(container) ?? this.outline.label;
  }

  private row(row: HTMLTableRowElement, inside: () => void): void {
    const table = row.closest('table');
    const names = [...row.cells].every((cell) => cell.localName === 'th');
    if (names) this.backTo(table);
    const text = this.joined(inside, names ? 'heading' : 'row');
    if (names) this.outline.open(text);
    if (names && row.cells.length > 1) this.starts.set(table, this.outline.label);
  }

  private container(element: Element, inside: () => void): void {
    const { outline } = this;
    const tag = element.localName;
    const { label, inMargin } = outline;
    const count = outline.blocks.length;
    const last = outline.blocks.at(-1);
    if (/^(ul|ol|dl|table)$/.test(tag) && last?.kind === 'text') {
      const nested = element.parentElement?.localName === 'li';
      if (nested || /[:：]$/.test(last.text)) outline.open(last.text.split(/[.。]\s/).at(-1) ?? '');
    }
    if (element.role === 'tabpanel') outline.open(tabNameOf(element));
    if (tag === 'dl' || tag === 'table' || element.parentElement?.localName === 'dl') {
      this.starts.set(element, outline.label);
    }
    outline.inMargin = !element.matches('main, [role=main]') && (inMargin || isMargin(element));
    inside();
    outline.end();
    outline.inMargin = inMargin;
    // A heading governs its container, unless the container is there only to hold the heading.
    const holdsText = outline.blocks.length > count && outline.blocks.at(-1)?.kind !== 'heading';
    const passesOn = /^(header|hgroup|thead|tbody)$/.test(tag);
    if (tag === 'dl' || (holdsText && !passesOn)) outline.label = label;
  }

  private joined(inside: () => void, kind: 'heading' | 'row'): string {
    this.joining = true;
    inside();
    this.joining = false;
    return this.outline.end(kind);
  }

  private children(element: Element, style: CSSStyleDeclaration, depth: number): void {
    let legible: boolean | undefined;
    let preformatted: boolean | undefined;
    someChild(element, (node) => {
      if (isElement(node)) this.visit(node, depth + 1);
      if (!isText(node)) return this.elements > MAX_ELEMENTS;
      if (/\S/.test(node.data)) legible ??= !isIllegible(element, style);
      preformatted ??=
        !this.joining && node.data.includes('\n') ? style.whiteSpace.startsWith('pre') : undefined;
      if (legible !== false) this.outline.write(node.data, preformatted);
      return false;
    });
  }

  private link(anchor: Element, shown: boolean): void {
    if (anchor instanceof HTMLAnchorElement) this.outline.link(anchor, shown);
  }
}

function headingLevel(element: Element): number {
  if (/^h[1-6]$/.test(element.localName)) return Number(element.localName[1]);
  return element.role === 'heading' ? Number(element.ariaLevel ?? 2) : 0;
}

function isRecord(row: HTMLTableRowElement): boolean {
  return !row.querySelector('table, h1, h2, h3, h4, ul a, dl a') && row.textContent.length <= MAX_ROW;
}

function isMargin(element: Element): boolean {
  const tag = element.localName;
  if (tag === 'nav' || tag === 'footer' || MARGIN_ROLES.test(element.role ?? '')) return true;
  if (tag === 'aside') return !element.closest('main, article, [role=main]');
  // A wrapper of the whole page may well be named after its side bar.
  const name = `${element.id} ${element.getAttribute('class')}`;
  return (
    MARGIN_NAMES.test(name) &&
    tag !== 'body' &&
    tag !== 'section' &&
    !element.querySelector('h1, main, article')
  );
}

function tabNameOf(panel: Element): string {
  const root = panel.getRootNode() as Document | ShadowRoot;
  const tab =
    root.getElementById(panel.getAttribute('aria-labelledby') ?? '') ??
    root.querySelector(`[aria-controls="${CSS.escape(panel.id)}"]`);
  return tab?.textContent.trim() ?? '';
}
