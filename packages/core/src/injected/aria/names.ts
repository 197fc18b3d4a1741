import { GENERIC_ALT } from '../../shared/lexicon.ts';
import { clip, oneLine } from '../../shared/marks.ts';
import { trackedElements } from '../dom/dependencies.ts';
import { isWithheld } from '../dom/entries.ts';
import { CONCEALED, isConcealed } from '../dom/passwords.ts';
import { generatedText, mayGenerate } from '../dom/style-sheets.ts';
import { isElement, isText, labelsOf, someChild } from '../dom/tree.ts';
import { ariaOf } from './internals.ts';
import { AREA_ROLES, controlRole, FIELD_ROLES, statedRole } from './roles.ts';
import { withMarks } from './text-styles.ts';

const MAX_NAME = 1000;
export const MAX_LOOSE_NAME = 80;
const MAX_NAME_NODES = 400;
const UNSPOKEN = new Set(['script', 'style', 'noscript', 'template', 'select', 'textarea', 'title']);
/** The items below an item of a tree or a menu have names of their own. */
const BRANCHES = '[role=group], [role=treeitem], [role=menu]';
const ICON_GLYPHS = /[\uE000-\uF8FF]/g;
const BUTTON_DEFAULTS: Record<string, string> = { submit: 'Submit', reset: 'Reset', button: '' };

const trimmed = (element: Element, name: string): string => element.getAttribute(name)?.trim() ?? '';

/** What stands for an element in place of its content. */
function alternative(element: Element): string {
  const label = ariaOf(element, 'aria-label')?.trim();
  if (label) return label;
  if (element instanceof SVGElement) return element.querySelector(':scope > title')?.textContent ?? '';
  if (element.localName !== 'img' && element.localName !== 'area') return '';
  const alt = trimmed(element, 'alt');
  return (GENERIC_ALT.test(alt) && trimmed(element, 'title')) || alt;
}

/** An element's text as it is spoken, or with `seen` as it is drawn. `except` is left out. `marked`: with the marks of its styles. */
export function textOf(
  root: Element,
  { seen = false, marked = false, except = undefined as Element | undefined } = {},
): string {
  let text = '';
  let nodes = 0;
  const hiddenRoot = !seen && except !== undefined && !root.checkVisibility();
  const inTree = root.matches('[role=treeitem], [role=menuitem]');
  const wordsOf = (node: Text): string => {
    const [words, parent] = [node.data.slice(0, MAX_NAME * 4), node.parentElement];
    return marked && parent && parent !== root
      ? withMarks(words, node, getComputedStyle(parent), root)
      : words;
  };
  const add = (node: Node): boolean => {
    if (isText(node)) text += isConcealed(node) ? CONCEALED : wordsOf(node);
    else if (
      isElement(node) &&
      node !== except &&
      !UNSPOKEN.has(node.localName) &&
      !(inTree && node.matches(BRANCHES))
    )
      addElement(node);
    return ++nodes > MAX_NAME_NODES;
  };
  const addElement = (element: Element): void => {
    if (++nodes > MAX_NAME_NODES || (!seen && element.getAttribute('aria-hidden') === 'true')) return;
    const { display, visibility } = getComputedStyle(element);
    if (!hiddenRoot && (display === 'none' || visibility !== 'visible')) return;
    const gap = (display === 'inline' || display === 'contents') && element.localName !== 'br' ? '' : ' ';
    const before = text.length;
    text += gap + (seen ? '' : alternative(element));
    if (text.length === before + gap.length) addContent(element);
    if (!seen && text.length === before + gap.length) text += trimmed(element, 'title');
    text += gap;
  };
  const addContent = (element: Element): void => {
    if (isWithheld(element)) return;
    // What an editor generates is the hint in an empty field.
    const generates = mayGenerate(element) && !(element as HTMLElement).isContentEditable;
    if (generates) text += generatedText(element, '::before')?.text ?? '';
    someChild(element, add);
    if (generates) text += generatedText(element, '::after')?.text ?? '';
  };
  addContent(root);
  return clip(oneLine(text.replace(ICON_GLYPHS, '')), MAX_NAME);
}

export const seenText = (root: Element, except?: Element | null): string =>
  textOf(root, { seen: true, except: except ?? undefined });

/** What a widget shows while it is closed. */
export function faceOf(widget: Element): string {
  return seenText(widget, widget.querySelector('[role=listbox], [role=menu]'));
}

/** The elements that an attribute such as `aria-labelledby` lists by id. */
export function referenced(element: Element, name: string): readonly Element[] {
  const ids = element.getAttribute(name);
  if (!ids) return [];
  const root = element.getRootNode() as Document;
  const list = ids.split(/\s+/);
  return trackedElements(() => list.flatMap((id) => root.getElementById?.(id) ?? []));
}

/** What a combobox or menu button says that it controls or owns. */
export const popupsOf = (control: Element): Element[] =>
  ['aria-controls', 'aria-owns'].flatMap((name) => referenced(control, name));

function fromLabels(labels: Iterable<Element>, control: Element): string {
  const text = (label: Element): string =>
    alternative(label) || textOf(label, { except: control, marked: true }) || trimmed(label, 'title');
  return [...labels].map(text).join(' ').trim();
}

function nativeName(element: Element): string {
  if (element instanceof HTMLInputElement) {
    const fallback = BUTTON_DEFAULTS[element.type];
    if (fallback !== undefined) return element.value || fallback;
    if (element.type === 'image') return element.alt || element.title || 'Submit';
  }
  return fromLabels(labelsOf(element), element);
}

/** A name that the author gave apart from the content. */
export function labelOf(element: Element): string {
  const labels = referenced(element, 'aria-labelledby');
  // A dropdown's button often adds its own face to its label. That is its value, and changes.
  const isValue = (label: Element): boolean =>
    (element.contains(label) && !label.ariaLabel) || label.matches('[role=option], [role=option] *');
  const isCombobox = labels.length > 0 && statedRole(element) === 'combobox';
  const outer =
    isCombobox || element.hasAttribute('aria-haspopup') ? labels.filter((one) => !isValue(one)) : [];
  return oneLine(
    fromLabels(outer, element) || (isCombobox ? '' : fromLabels(labels, element)) || alternative(element),
  );
}

/** The accessible name of a control, or the opening words of anything else that has a ref. */
export function nameOf(element: Element, role: string): string {
  const label = labelOf(element) || oneLine(nativeName(element));
  if (label) return clip(label, MAX_NAME);
  if (!FIELD_ROLES.has(role) && !AREA_ROLES.has(role)) {
    const isControl = role === controlRole(element) || role === statedRole(element);
    const text = textOf(element, { seen: !isControl, marked: true });
    if (text) return isControl ? text : clip(text, MAX_LOOSE_NAME);
  }
  const hints = ['title', 'placeholder', 'aria-placeholder', 'data-placeholder'];
  return clip(oneLine(hints.map((name) => trimmed(element, name)).find(Boolean) ?? ''), MAX_NAME);
}
