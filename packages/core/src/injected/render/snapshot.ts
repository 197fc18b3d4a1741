/** Renders a range of the page as lines: text and controls in reading order. */
import { clip, FIND_MARK, GROUP, MARK, MAX_RECORD, oneLine, printable } from '../../shared/marks.ts';
import { findHoverable, isLeaf } from '../aria/affordances.ts';
import { selectionOnPage } from '../aria/emphasis.ts';
import { findModal } from '../aria/modal.ts';
import { labelOf, MAX_LOOSE_NAME, nameOf } from '../aria/names.ts';
import { AREA_ROLES, controlRole, statedRole } from '../aria/roles.ts';
import { fieldValue, MAX_VALUE } from '../aria/values.ts';
import { dependOn, trackedElements } from '../dom/dependencies.ts';
import { isWithheld } from '../dom/entries.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { closest, isRendered, labelsOf } from '../dom/tree.ts';
import { Obstacles } from '../model/obstacles.ts';
import type { PageNode, PageRange } from '../model/page-node.ts';
import { roleOf } from '../model/ref-roles.ts';
import { MAX_DEPTH, type Renderer, Traversal } from '../model/traversal.ts';
import { isBackingField } from '../model/visibility.ts';
import { controlLine, descriptionOf } from '../refs/descriptions.ts';
import { hasLostElements } from '../refs/identity.ts';
import { noteOnEmbedded } from './embedded.ts';
import { isItem, isLayer, itemNumber, namedByFirstText, pictureText, rowLine } from './line-parts.ts';
import { Lines } from './lines.ts';
import { LongRuns } from './long-runs.ts';
import { PartNotes } from './part-notes.ts';
import { type Listed, RefCollector } from './ref-collector.ts';

export interface SnapshotOptions {
  /** It stops soon after this many characters. */
  budget: number;
  /** One line for each control, and no text. */
  interactive?: boolean;
  /** Lines that hold this lower-case text get a ref even if they hold no control. */
  needle?: string;
  /** Marks where each item of a list starts and ends. */
  items?: boolean;
  /** Also marks what lies over the page. */
  layers?: boolean;
  /** Says which controls are covered or clipped. No reading that is kept may ask for this. */
  obstacles?: boolean;
  /** A run of like records ends after about this many characters, with a line that stands for the rest. */
  longestRun?: number | undefined;
  /** It stops soon after this many nodes. */
  maxNodes?: number;
}

/** `stale`: the range is no longer on the page. */
type SnapshotPart = { text: string; rest?: PageRange; stale?: true };

const MAX_NODES = 60_000;
const MAX_ELEMENTS = 30_000;
const MAX_WALKS = 6;
/** How far past its budget a part goes to finish a line, and how much text it takes at a time. */
const SLACK = 1000;

export class SnapshotRenderer implements Renderer {
  memory: Renderer['memory'];
  readonly text: Renderer['text'];
  readonly refs: RefCollector;
  readonly frames: Element[] = [];
  readonly lines: Lines;
  readonly traversal: Traversal;
  lastText: Node | undefined;
  private readonly parts = new PartNotes();
  /** The last text that holds the needle. */
  private lastMatch: Node | undefined;
  private found = false;
  private selection = selectionOnPage();
  private readonly runs: LongRuns | undefined;
  /** The size of the lines at the start of each item that is open. */
  private readonly itemStarts: number[] = [];

  constructor(
    private readonly range: PageRange,
    private readonly options: SnapshotOptions,
  ) {
    this.lines = new Lines(range.from?.midLine ?? false, options.items ?? false);
    this.traversal = new Traversal(range, this, { chunk: SLACK });
    this.refs = new RefCollector(
      this.lines,
      options.interactive ?? false,
      options.obstacles ? new Obstacles() : undefined,
    );
    this.runs = options.longestRun ? new LongRuns(options.longestRun, this.lines, this.refs) : undefined;
    this.text = options.interactive ? undefined : this.write;
    if (options.needle) this.lines.rewrite = (line) => this.withRef(line);
  }

  render(): SnapshotPart {
    this.walk();
    return this.finish();
  }

