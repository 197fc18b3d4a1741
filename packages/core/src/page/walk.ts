import { findHoverable, isGraphic, isLeaf, looseRole, scrolls } from './affordances.ts';
import { controlLine, lookOf } from './controls.ts';
import { identify, markOf, type Seen, type Sighting } from './identity.ts';
import { iconOf } from './inference.ts';
import { Lines, PLACEHOLDER, placeholder } from './lines.ts';
import { clip, MARK, oneLine } from './marks.ts';
import { labelOf, nameOf } from './names.ts';
import { AREA_ROLES, controlRole, FIELD_ROLES, headingLevel, statedRole } from './roles.ts';
import { noteHost } from './shadow-hosts.ts';
import { nodeAt, spotOf } from './spots.ts';
import { Tables } from './tables.ts';
import { elementAt, isElement, isInside, isRendered, isText, parentOf, someChild } from './tree.ts';
import { isBackingField, visibilityOf } from './visibility.ts';

/** A stretch of a document. Nodes are named by their spots. */
export interface Stretch {
  root?: number;
  from?: { spot: number; offset: number; midLine: boolean };
  until?: number;
  /** A modal that was shown first. It is left out, and covers the rest. */
  modal?: number;
}

export interface WalkOptions {
  /** The walk stops soon after this many characters. */
  budget: number;
  /** One line for each control, and no text. */
  interactive?: boolean;
  /** Lines that hold this lower-case text get a ref even if they hold no control. */
  needle?: string;
}

/** `stale`: the stretch is no longer on the page. */
export type Walked = { text: string; rest?: Stretch; stale?: true };

/** What an element hands down to its children. */
interface Scope {
  depth: number;
  cursor: string;
  /** Text is not shown: it is hidden, or a control's name has said it. */
  muted: boolean;
  invisible: boolean;
  inControl: boolean;
  covered: boolean;
}

const MAX_DEPTH = 520;
const MAX_NODES = 60_000;
/** How far past its budget a walk goes to finish a line. */
const SLACK = 1000;
const SKIPPED = new Set([
  'head',
  'script',
  'style',
  'noscript',
  'template',
  'defs',
  'title',
  'desc',
  'symbol',
]);
const OPAQUE = new Set(['input', 'select', 'textarea', 'canvas', 'video', 'audio', 'progress', 'meter']);
const FRAMES = new Set(['iframe', 'frame']);

class Walk {
  readonly seen: Seen[] = [];
  readonly lines: Lines;
  stop: Stretch['from'];
  private ended = false;
  private nodes = 0;
  private section: string | undefined;
  private lastText: Text | undefined;
  private readonly tables = new Tables();
  /** On the way to the start: for each ancestor, the child that leads there. */
  private readonly path = new Map<Node, Node>();

  constructor(
    private readonly options: WalkOptions,
    private readonly limits: { start?: Node; offset: number; until?: Node; modal?: Node },
    resumed: boolean,
  ) {
    this.lines = new Lines(resumed);
    if (options.needle) this.lines.rewrite = (line) => this.withRef(line);
    for (let at = limits.start; at; ) {
      const parent = parentOf(at) ?? undefined;
      if (parent) this.path.set(parent, at);
      at = parent;
    }
  }

  run(root: Element): void {
    findHoverable();
    if (root === document.documentElement && !this.limits.start) this.section = '';
    const parent = parentOf(root);
    const cursor = parent ? getComputedStyle(parent).cursor : 'auto';
    const covered = this.limits.modal !== undefined;
    this.visit(root, { depth: 0, cursor, muted: false, invisible: false, inControl: false, covered });
    if (!this.stop) this.lines.break();
  }

  /** Returns true when the walk is over. */
  private visit(node: Node, scope: Scope): boolean {
    if (node === this.limits.until) this.ended = true;
    if (this.ended || (!this.path.has(node) && this.stopsAt(node, 0))) return true;
    if (isText(node)) this.text(node, scope);
    else if (isElement(node) && node !== this.limits.modal && !SKIPPED.has(node.localName)) {
      this.element(node, scope);
    }
    return this.ended;
  }

