/** The texts that a page shows, each of which leads back to its element. */
import { oneLine } from '../../shared/marks.ts';
import { bareName, testsFor, unescaped } from '../../shared/names.ts';
import { labelOf } from '../aria/names.ts';
import { controlRole, FIELD_ROLES } from '../aria/roles.ts';
import { fieldValue } from '../aria/values.ts';
import { isWithheld } from '../dom/entries.ts';
import { closest, isInside } from '../dom/tree.ts';
import type { PageNode, PageRange } from '../model/page-node.ts';
import { type Renderer, Traversal } from '../model/traversal.ts';
import { recordOf } from '../refs/identity.ts';

const MAX_NODES = 200_000;
/** The most texts in a row that one phrase may span. */
const MAX_SPAN = 60;

/** The whole text of a cell, a heading or a control, or of a line up to a control. Emphasis does not part it. */
interface Piece {
  text: string;
  first: Element;
  last: Element;
  opensLine: boolean;
}

export class PageWords implements Renderer {
  /** What has a name but no ref of its own: headings, tables, dialogs and labelled regions. */
  readonly parts: PageNode[] = [];
  readonly pieces: Piece[] = [];
  private readonly traversal: Traversal;
  private open: Piece | undefined;
  private atLineStart = true;
  private current: Element = document.documentElement;

  constructor(range: PageRange = {}) {
    this.traversal = new Traversal(range, this);
    this.traversal.run();
    for (const piece of this.pieces) piece.text = oneLine(piece.text);
  }

  isFull = (nodesVisited: number): boolean => nodesVisited > MAX_NODES;
  frame(): void {}
  tooDeep(): void {}

  text(text: string): void {
    const isBlank = text.trim() === '';
    if (!this.open && !isBlank) {
      this.open = { text: '', first: this.current, last: this.current, opensLine: this.atLineStart };
      this.pieces.push(this.open);
      this.atLineStart = false;
    }
    if (!this.open) return;
    this.open.text += text;
    if (!isBlank) this.open.last = this.current;
  }

  element(node: PageNode): void {
    const { element, tag } = node;
    const outer = this.current;
    const role = controlRole(element);
    const label = role || node.unseen || node.invisible ? '' : labelOf(element);
    const hasRef = role !== undefined || recordOf(element)?.role === 'clickable';
    const breaksLine = tag === 'br' || !/^(inline|contents)/.test(node.display);
    const part = (): void => {
      if (breaksLine || hasRef || label || node.display.startsWith('inline-')) this.open = undefined;
      this.atLineStart ||= breaksLine;
    };
    this.current = element;
    part();
    if (!node.unseen && !node.invisible) {
      const holdsValue = FIELD_ROLES.has(role ?? '') && element.matches('input, select, textarea');
      if (label || holdsValue) this.text(label || (isWithheld(element) ? '' : fieldValue(element)));
      if (label || node.headingLevel || /^(table|fieldset|dialog)$/.test(tag)) this.parts.push(node);
      part();
    }
    if (node.cells) for (const cell of node.cells) cell && this.cell(cell, node);
    else this.traversal.children(node);
    part();
    this.current = outer;
  }

  /** The smallest element around each place where `phrase` is all of a piece, or of several in a row. */
  find(phrase: string): Element[] {
    const { pieces } = this;
    const wanted = bareName(unescaped(phrase));
    // A `*` does not reach past the end of a line, where another record may start.
    const mayGoOn = (text: string, next: Piece): boolean =>
      (phrase.includes('*') && !next.opensLine) || wanted.startsWith(bareName(text));
    for (const fits of testsFor(phrase)) {
      const found = pieces.flatMap(({ first, text: opening }, at) => {
        let text = opening;
        for (let end = at; end < at + MAX_SPAN; text += ` ${pieces[++end]?.text}`) {
          const [{ last }, next] = [pieces[end] as Piece, pieces[end + 1]];
          if (fits(text)) return closest(first, (around) => isInside(last, around)) ?? [];
          if (!next || !mayGoOn(text, next)) break;
        }
        return [];
      });
      if (found.length > 0) return found;
    }
    return [];
  }

  private cell(cell: Element, row: PageNode): void {
    const outer = this.current;
    [this.current, this.open, this.atLineStart] = [cell, undefined, true];
    this.traversal.cell(cell, row);
    this.current = outer;
  }
}
