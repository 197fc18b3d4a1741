/** Writes a range of the document as lines: text and controls in reading order. */

import { clip, MARK, oneLine } from '../../shared/marks.ts';
import { findHoverable, isLeaf } from '../aria/affordances.ts';
import { iconOf } from '../aria/inference.ts';
import { labelOf, MAX_LOOSE_NAME, nameOf } from '../aria/names.ts';
import { AREA_ROLES, controlRole, headingLevel, statedRole } from '../aria/roles.ts';
import { labelsOf } from '../dom/labels.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { isElement, isRendered, isText, naturalize, parentOf } from '../dom/tree.ts';
import { isBackingField } from '../dom/visibility.ts';
import { roleIn, type Scope, scopeAround, scopeOf } from '../model/scope.ts';
import { noteHost } from '../model/shadow-hosts.ts';
import { Tables } from '../model/tables.ts';
import { type PageRange, SLACK, Traversal } from '../model/traversal.ts';
import { Lines } from './lines.ts';
import { itemNumber, pictureText } from './ornaments.ts';
import { RefCollector } from './ref-collector.ts';

export interface WalkOptions {
  /** The walk stops soon after this many characters. */
  budget: number;
  /** One line for each control, and no text. */
  interactive?: boolean;
  /** Lines that hold this lower-case text get a ref even if they hold no control. */
  needle?: string;
}

/** `stale`: the range is no longer on the page. */
export type Walked = { text: string; rest?: PageRange; stale?: true };

/** Just past what the HTML parser nests. Much deeper would overflow the stack. */
const MAX_DEPTH = 520;
const SKIPPED = new Set('head script style noscript template defs title desc symbol'.split(' '));
const OPAQUE = new Set('input select textarea canvas video audio progress meter'.split(' '));

class Walk {
  private readonly lines: Lines;
  private readonly route: Traversal;
  private readonly refs: RefCollector;
  private readonly tables = new Tables();
  private lastText: Text | undefined;

  constructor(
    private readonly range: PageRange,
    private readonly options: WalkOptions,
  ) {
    this.lines = new Lines(range.from?.midLine ?? false);
    this.route = new Traversal(range, this.lines, options.budget);
    this.refs = new RefCollector(this.lines, options.interactive ?? false);
    if (options.needle) this.lines.rewrite = (line) => this.withRef(line);
  }

  run(): Walked {
    const { range, route, refs } = this;
    if (!route.root) return { text: '', stale: true };
    findHoverable();
    if (range.root === undefined && !range.from) refs.section = '';
    this.visit(route.root, scopeAround(route.root, route.modal !== undefined));
    if (route.stop) return { text: refs.finish(false), rest: { ...range, from: route.stop } };
    this.lines.break();
    return { text: refs.finish(Object.keys(range).length === 0) };
  }

  private visit(node: Node, outer: Scope): void {
    if (!this.route.reaches(node)) return;
    if (isText(node)) this.text(node, outer);
    else if (isElement(node) && !SKIPPED.has(node.localName)) this.element(node, outer);
  }

  private text(node: Text, { muted, invisible, style }: Scope): void {
    if (muted || invisible || this.options.interactive) return;
    const blank = node.length < 200 && node.data.trim() === '';
    if (blank ? this.lines.atLineStart && !node.data.endsWith(' ') : style.fontSize === '0px') return;
    if (!blank) this.lastText = node;
    const preformatted = style.whiteSpaceCollapse !== 'collapse';
    this.route.eachChunk(node, (chunk) => this.lines.text(chunk, preformatted));
  }

  private element(element: Element, outer: Scope): void {
    const { lines, route } = this;
    naturalize(element);
    const scope = scopeOf(element, outer);
    if (!scope) return;
    const entering = route.enters(element);
    if (scope.block && entering) lines.break();
    if (scope.spaced) lines.text(' ');
    const role = roleIn(scope, outer, element);
    const cells = entering ? this.tables.cellsOf(element) : undefined;
    if (scope.depth > MAX_DEPTH) {
      const mark = this.refs.add(element, 'region', '');
      lines.ownLine(`[${mark}] region: (partial: nested over ${MAX_DEPTH} deep; snapshot this ref for more)`);
    } else if (cells) this.row(element, cells, scope, role !== undefined);
    else if (role) this.control(element, role, scope);
    else if (element instanceof HTMLLabelElement) this.label(element, scope);
    else if (element.localName === 'iframe' || element.localName === 'frame') {
      const tiny = element.clientWidth < 2 || element.clientHeight < 2;
      if (!scope.invisible && !tiny) lines.ownLine(`${MARK.frame}${nodeIdOf(element)}`);
    } else if (entering && !scope.invisible) this.content(element, scope);
    else this.children(element, scope);
    if (scope.block && !route.ended) lines.break();
    if (scope.spaced && !route.ended) lines.text(' ');
  }