  private stopsAt(node: Node, offset: number): boolean {
    const { lines } = this;
    const over = ++this.nodes > MAX_NODES ? SLACK : lines.size - this.options.budget;
    if (lines.joined || over < (lines.atLineStart ? 0 : SLACK)) return false;
    this.stop = { spot: spotOf(node), offset, midLine: !lines.atLineStart };
    this.ended = true;
    return true;
  }

  private text(node: Text, scope: Scope): void {
    if (scope.muted || scope.invisible || this.options.interactive) return;
    const blank = node.length < 200 && node.data.trim() === '';
    if (blank && this.lines.atLineStart && !/ $/.test(node.data)) return;
    const style = getComputedStyle(parentOf(node) as Element);
    if (!blank && style.fontSize === '0px') return;
    const preformatted = style.whiteSpaceCollapse !== 'collapse';
    if (!blank) this.lastText = node;
    let offset = node === this.limits.start ? this.limits.offset : 0;
    do {
      const chunk = node.substringData(offset, SLACK + 1);
      const size = /[\uD800-\uDBFF]/.test(chunk[SLACK - 1] ?? '') ? SLACK + 1 : SLACK;
      this.lines.text(chunk.slice(0, size), preformatted);
      offset += size;
    } while (offset < node.length && !this.stopsAt(node, offset));
  }

  private element(element: Element, outer: Scope): void {
    const style = getComputedStyle(element);
    const { display } = style;
    const visibility = visibilityOf(element, style, display);
    if (visibility === 'hidden') return;
    const scope: Scope = {
      depth: outer.depth + 1,
      cursor: style.cursor,
      muted: outer.muted || visibility === 'unseen',
      invisible: style.visibility !== 'visible',
      inControl: outer.inControl,
      covered: outer.covered && !floatsOnTop(element, style),
    };
    const inline = display.startsWith('inline') || display === 'contents' || display.startsWith('ruby');
    const block = (!inline && display !== 'math') || element.localName === 'br';
    const entering = !this.path.has(element);
    if (block && entering) this.lines.break();

    const role = scope.invisible ? undefined : this.roleOf(element, style, scope, outer);
    if (scope.depth > MAX_DEPTH) this.tooDeep(element);
    else if (role && !this.tables.cellsOf(element)) this.control(element, role, scope, entering);
    else this.content(element, scope, role);
    if (block && !this.ended) this.lines.break();
  }

  private roleOf(
    element: Element,
    style: CSSStyleDeclaration,
    scope: Scope,
    outer: Scope,
  ): string | undefined {
    const role = controlRole(element);
    if (
      role &&
      (isBackingField(element) ||
        (scope.inControl && element.matches('span[role=textbox][aria-readonly=true]')))
    )
      return undefined;
    if (role || element instanceof HTMLLabelElement) return role;
    if (!scope.inControl && isGraphic(element)) return 'graphic';
    if (scrolls(element, style)) return 'pane';
    if (scope.muted && !scope.inControl) return undefined;
    return looseRole(element, scope.cursor === outer.cursor ? undefined : scope.cursor, scope.inControl);
  }

  private children(element: Element, scope: Scope): void {
    if (OPAQUE.has(element.localName)) return;
    if (element instanceof HTMLDetailsElement && !element.open) {
      const summary = element.querySelector(':scope > summary');
      if (summary) this.visit(summary, scope);
      else this.control(element, 'button', { ...scope, depth: MAX_DEPTH }, true);
      return;
    }
    noteHost(element);
    someChild(element, (child) => this.visit(child, scope), this.path.get(element));
  }