  walk(): void {
    const { range } = this;
    findHoverable();
    if (range.root === undefined && !range.from) this.refs.section = '';
    this.found = this.traversal.run();
  }

  finish(): SnapshotPart {
    const { range, traversal, refs, lines } = this;
    if (!this.found) return { text: '', stale: true };
    if (traversal.stop) {
      const { node, offset } = traversal.stop;
      const from = { nodeId: nodeIdOf(node), offset, midLine: !lines.atLineStart };
      return { text: this.parts.finish(refs.finish(false)), rest: { ...range, from } };
    }
    lines.break();
    return { text: this.parts.finish(refs.finish(isWhole(range) && !this.runs?.shortened)) };
  }

  isFull(nodesVisited: number): boolean {
    const { lines } = this;
    const over =
      nodesVisited > (this.options.maxNodes ?? MAX_NODES) ? SLACK : lines.size - this.options.budget;
    const inRecord = lines.size - (this.itemStarts.at(-1) ?? -MAX_RECORD) < MAX_RECORD;
    return !lines.joined && over >= (lines.atLineStart && !inRecord ? 0 : SLACK);
  }

  skips(child: Node): boolean {
    return this.runs?.skips(child) ?? false;
  }

  frame(node: PageNode): void {
    const { element, covered } = node;
    if (this.embedded(node)) return;
    if (!covered) this.frames.push(element);
    this.lines.ownLine(`${MARK.frame}${nodeIdOf(element)}`);
  }

  /** False unless it holds a document that cannot be read in place. */
  private embedded(node: PageNode): boolean {
    const note = noteOnEmbedded(node.element);
    if (note) this.refs.announce(node.element, 'region', nameOf(node.element, 'region'), node, { note });
    return note !== undefined;
  }

  tooDeep({ element }: PageNode): void {
    const mark = this.refs.add(element, 'region', '');
    this.lines.ownLine(
      `[${mark}] region: (partial: nested over ${MAX_DEPTH} deep; snapshot this ref for more)`,
    );
  }

  element(node: PageNode): void {
    const { lines, traversal } = this;
    const { element } = node;
    if (node.block && !node.resumed) lines.break();
    if (node.spaced) lines.text(' ');
    const groups = this.options.items && node.block && !node.resumed && !lines.joined;
    const isListed = groups && isItem(node);
    if (isListed && this.runs?.endsAt(node)) return;
    const role = roleOf(node);
    const isRow = role === 'clickable' && !node.cells && (isListed || element.childElementCount > 1);
    const kinds = [
      ...(groups && this.options.layers && isLayer(node) ? [GROUP.layer] : []),
      ...(groups && (isRow || isListed) ? [isRow ? GROUP.control : GROUP.item] : []),
    ];
    for (const kind of kinds) {
      lines.markLine(`${MARK.item}${kind}${nodeIdOf(node.parent?.element ?? element)}`);
      this.itemStarts.push(lines.size);
    }
    this.notePart(node);
    if (/^(embed|object)$/.test(node.tag) && !node.invisible && !node.resumed) this.embedded(node);
    if (node.cells) this.row(node, node.cells, role !== undefined);
    else if (role) this.control(node, role);
    else if (element instanceof HTMLLabelElement) this.label(node, element);
    else if (!node.resumed && !node.invisible) this.content(node);
    else traversal.children(node);
    if (node.block && !traversal.ended) lines.break();
    if (node.block && this.selection) this.noteSelection(element, this.selection);
    for (const _ of kinds) {
      lines.markLine(MARK.item);
      this.itemStarts.pop();
    }
    if (node.spaced && !traversal.ended) lines.text(' ');
  }

  /** It follows the block in which the selection ends. */
  private noteSelection(block: Element, { note, end }: { note: string; end: Node }): void {
    if (this.lines.joined || this.traversal.ended || !this.text || !block.contains(end)) return;
    if (!(block as HTMLElement).isContentEditable) this.lines.ownLine(note);
    this.selection = undefined;
  }

