/** A row of data as one line of a snapshot. */
import { MARK } from '../../shared/marks.ts';
import { cellStates, rowStates } from '../aria/emphasis.ts';
import { iconOf } from '../aria/inference.ts';
import type { PageNode } from '../model/page-node.ts';

const listed = (states: string[]): string => (states.length > 0 ? ` (${states.join(', ')})` : '');

/** `write` gives a cell's text. Nothing if no cell has any. */
export function rowLine(row: PageNode, write: (cell: Element) => string): string | undefined {
  const texts = (row.cells ?? []).map((cell) => {
    if (!cell) return '';
    const text = write(cell) || (row.muted || row.invisible ? '' : iconOf(cell));
    // A cell with a ref of its own has said these, and a selected row says it for its cells.
    const states = cellStates(cell).filter(
      (state) =>
        !text.includes(`${state})`) &&
        !text.includes(`${state},`) &&
        (state !== 'selected' || row.element.ariaSelected !== 'true'),
    );
    return `${text}${listed(states)}`.trimStart();
  });
  return texts.some(Boolean) ? texts.join(MARK.cell) + listed(rowStates(row.element)) : undefined;
}