  private content(element: Element, scope: Scope, rowRole: string | undefined): void {
    const { lines } = this;
    const tag = element.localName;
    const entering = !this.path.has(element);
    const speaks = entering && !scope.muted && !scope.invisible && !this.options.interactive;
    if (FRAMES.has(tag)) {
      const tiny = element.clientWidth < 2 || element.clientHeight < 2;
      if (!scope.invisible && !tiny) lines.ownLine(`${MARK.frame}${spotOf(element)}`);
      return;
    }
    if (element instanceof HTMLLabelElement) {
      this.label(element, scope);
      return;
    }
    if (tag === 'img' && entering && !scope.invisible) this.imageMap(element as HTMLImageElement, scope);
    if (speaks && this.picture(element)) return;
    const level = headingLevel(element);
    if (level && entering) this.section = oneLine((element.textContent ?? '').slice(0, 200));
    if (level && speaks && !lines.joined && (element.textContent?.length ?? 0) < SLACK) {
      const text = lines.capture(() => this.children(element, scope));
      if (text) lines.ownLine(`${MARK.heading}${'#'.repeat(level)} ${text}`);
      return;
    }
    const cells = entering ? this.tables.cellsOf(element) : undefined;
    if (cells) {
      this.row(element, cells, scope, rowRole);
      return;
    }
    if (speaks && (tag === 'dialog' || statedRole(element)?.endsWith('dialog'))) {
      lines.ownLine(`dialog: ${clip(labelOf(element), 100)}`);
    }
    const numbered = speaks && tag === 'li' ? itemNumber(element) : '';
    if (numbered) lines.startWith(numbered);
    const struck = speaks && (tag === 'del' || tag === 's') && element.textContent?.trim();
    if (struck) lines.append('~~');
    this.children(element, scope);
    if (struck && !this.ended) lines.append('~~');
    if (numbered && !this.ended) lines.break();
    if (numbered && !this.ended) lines.startWith('');
  }

  /** Shows an image by its description. */
  private picture(element: Element): boolean {
    const tag = element.localName;
    if (tag === 'progress' || tag === 'meter') {
      const { value, max } = element as HTMLProgressElement;
      this.lines.text(` ${tag}:${value}/${max} `);
    }
    if (tag !== 'img' && tag !== 'svg' && element.getAttribute('role') !== 'img') return false;
    const description = labelOf(element);
    if (description) this.lines.text(` image:${clip(description, 200)} `);
    return description !== '' && element.querySelector('text, a') === null;
  }

  private imageMap(image: HTMLImageElement, scope: Scope): void {
    if (!image.useMap) return;
    const areas = document.querySelectorAll(`map[name="${CSS.escape(image.useMap.slice(1))}"] area[href]`);
    for (const area of areas) this.control(area, 'link', scope, true);
  }

  private row(row: Element, cells: (Element | undefined)[], scope: Scope, role: string | undefined): void {
    const { lines } = this;
    if (this.options.interactive && role) this.announce(row, 'row', nameOf(row, 'row'), scope);
    const inner = { ...scope, inControl: scope.inControl || role !== undefined };
    if (this.options.interactive) {
      this.children(row, inner);
      return;
    }
    const mark = role && this.note(row, 'row', nameOf(row, 'row'));
    const texts = cells.map(
      (cell) => cell && (lines.capture(() => this.visit(cell, inner)) || (scope.muted ? '' : iconOf(cell))),
    );
    if (!texts.some(Boolean)) return;
    const selected = row.getAttribute('aria-selected') === 'true' ? ' (selected)' : '';
    lines.ownLine(`${mark ? `[${mark}] row: ` : ''}${texts.join(MARK.cell)}${selected}`);
  }

  /** A label's words are its control's name. It stands in for a control that is styled out of sight. */
  private label(label: HTMLLabelElement, scope: Scope): void {
    const { control } = label;
    const rendered = control !== null && isRendered(control) && !isBackingField(control);
    const standsIn = !rendered && control?.matches('[type=checkbox], [type=radio], [type=file]') === true;
    if (control && standsIn && !scope.invisible && !this.path.has(label)) {
      const first = [...((control as HTMLInputElement).labels ?? [])].find(isRendered);
      if (first === label) this.control(control, controlRole(control) as string, scope, true);
    }
    const named = control !== null && (rendered || standsIn) && !labelOf(control);
    this.children(label, { ...scope, muted: scope.muted || named, inControl: scope.inControl || named });
  }

