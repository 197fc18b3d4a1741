import { isGraphic, looseRole, scrolls } from '../aria/affordances.ts';
import { iconOf } from '../aria/inference.ts';
import { textOf } from '../aria/names.ts';
import { CONTROLS, controlRole } from '../aria/roles.ts';
import { isDateGroup } from '../aria/segments.ts';
import { parentOf, shadowOf } from '../dom/tree.ts';
import { isBackingField } from './visibility.ts';

const REMOVES = /close|clear|delete|remove|cancel|dismiss|[×✕✖]/i;
const ACTING =
  '[data-action], [data-toggle], [data-bs-toggle], [data-click], [jsaction], [hx-get], [hx-post], [onclick]';
/** Rows that open, or that can be chosen. */
const WORKED_ROWS =
  ':is(tr, [role=row]):is([aria-expanded], [role=treegrid] [aria-level], [aria-selected][tabindex])';

/** An element as the traversal hands it to a renderer: what it is, and how it shows. */
export interface PageNode {
  readonly element: Element;
  readonly tag: string;
  readonly style: CSSStyleDeclaration;
  readonly display: string;
  /** Nothing for the node around the traversal's root. */
  readonly parent: PageNode | undefined;
  readonly depth: number;
  /** It opened before the range's start, and so in an earlier part. */
  readonly resumed: boolean;
  /** It has lines to itself. */
  readonly block: boolean;
  /** It lays its children out side by side. */
  readonly flexRow: boolean;
  /** It is a few words in such a row. */
  readonly spaced: boolean;
  /** It is transparent, or placed out of sight. Its controls still work. */
  readonly unseen: boolean;
  /** It has `visibility: hidden`, which a child may undo. */
  readonly invisible: boolean;
  /** What does not fit into it is cut off, or scrolls. */
  readonly clips: boolean;
  /** A modal lies over it. */
  readonly covered: boolean;
  /** 1 to 6 for a heading, otherwise 0. */
  readonly headingLevel: number;
  /** For a row of data: its cells by column, with gaps where a cell spans. */
  readonly cells: (Element | undefined)[] | undefined;
  /** It is out of sight until a person opens it. */
  folded: boolean;
  /** Its text is not given: it is unseen, or the renderer has said it already as a control's name. */
  muted: boolean;
  /** The renderer has given a ref to something around it. */
  inControl: boolean;
  /** The button that it is a part of. */
  button: Element | undefined;
  /** Styles are slow to read, so these are filled in when they are first needed. */
  cursor: string | undefined;
  legible: boolean | undefined;
  preformatted: boolean | undefined;
}

/** Stands for what is around a traversal's root. */
export function nodeAround(root: Element, covered: boolean): PageNode {
  const element = parentOf(root) ?? root;
  return {
    element,
    tag: element.localName,
    style: getComputedStyle(element),
    display: 'block',
    parent: undefined,
    depth: 0,
    resumed: true,
    block: true,
    flexRow: false,
    spaced: false,
    unseen: false,
    invisible: false,
    covered,
    clips: false,
    headingLevel: 0,
    cells: undefined,
    folded: false,
    muted: false,
    inControl: false,
    button: undefined,
    cursor: undefined,
    legible: undefined,
    preformatted: undefined,
  };
}

function cursorOf(node: PageNode): string {
  node.cursor ??= node.style.cursor;
  return node.cursor;
}

/** A click on such a label only goes to its control. */
function labelsAControl(label: Element): boolean {
  if (!(label instanceof HTMLLabelElement)) return false;
  const naming = `[aria-labelledby~="${CSS.escape(label.id)}"]`;
  return (
    label.control !== null ||
    (label.id !== '' && (label.getRootNode() as Document).querySelector(naming) !== null)
  );
}

/** Whether something inside a button does another thing than the button, as the cross on a chip does. */
function actsApart(element: Element, button: Element, role: string | undefined): boolean {
  if (role) {
    const words = textOf(element, { seen: true });
    return (
      !/^(button|link)$/.test(role) ||
      (words !== textOf(button, { seen: true }) && !isOnlyChildOf(element, button))
    );
  }
  return (
    button.localName !== 'button' &&
    REMOVES.test(`${iconOf(element)} ${element.getAttribute('class')} ${element.textContent}`)
  );
}

/** A web component draws itself with one button in its shadow root. */
const isOnlyChildOf = (element: Element, host: Element): boolean =>
  shadowOf(host)?.querySelectorAll('button, a[href]').length === 1 &&
  element.getRootNode() === shadowOf(host);

/** Something that a script works through a listener further up, and that only its markup gives away. */
function delegatedRole(node: PageNode): string | undefined {
  const { element, tag } = node;
  if (!element.hasAttributes() && tag !== 'a') return undefined;
  if (element.hasAttribute('role') || tag === 'th' || tag === 'tr') {
    if (element.matches('[role=menubar]')) return 'menubar';
    if (element.matches(WORKED_ROWS) || (element.matches('[aria-sort]') && !element.querySelector(CONTROLS)))
      return 'clickable';
    if (isDateGroup(element)) return 'group';
  }
  if (element instanceof SVGGeometryElement) return undefined;
  const acts =
    tag === 'a'
      ? element.matches(ACTING) || (cursorOf(node) === 'pointer' && !element.matches('[name], [id]:empty'))
      : node.inControl && element.matches(ACTING);
  if (!acts || element.querySelector(CONTROLS)) return undefined;
  // All that a clickable thing holds is that thing.
  const isAll =
    node.inControl &&
    cursorOf(node.parent as PageNode) === 'pointer' &&
    !element.matches(ACTING) &&
    !element.closest('td, [role=cell], [role=gridcell]') &&
    parentOf(element)?.textContent.trim() === element.textContent.trim();
  return isAll ? undefined : tag === 'a' ? 'link' : 'clickable';
}

/** The role under which a node gets a ref, if it gets one. */
export function roleOf(node: PageNode): string | undefined {
  const { element, inControl } = node;
  const parent = node.parent as PageNode;
  if (node.invisible) return undefined;
  const role = controlRole(element);
  if (node.button && !actsApart(element, node.button, role)) return undefined;
  if (role) {
    const showsOuterValue = inControl && element.matches('span[role=textbox][aria-readonly=true]');
    return showsOuterValue || (role !== 'link' && isBackingField(element)) ? undefined : role;
  }
  if (node.tag === 'label' && labelsAControl(element)) return undefined;
  if (!inControl && (node.tag === 'canvas' || node.tag === 'svg') && isGraphic(element)) return 'graphic';
  if (node.block && node.clips && scrolls(element, node.style)) return 'pane';
  // A drawing takes the pointer on transparent shapes, such as a wide stroke along a thin wire.
  if (node.muted && !inControl && (parent.muted || !(element instanceof SVGGeometryElement)))
    return undefined;
  if (node.tag === 'body' || node.tag === 'html') return undefined;
  const loose =
    delegatedRole(node) ??
    looseRole(element, cursorOf(node) === cursorOf(parent) ? undefined : cursorOf(node), inControl);
  const isTitled =
    element instanceof SVGGeometryElement && !inControl && element.matches('[aria-label], :has(> title)');
  return loose ?? (isTitled && isGraphic(element.ownerSVGElement as Element) ? 'hoverable' : undefined);
}
