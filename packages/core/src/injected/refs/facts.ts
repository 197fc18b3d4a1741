/** What a part of the page says about the record that it shows. */
import { oneLine } from '../../shared/marks.ts';
import { isPassword } from '../aria/values.ts';
import { isElement, isText, someChild } from '../dom/tree.ts';

export interface Facts {
  /** What a person reads in it: texts, the values of fields, and the names of pictures. */
  words: string[];
  /** What names it unseen: addresses, ids and hidden values. */
  keys: string[];
}

const MAX_WORDS = 60;
const MAX_NODES = 400;
/** Something larger than those limits is a region rather than a record, and is known by how it opens. */
const OPENING_WORDS = 8;
const MAX_LENGTH = 300;
const KEY = /^(href|src|action|formaction|onclick|value|row-id|data-([\w-]*-)?(id|key|path|uid|uuid|pk))$/;
const ONE_TIME = /token|csrf|nonce|verif/i;
const SILENT =
  'script, style, template, output, progress, [role=status], [role=alert], [role=menu], [role=listbox], [role=tooltip]';
/** The children of a tree's item are records of their own. */
const SUBTREE = 'ul, ol, [role=group]';
const FIELDS =
  'input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button]), select, textarea';
const BUTTONS = 'button, [role=button], input[type=submit], input[type=button], a';

export function keysOf(element: Element): string[] {
  // An icon's address and a field's first value are state, and a token is new with each drawing.
  if (element instanceof SVGElement || !element.hasAttributes()) return [];
  const names = element.getAttributeNames().filter((name) => KEY.test(name));
  if (names.length === 0 || element.matches(FIELDS) || ONE_TIME.test(element.getAttribute('name') ?? ''))
    return [];
  return names.map((name) => `${name}=${element.getAttribute(name)?.slice(0, MAX_LENGTH)}`);
}

/** What stands for the element in the place of its children, if anything does. */
function standInFor(element: Element): string | undefined {
  if (isPassword(element)) return '';
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLInputElement)
    return /^(hidden|checkbox|radio|file)$/.test(element.type) ? '' : element.value;
  if (element instanceof HTMLImageElement) return element.alt;
  return element.getAttribute('datetime') ?? undefined;
}

export function factsOf(parts: readonly Node[]): Facts {
  const words: string[] = [];
  const keys: string[] = [];
  let run = '';
  let nodes = 0;
  let controls = 0;
  let fieldAt = -1;
  const isFull = (): boolean => words.length > MAX_WORDS || nodes > MAX_NODES;

  // Frameworks split one text into several nodes.
  function endRun(): void {
    const word = run && oneLine(run);
    if (word) words.push(word.slice(0, MAX_LENGTH));
    run = '';
  }

  function add(node: Node, part: Node): boolean {
    if (isText(node)) run += node.data.slice(0, MAX_LENGTH * 2);
    if (!isElement(node)) return false;
    endRun();
    nodes++;
    const inTree = words.length > 0 && isElement(part) && part.matches('li, [role=treeitem]');
    if (node !== part && (node.matches(SILENT) || (inTree && node.matches(SUBTREE)))) return false;
    const before = words.length;
    const value = standInFor(node);
    keys.push(...keysOf(node));
    if (value === undefined) someChild(node, (child) => add(child, part));
    else run = value.slice(0, MAX_LENGTH * 2);
    endRun();
    const isField = value !== undefined && node.matches(FIELDS);
    if (isField || node.matches(BUTTONS)) controls++;
    if (isField && words.length > before) fieldAt = before;
    if (words.length === before && !isField)
      run = node.getAttribute('aria-label') ?? node.getAttribute('title') ?? '';
    endRun();
    return isFull();
  }

  for (const part of parts) {
    if (isElement(part) && /^[a-z]+[-_]\d+$/i.test(part.id)) keys.push(`id=${part.id}`);
    if (add(part, part)) break;
  }
  endRun();
  if (isFull()) return { words: words.slice(0, OPENING_WORDS), keys: [] };
  // In a row of a label and its field, the value is the field's own state.
  if (controls === 1 && fieldAt >= 0 && words.length > 1) words.splice(fieldAt, 1);
  return { words, keys };
}
