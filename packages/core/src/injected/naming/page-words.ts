/** The words that a page shows, as one text in which each place leads back to its element. */
import { fold } from '../../shared/fold.ts';
import { labelOf } from '../aria/names.ts';
import { controlRole, FIELD_ROLES } from '../aria/roles.ts';
import { fieldValue, isPassword } from '../aria/values.ts';
import { closest, isInside } from '../dom/tree.ts';
import type { PageNode } from '../model/page-node.ts';
import { type Renderer, Traversal } from '../model/traversal.ts';

const MAX_NODES = 200_000;
const MAX_OCCURRENCES = 200;
/** Scripts that put no spaces between words have no edges of words to respect. */
const WORD_CHARACTER = /[\p{N}\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}]/u;

export interface Occurrence {
  element: Element;
  /** It is all of a text, and no part of a longer one. */
  whole: boolean;
}

export class PageWords implements Renderer {
  /** What has a name but no ref of its own: headings, tables, dialogs and labelled regions. */
  readonly parts: PageNode[] = [];
  private readonly traversal = new Traversal({}, this);
  private readonly runs: { start: number; end: number; element: Element }[] = [];
  private all = '';
  private spaced = false;
  private current: Element = document.documentElement;

  constructor() {
    this.traversal.run();
  }

  isFull = (nodesVisited: number): boolean => nodesVisited > MAX_NODES;
  frame(): void {}
  tooDeep(): void {}

  text(text: string): void {
    const words = fold(text);
    if (this.spaced || /^\s/.test(text)) this.all += this.runs.at(-1)?.end === this.all.length ? ' ' : '';
    const start = this.all.length;
    if (words) this.runs.push({ start, end: start + words.length, element: this.current });
    this.all += words;
    this.spaced = /\s$/.test(text);
  }

  element(node: PageNode): void {
    const { element, tag } = node;
    const outer = this.current;
    const apart = node.display !== 'inline';
    this.current = element;
    this.spaced ||= apart;
    if (!node.unseen && !node.invisible) {
      const role = controlRole(element);
      const holdsValue = FIELD_ROLES.has(role ?? '') && element.matches('input, select, textarea');
      const label = role ? '' : labelOf(element);
      if (label) this.text(` ${label} `);
      if (holdsValue && !isPassword(element)) this.text(` ${fieldValue(element)} `);
      if (label || node.headingLevel || tag === 'table' || tag === 'fieldset') this.parts.push(node);
    }
    if (node.cells) for (const cell of node.cells) cell && this.traversal.cell(cell, node);
    else this.traversal.children(node);
    this.spaced ||= apart;
    this.current = outer;
  }

  /** The smallest element around each place where `phrase` stands as whole words. */
  find(phrase: string): Occurrence[] {
    const { all, runs } = this;
    const wanted = fold(phrase);
    const joins = (at: number): boolean =>
      WORD_CHARACTER.test(all[at - 1] ?? '') && WORD_CHARACTER.test(all[at] ?? '');
    const found: Occurrence[] = [];
    let index = 0;
    for (let at = wanted ? all.indexOf(wanted) : -1; at >= 0; at = all.indexOf(wanted, at + 1)) {
      const end = at + wanted.length;
      while ((runs[index]?.end ?? end) <= at) index++;
      const first = runs[index];
      const last = runs.slice(index, index + wanted.length).find((run) => run.end >= end);
      if (!first || !last) continue;
      const [opens, closes] = [first.start === at, last.end === end];
      // Inline elements that touch are separate words, but two texts of one element are not.
      const parted = (run: typeof first, step: number): boolean =>
        runs[runs.indexOf(run, index) + step]?.element !== run.element;
      if ((joins(at) && !(opens && parted(first, -1))) || (joins(end) && !(closes && parted(last, 1))))
        continue;
      const element = closest(first.element, (around) => isInside(last.element, around)) as Element;
      const whole = opens && closes && parted(first, -1) && parted(last, 1);
      if (whole || found.length < MAX_OCCURRENCES) found.push({ element, whole });
    }
    return found;
  }
}