  private control(element: Element, role: string, scope: Scope, entering: boolean): void {
    const name = nameOf(element, role);
    const loose = role !== controlRole(element);
    const holdsMore =
      AREA_ROLES.has(role) ||
      (role === 'listbox' && element.localName !== 'select') ||
      name.endsWith('…') ||
      (loose && !isLeaf(element));
    if (entering) this.announce(element, role, name, scope, holdsMore);
    const isEditor = FIELD_ROLES.has(role) && role === 'textbox';
    if (isEditor || scope.depth >= MAX_DEPTH || (!element.firstElementChild && !holdsMore)) return;
    const inControl = scope.inControl || !(AREA_ROLES.has(role) || role === 'listbox');
    this.children(element, { ...scope, muted: scope.muted || !holdsMore, inControl });
  }

  private announce(element: Element, role: string, name: string, scope: Scope, brief = false): void {
    const mark = this.note(element, role, name);
    const look = lookOf(element, role, name, scope.covered && role !== 'link');
    if (brief) look.label = clip(look.label, 40);
    const line = controlLine(mark, role, look);
    if (this.options.interactive) this.lines.ownLine(`${line}${MARK.context}${mark}`);
    else if (role === 'link') {
      const raw = element.textContent ?? '';
      if (/^\s/.test(raw)) this.lines.text(' ');
      this.lines.link(`[${look.label}](${mark})${look.suffix}`, line);
      if (/\s$/.test(raw)) this.lines.text(' ');
    } else this.lines.ownLine(line);
  }

  private tooDeep(element: Element): void {
    const mark = this.note(element, 'region', '');
    this.lines.ownLine(
      `[${mark}] region: (partial: nested over ${MAX_DEPTH} deep; snapshot this ref for more)`,
    );
  }

  private withRef(line: string): string {
    const element = this.lastText && parentOf(this.lastText);
    const plain = !line.includes(MARK.open) && !line.startsWith(MARK.frame);
    if (!element || !plain || !line.toLowerCase().includes(this.options.needle as string)) return line;
    return `${line} [${this.note(element, 'text', nameOf(element, 'text'))}]`;
  }

  private note(element: Element, role: string, name: string): string {
    return placeholder(this.seen.push({ element, role, name, section: this.section }) - 1);
  }
}

/** A menu that opens above a modal is not covered by it. */
function floatsOnTop(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.position !== 'absolute' && style.position !== 'fixed') return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  return isInside(elementAt(x + width / 2, y + height / 2), element);
}

const itemNumbers = new WeakMap<Element, number>();

function itemNumber(item: Element): string {
  const list = item.parentElement;
  if (!(list instanceof HTMLOListElement) || getComputedStyle(item).listStyleType !== 'decimal') return '';
  const previous = item.previousElementSibling;
  const counted = (): number => list.start + [...list.children].indexOf(item);
  const number =
    (item as HTMLLIElement).value || (previous && (itemNumbers.get(previous) ?? -1) + 1) || counted();
  itemNumbers.set(item, number);
  return `${number}. `;
}

function contextOf({ row, section }: Sighting): string {
  return clip(row.pieces.slice(0, 4).join(' ') || section || '', 60);
}

export function walk(stretch: Stretch, options: WalkOptions): Walked {
  const root = stretch.root === undefined ? document.documentElement : nodeAt(stretch.root);
  const start = nodeAt(stretch.from?.spot);
  if (!root || (stretch.from && !isInside(start ?? null, root as Element))) return { text: '', stale: true };
  const limits = {
    start,
    offset: stretch.from?.offset ?? 0,
    until: nodeAt(stretch.until),
    modal: nodeAt(stretch.modal),
  };
  const run = new Walk(options, limits, stretch.from?.midLine ?? false);
  run.run(root as Element);
  const sightings = identify(run.seen, Object.keys(stretch).length === 0 && !run.stop);
  const raw = run.lines.toString();
  const text = raw.replace(PLACEHOLDER, (_, index: string, at: number) => {
    const sighting = sightings[Number(index)] as Sighting;
    return raw[at - 1] === MARK.context ? contextOf(sighting) : markOf(sighting);
  });
  return run.stop ? { text, rest: { ...stretch, from: run.stop } } : { text };
}
