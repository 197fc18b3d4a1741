import { hasScrollback, type Part, partOf, partOfField } from '../aria/parts.ts';
import { controlRole } from '../aria/roles.ts';
import { dependOn } from '../dom/dependencies.ts';
import { CODE_EDITORS, isCodeEditor } from '../dom/editors.ts';
import { isInside } from '../dom/tree.ts';
import type { PageNode } from '../model/page-node.ts';
import { markFor } from '../refs/identity.ts';

const MAY_BE_FIELD = `textarea, [role=textbox], [contenteditable], .xterm, ${CODE_EDITORS}`;
const PLACEHOLDER = /\uFDE8(\d+)\uFDE9/g;

/** Says of each grid, list or editor that draws only a part that it does. Use one for a traversal. */
export class PartNotes {
  private readonly panes: Element[] = [];
  private last: Element | undefined;

  /** The note for a node, unless one was given for something around it. */
  on({ element, tag, display, cells, unseen, invisible }: PageNode): string | undefined {
    if (display === 'inline' || cells || unseen || invisible) return undefined;
    if (!element.firstElementChild && !element.hasAttributes() && tag !== 'textarea' && tag !== 'pre')
      return undefined;
    const special = element.matches(MAY_BE_FIELD);
    // An editor keeps its text outside the DOM.
    if (special && tag !== 'textarea') dependOn();
    if (special && element.matches('.xterm') && hasScrollback(element))
      return '(partial: only one screen of the terminal is drawn; press_key Shift+PageUp in it for the rest)';
    const isField = special && (controlRole(element) === 'textbox' || isCodeEditor(element));
    const part = isField ? partOfField(element) : partOf(element, tag);
    if (part) dependOn();
    if (!part || (this.last && isInside(element, this.last))) return undefined;
    this.last = part.pane && isInside(element, part.pane) && !isField ? part.pane : element;
    return `(partial: only ${part.extent} are drawn; ${this.wayOn(part)} for the rest)`;
  }

  /** Puts in the panes' refs. It comes after the traversal's own refs, so that no pane gets two. */
  finish(text: string): string {
    if (this.panes.length === 0) return text;
    return text.replace(PLACEHOLDER, (_, index: string) => {
      const pane = this.panes[Number(index)] as Element;
      return markFor(pane, controlRole(pane) ?? 'pane');
    });
  }

  private wayOn({ pane }: Part): string {
    return pane ? `scroll [\uFDE8${this.panes.push(pane) - 1}\uFDE9]` : 'scroll, or use its own paging,';
  }
}