  private children(element: Element, scope: Scope): void {
    if (OPAQUE.has(element.localName)) return;
    if (element instanceof HTMLDetailsElement && !element.open) {
      const summary = element.querySelector(':scope > summary');
      if (summary) this.visit(summary, scope);
      return;
    }
    noteHost(element);
    this.route.eachChild(element, (child) => this.visit(child, scope));
  }

  private content(element: Element, scope: Scope): void {
    const { lines, route, refs } = this;
    const tag = element.localName;
    const level = headingLevel(element);
    const title = level ? (element.textContent ?? '') : '';
    if (level) refs.section = oneLine(title.slice(0, 200));
    if (element instanceof HTMLImageElement && element.useMap) this.imageMap(element, scope);
    if (scope.muted || this.options.interactive) this.children(element, scope);
    else if (level && !lines.joined && title.length < SLACK) {
      const text = lines.capture(() => this.children(element, scope));
      if (text) lines.ownLine(`${MARK.heading}${'#'.repeat(level)} ${text}`);
    } else {
      const picture = pictureText(element);
      if (picture) lines.text(picture);
      if (tag === 'dialog' || statedRole(element)?.endsWith('dialog'))
        lines.ownLine(`dialog: ${clip(labelOf(element), 100)}`);
      const number = tag === 'li' ? itemNumber(element, scope.style) : '';
      const struck = (tag === 'del' || tag === 's') && element.textContent?.trim();
      if (number) lines.startWith(number);
      if (struck) lines.append('~~');
      // Without it, 10² would read as 102.
      if (
        tag === 'sup' &&
        /^[-−]?\d+$/.test(element.textContent ?? '') &&
        /\d$/.test(this.lastText?.data ?? '')
      )
        lines.append('^');
      this.children(element, scope);
      if (struck && !route.ended) lines.append('~~');
      if (number && !route.ended) lines.endItem();
    }
  }

  private imageMap(image: HTMLImageElement, scope: Scope): void {
    const areas = document.querySelectorAll(`map[name="${CSS.escape(image.useMap.slice(1))}"] area[href]`);
    for (const area of areas) this.control(area, 'link', scope);
  }

  private row(row: Element, cells: (Element | undefined)[], scope: Scope, hasRef: boolean): void {
    const { lines, refs } = this;
    const inner = { ...scope, inControl: scope.inControl || hasRef };
    if (this.options.interactive) {
      if (hasRef) refs.announce(row, 'row', nameOf(row, 'row'), scope);
      this.children(row, inner);
      return;
    }
    const opening = hasRef ? `[${refs.add(row, 'row', nameOf(row, 'row'))}] row: ` : '';
    const icon = (cell: Element): string => (scope.muted || scope.invisible ? '' : iconOf(cell));
    const texts = cells.map((cell) => cell && (lines.capture(() => this.visit(cell, inner)) || icon(cell)));
    const selected = row.getAttribute('aria-selected') === 'true' ? ' (selected)' : '';
    if (texts.some(Boolean)) lines.ownLine(`${opening}${texts.join(MARK.cell)}${selected}`);
  }

  /** A label's words are its control's name. It stands in for a control that is styled out of sight. */
  private label(label: HTMLLabelElement, scope: Scope): void {
    const control = label.control as HTMLInputElement | null;
    const shown = control !== null && isRendered(control) && !isBackingField(control);
    const standsIn = !shown && control?.matches('[type=checkbox], [type=radio], [type=file]') === true;
    if (control && standsIn && labelsOf(control).find(isRendered) === label) {
      if (this.route.enters(label)) this.control(control, controlRole(control) as string, scope);
    }
    const named = control !== null && (shown || standsIn) && !labelOf(control);
    this.children(label, { ...scope, muted: scope.muted || named, inControl: scope.inControl || named });
  }

  private control(element: Element, role: string, scope: Scope): void {
    const name = nameOf(element, role);
    const isArea = AREA_ROLES.has(role) || (role === 'listbox' && element.localName !== 'select');
    const holdsMore =
      isArea ||
      (role === controlRole(element)
        ? name.length > SLACK - 2
        : name.length >= MAX_LOOSE_NAME - 1 || !isLeaf(element));
    if (this.route.enters(element)) this.refs.announce(element, role, name, scope, holdsMore);
    if (role === 'textbox' || (!holdsMore && !element.firstElementChild && !element.shadowRoot)) return;
    this.children(element, {
      ...scope,
      muted: scope.muted || !holdsMore,
      inControl: scope.inControl || !isArea,
    });
  }

  private withRef(line: string): string {
    const element = this.lastText && parentOf(this.lastText);
    const plain = !line.includes(MARK.open) && !line.startsWith(MARK.frame);
    if (!element || !plain || !line.toLowerCase().includes(this.options.needle as string)) return line;
    return `${line} [${this.refs.add(element, 'text', nameOf(element, 'text'))}]`;
  }
}

export function walk(range: PageRange, options: WalkOptions): Walked {
  return new Walk(range, options).run();
}
