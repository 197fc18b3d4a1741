/** Renders the whole page as blocks of text under their labels, with the parts that a person would have to open. */

import { ACTING_ATTRIBUTES, BlockWriter, isMargin } from '../../shared/block-writer.ts';
import { statedRole, TABLES } from '../aria/roles.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import type { PageNode } from '../model/page-node.ts';
import { holdsData } from '../model/tables.ts';
import { type Renderer, Traversal } from '../model/traversal.ts';

const MAX_ELEMENTS = 150_000;
const SMALLEST_FRAME = 40;
/** A longer row is not quoted as one. */
const MAX_ROW = 1500;
/** A picker has at least so many choices, and none longer. */
const PICKER = { choices: 12, longest: 20 };

/** Their words are no sentences: a drawing's labels, and the readings above ruby text. */
const UNQUOTED = new Set(['svg', 'object', 'rt']);
const ACTING = ACTING_ATTRIBUTES.map((name) => `[${name}]`).join();
const TERMS = new Set(['dt', 'summary', 'caption', 'legend']);

export class PassageRenderer implements Renderer {
  readonly blocks: BlockWriter = new BlockWriter();
  /** The ids of the frames' elements. */
  readonly frames: number[] = [];
  private readonly traversal = new Traversal({}, this, { unfold: 'all' });
  /** The label that was in force where each open list or table began, and a table's column names. */
  private readonly starts = new Map<Element | null, number>();
  private elements = 0;
  private cutOff = false;
  /** Inside a heading, term or row, whose parts all make one block. */
  private joining = false;

  /** `onNode` hears of each node that can be seen or opened, and whether it stands in a menu or the like. */
  constructor(private readonly onNode: (node: PageNode, inMargin: boolean) => void) {}

  /** False if the page is past the limits, so that a part of it was left out. */
  render(): boolean {
    this.traversal.run();
    this.blocks.end();
    return !this.cutOff && !this.traversal.stop && !this.blocks.full;
  }

  isFull(): boolean {
    return this.elements > MAX_ELEMENTS || this.blocks.full;
  }

  text(text: string, preformatted: boolean): void {
    this.blocks.write(text, preformatted && !this.joining && text.includes('\n'));
  }

  frame({ element, unseen }: PageNode): void {
    if (!unseen && Math.min(element.clientWidth, element.clientHeight) > SMALLEST_FRAME)
      this.frames.push(nodeIdOf(element));
  }

  tooDeep(): void {
    this.cutOff = true;
  }

  /** The links of a closed menu still lead somewhere. */
  hidden(element: Element): void {
    for (const anchor of element.querySelectorAll('a')) this.link(anchor, false);
  }

  element(node: PageNode): void {
    const { blocks } = this;
    const { element, tag } = node;
    if (UNQUOTED.has(tag)) return;
    this.elements++;
    if (node.unseen || isClosedPicker(node)) {
      this.hidden(element);
      return;
    }
    if (!node.invisible) this.onNode(node, blocks.inMargin);
    const startsLink = tag === 'a' && !blocks.inLink && element.hasAttribute('href');
    if (startsLink) this.link(element, !node.invisible);
    blocks.inLink ||= startsLink;
    this.read(node);
    if (startsLink) blocks.inLink = false;
  }

  private read(node: PageNode): void {
    const { blocks } = this;
    const inside = (): void => this.traversal.children(node);
    if (node.tag === 'br') {
      if (node.element.nextSibling?.nodeName === 'BR' && !this.joining) blocks.end();
      else blocks.write('\n', true);
    } else if (node.block && !this.joining) {
      blocks.end();
      this.block(node, inside);
    } else if (node.block || node.spaced || node.display.startsWith('inline-')) {
      blocks.write(' ');
      inside();
      blocks.write(' ');
    } else inside();
  }

  private block(node: PageNode, inside: () => void): void {
    const { blocks } = this;
    const { element, tag } = node;
    const cells = quotedCells(node);
    if (node.headingLevel) {
      blocks.open(this.joined(inside, 'heading'), node.headingLevel);
    } else if (TERMS.has(tag)) {
      // Terms in a row share a definition, unless they are the links of a table of contents.
      const last = blocks.all.at(-1);
      const follows =
        element.previousElementSibling?.localName === tag && last && last.linked < last.text.length / 2;
      const earlier = follows ? `${blocks.labels[blocks.label]?.text}, ` : '';
      if (tag === 'dt') this.backTo(element.parentElement);
      blocks.open(earlier + this.joined(inside, 'heading'));
    } else if (cells) this.row(node, cells);
    else this.container(element, inside);
  }