  private notePart(node: PageNode): void {
    const note = node.resumed && this.range.from?.midLine ? undefined : this.parts.on(node);
    if (note) this.lines.ownLine(this.options.needle && !this.lines.joined ? FIND_MARK.part + note : note);
  }

  /** For `find`, all the text of a field whose line would show only the start. False for any other field. */
  private wholeField(element: Element, name: string): boolean {
    const value = isWithheld(element) || this.lines.joined ? '' : printable(fieldValue(element));
    if (value.length <= MAX_VALUE) return false;
    const description = { label: descriptionOf(element, 'textbox', name).label };
    const line = controlLine(this.refs.add(element, 'textbox', name), 'textbox', description);
    this.lines.ownLine(`${FIND_MARK.field}${line}\n${value}\n${FIND_MARK.fieldEnd}`);
    return true;
  }

  private write(text: string, preformatted: boolean, source: Node): void {
    const blank = text.trim() === '';
    if (this.options.needle && text.toLowerCase().includes(this.options.needle)) this.lastMatch = source;
    if (!blank) this.lastText = source;
    else if (text.length < 200 && this.lines.atLineStart && !text.endsWith(' ')) return;
    this.lines.text(text, preformatted);
  }

  private content(node: PageNode): void {
    const { lines, traversal } = this;
    const { element, tag, headingLevel: level } = node;
    const title = level ? element.textContent : '';
    if (level) this.refs.section = oneLine(title.slice(0, 200));
    if (element instanceof HTMLImageElement && element.useMap) this.imageMap(node, element);
    if (node.muted || this.options.interactive) traversal.children(node);
    else if (level && !lines.joined && title.length < SLACK) {
      const text = lines.capture(() => traversal.children(node));
      if (text) lines.ownLine(`${MARK.heading}${'#'.repeat(level)} ${text}`);
    } else {
      const picture = pictureText(element);
      if (picture) lines.text(picture);
      if (tag === 'dialog' || statedRole(element)?.endsWith('dialog'))
        lines.ownLine(`dialog: ${clip(labelOf(element), 100)}`);
      const number = tag === 'li' ? itemNumber(element, node.style) : '';
      if (number) lines.startWith(number);
      traversal.children(node);
      if (number && !traversal.ended) lines.endItem();
    }
  }

  private imageMap(node: PageNode, image: HTMLImageElement): void {
    dependOn();
    const areas = document.querySelectorAll(`map[name="${CSS.escape(image.useMap.slice(1))}"] area[href]`);
    for (const area of areas) this.refs.announce(area, 'link', nameOf(area, 'link'), node);
  }

  private row(node: PageNode, cells: (Element | undefined)[], hasRef: boolean): void {
    const { lines, refs, traversal } = this;
    const { element: row } = node;
    node.inControl ||= hasRef;
    if (this.options.interactive) {
      if (hasRef) refs.announce(row, 'row', nameOf(row, 'row'), node);
      for (const cell of cells) if (cell) traversal.cell(cell, node);
      return;
    }
    const opening = hasRef ? `[${refs.add(row, 'row', nameOf(row, 'row'))}] row: ` : '';
    if (hasRef) node.holder = row;
    const line = rowLine(node, (cell) => {
      const text = lines.capture(() => traversal.cell(cell, node));
      return this.options.needle ? this.withRef(text) : text;
    });
    if (line) lines.ownLine(opening + line);
  }

  /** A label's words are its control's name. It stands in for a control that is styled out of sight. */
  private label(node: PageNode, label: HTMLLabelElement): void {
    const [control] = trackedElements(() => (label.control ? [label.control] : []));
    const shown = control !== undefined && isRendered(control) && !isBackingField(control);
    const standsIn = !shown && control?.matches('[type=checkbox], [type=radio], [type=file]') === true;
    if (control && standsIn && !node.resumed && labelsOf(control).find(isRendered) === label) {
      const role = controlRole(control) as string;
      this.refs.announce(control, role, nameOf(control, role), node);
    }
    if (control && (shown || standsIn) && !labelOf(control)) node.muted = node.inControl = true;
    if (control && (shown || standsIn)) node.owner = { element: label, role: 'label' };
    this.traversal.children(node);
  }