  private backTo(container: Element | null): void {
    this.blocks.label = this.starts.get(container) ?? this.blocks.label;
  }

  private row(node: PageNode, cells: Element[]): void {
    const { blocks } = this;
    const table = node.element.closest(TABLES);
    const names = cells.every((cell) => cell.matches('th, [role=columnheader]'));
    const inside = (): void => {
      for (const cell of cells) {
        blocks.write(' | ');
        this.traversal.cell(cell, node);
      }
    };
    if (names) this.backTo(table);
    const text = this.joined(inside, names ? 'heading' : 'row');
    if (names) blocks.open(text);
    if (names && cells.length > 1) this.starts.set(table, blocks.label);
  }

  private container(element: Element, inside: () => void): void {
    const { blocks } = this;
    const tag = element.localName;
    const { label, lead, inMargin } = blocks;
    const count = blocks.all.length;
    if (/^(ul|ol|dl|table)$/.test(tag)) blocks.startList(element.parentElement?.localName === 'li');
    if (statedRole(element) === 'tabpanel') blocks.open(tabNameOf(element));
    if (element.matches(`dl, dl > *, ${TABLES}`)) {
      this.starts.set(element, blocks.label);
    }
    blocks.inMargin = !element.matches('main, [role=main]') && (inMargin || standsInMargin(element));
    inside();
    blocks.end();
    blocks.inMargin = inMargin;
    blocks.lead = lead;
    // A heading governs its container, unless the container is there only to hold the heading.
    const holdsText = blocks.all.length > count && blocks.all.at(-1)?.kind !== 'heading';
    const passesOn = /^(header|hgroup|thead|tbody)$/.test(tag) || statedRole(element) === 'rowgroup';
    if (tag === 'dl' || (holdsText && !passesOn)) blocks.label = label;
  }

  private joined(inside: () => void, kind: 'heading' | 'row'): string {
    this.joining = true;
    inside();
    this.joining = false;
    return this.blocks.end(kind);
  }

  link(anchor: Element, shown: boolean): void {
    if (!(anchor instanceof HTMLAnchorElement || anchor instanceof HTMLLinkElement)) return;
    if (anchor.hasAttribute('download')) return;
    const text =
      anchor.textContent.trim() || anchor.ariaLabel || anchor.querySelector('img')?.alt || anchor.title;
    const link = { url: anchor.href, text, rel: anchor.rel, acts: anchor.matches(ACTING) };
    this.blocks.link(anchor.getAttribute('href') ?? '', link, shown);
  }
}

/** The cells of a row that is quoted as one. In a table of one column, that is the row's only cell. */
function quotedCells({ element, cells }: PageNode): Element[] | undefined {
  const single = element instanceof HTMLTableRowElement && element.cells.length === 1 && holdsData(element);
  const all = single ? [...element.cells] : cells;
  if (!all || element.textContent.length > MAX_ROW || element.querySelector('ul a, dl a')) return undefined;
  return all.filter((cell) => cell !== undefined);
}

/** A closed popup without a sentence in it offers choices, such as a calendar's years, and states nothing. */
function isClosedPicker({ element, folded, parent, style }: PageNode): boolean {
  if (!folded || parent?.folded || style.position !== 'absolute' || element.role === 'tabpanel') return false;
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let choices = 0;
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const { length } = text.textContent?.trim() ?? '';
    if (length > PICKER.longest) return false;
    if (length > 0) choices++;
  }
  return choices >= PICKER.choices;
}

function standsInMargin(element: Element): boolean {
  const tag = element.localName;
  if (tag === 'aside' && !element.closest('main, article, [role=main]')) return true;
  const names = tag === 'aside' ? '' : `${element.id} ${element.getAttribute('class')}`;
  return isMargin(tag, statedRole(element) ?? '', names, () => !!element.querySelector('h1, main, article'));
}

function tabNameOf(panel: Element): string {
  const root = panel.getRootNode() as Document | ShadowRoot;
  const tab =
    root.getElementById(panel.getAttribute('aria-labelledby') ?? '') ??
    root.querySelector(`[aria-controls="${CSS.escape(panel.id)}"]`);
  return tab?.textContent.trim() ?? '';
}