  private control(node: PageNode, role: string): void {
    const { element } = node;
    const name = nameOf(element, role);
    if (role === 'textbox' && this.options.needle && this.wholeField(element, name)) return;
    const isArea = AREA_ROLES.has(role) || role === 'group' || (role === 'listbox' && node.tag !== 'select');
    const holdsMore =
      isArea ||
      (role === controlRole(element)
        ? name.length > SLACK - 2
        : name.length >= MAX_LOOSE_NAME - 1 || !isLeaf(element) || this.isSearchedRow(element, name));
    const { lines } = this;
    const isNamedByContent = holdsMore && !isArea && role !== controlRole(element) && !labelOf(element);
    const renames = isNamedByContent && name !== '' && !node.resumed && !this.options.interactive;
    if (renames) lines.break();
    const start = lines.position;
    if (!node.resumed)
      this.refs.announce(element, role, name, node, { brief: holdsMore, bare: renames && lines.joined });
    if (role === 'textbox' || (!holdsMore && !element.firstElementChild && !element.shadowRoot)) return;
    if (holdsMore && !isArea) node.holder = role === 'clickable' ? element : undefined;
    node.muted ||= !holdsMore;
    node.inControl ||= !isArea;
    node.owner =
      role === 'draggable' || (!holdsMore && node.tag !== 'summary') ? { element, role } : undefined;
    this.traversal.children(node);
    if (!renames || lines.joined || this.traversal.ended) return;
    lines.break();
    lines.edit(start, namedByFirstText);
  }

  /** For `find`, a clickable row gives its parts, so that each can have a ref. */
  private isSearchedRow(element: Element, name: string): boolean {
    const { needle } = this.options;
    if (!needle || !name.toLowerCase().includes(needle)) return false;
    return [...element.children].filter((part) => part.textContent.trim()).length > 1;
  }

  private withRef(line: string): string {
    const { lastMatch } = this;
    const isOnLine = lastMatch && line.includes(oneLine(lastMatch.nodeValue ?? '').slice(0, 40));
    const source = isOnLine ? lastMatch : this.lastText;
    const element = source && closest(source, () => true);
    const plain =
      !line.includes(MARK.open) && !line.startsWith(MARK.frame) && !line.startsWith(FIND_MARK.part);
    if (!element || !plain || !line.toLowerCase().includes(this.options.needle as string)) return line;
    return `${line} [${this.refs.add(element, 'text', nameOf(element, 'text'))}]`;
  }
}

const isWhole = (range: PageRange): boolean => Object.keys(range).length === 0;

/** Only a walk of the whole page hands a ref on to an element that was drawn anew, so one must come before a part's. */
function followRedraws(): void {
  if (hasLostElements() && !isLargeDocument())
    new SnapshotRenderer({}, { budget: Number.POSITIVE_INFINITY, interactive: true }).render();
}

/** Whether it has too many elements to be read whole for each action. */
export const isLargeDocument = (): boolean => document.getElementsByTagName('*')[MAX_ELEMENTS] !== undefined;

export function snapshot(range: PageRange, options: SnapshotOptions): SnapshotPart {
  followRedraws();
  return new SnapshotRenderer(range, options).render();
}

/** Every control of the document, and the frames that no modal covers. */
export function listControls(): { controls: Listed[]; frames: Element[] } {
  const modal = findModal();
  if (modal) followRedraws();
  const ranges: PageRange[] = modal ? [{ root: nodeIdOf(modal) }, { modal: nodeIdOf(modal) }] : [{}];
  const walks: SnapshotRenderer[] = [];
  for (let range = ranges.shift(); range && walks.length < MAX_WALKS; range = ranges.shift()) {
    const walk = new SnapshotRenderer(range, { budget: Number.POSITIVE_INFINITY, interactive: true });
    const { rest } = walk.render();
    if (rest) ranges.unshift(rest);
    walks.push(walk);
  }
  return {
    controls: walks.flatMap(({ refs }) => refs.listed),
    frames: walks.flatMap(({ frames }) => frames),
  };
}
