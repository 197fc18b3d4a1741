/** What a part of the page says about the record that it shows. */

import { oneLine } from '../../shared/marks.ts';
import { fitsTicks, withTicks } from '../activity/ticks.ts';
import { CONTROLS, DIALOGS } from '../aria/roles.ts';
import { documentOf, drawnLines, isCodeEditor } from '../dom/editors.ts';
import { isWithheld } from '../dom/entries.ts';
import { CONCEALED, isConcealed } from '../dom/passwords.ts';
import { isElement, isRendered, isText, someChild } from '../dom/tree.ts';

/** One text that a person reads: words, the value of a field, or the name of a picture. */
export interface Word {
  text: string;
  /** The text with its ticking numbers marked, if it has any. */
  ticking?: string | undefined;
  /** It is the face of a control: of a button, or of a link or the like. */
  face?: 'button' | 'other' | undefined;
}

export interface Facts {
  words: Word[];
  controls: number;
  /** All its text, shown or hidden. */
  source: string;
  /** Whether the pointer is over it, and whether the focus is in it. */
  touch: string;
  /** The id that the page gives the record. */
  key: string;
}

const MAX_WORDS = 200;
const MAX_ELEMENTS = 1500;
const MAX_LENGTH = 2000;
const KEY = /^(href|row-id|data-([\w-]*-)?(id|key|uid|uuid|pk))$/;
const SILENT = 'script, style, template, noscript, .cm-gutters';
/** What is in these serves the whole page. */
export const SHARED = 'nav, search, [role=navigation], [role=tablist], [role=search], [role=menubar]';
/** What opens over a record, or serves the whole page, is no part of it. */
const APART = `${SILENT}, ${DIALOGS}, ${SHARED}, [role=menu], [role=tooltip], [role=listbox], [popover]`;
export const FIELDS =
  'input:not([type=hidden], [type=checkbox], [type=radio], [type=file], [type=submit], [type=button]), select, textarea';
export const BUTTONS = 'button, [role=button], input[type=submit], input[type=button]';

/** Where an element leads, and the id that the page gives it. Two that look the same may differ in these. */
export function keyOf(element: Element): string {
  if (element instanceof SVGElement || !element.hasAttributes()) return '';
  const names = element.getAttributeNames().filter((name) => KEY.test(name));
  return names.map((name) => element.getAttribute(name)?.slice(0, MAX_LENGTH)).join(' ');
}

/** What stands for the element in the place of its children, if anything does. */
function standInFor(element: Element): string | undefined {
  if (isWithheld(element)) return '';
  // What an editor draws falls into other pieces as it colours its text.
  if (isCodeEditor(element)) return documentOf(element)?.text ?? drawnLines(element);
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLInputElement)
    return element.matches(`${FIELDS}, ${BUTTONS}`) ? element.value : '';
  return element instanceof HTMLImageElement ? element.alt : undefined;
}

export function factsOf(parts: readonly Node[], maxWords = MAX_WORDS): Facts {
  const words: Word[] = [];
  const values: Word[] = [];
  let [run, ticking, source] = ['', '', ''];
  let [elements, controls] = [0, 0];

  // Frameworks split one text into several nodes.
  function endRun(face: Word['face']): void {
    const text = run && oneLine(run);
    const ticks = ticking === run ? undefined : ticking.replace(/\s+/g, ' ').trim();
    if (text) words.push({ text, ticking: ticks, face });
    run = ticking = '';
  }

  function write(text: string, withTicking = text): void {
    run += text.slice(0, MAX_LENGTH);
    ticking += withTicking.slice(0, MAX_LENGTH);
  }

  function addElement(element: Element, outer: Word['face']): void {
    const isControl = element.matches(CONTROLS);
    const isField = isControl && element.matches(FIELDS);
    const face = outer ?? (!isControl || isField ? undefined : element.matches(BUTTONS) ? 'button' : 'other');
    const [before, value] = [words.length, standInFor(element)];
    if (value === undefined) someChild(element, (child) => add(child, face));
    else write(value);
    if (value && !face) source += value;
    endRun(face);
    if (words.length === before && !isField)
      write(element.getAttribute('aria-label') ?? element.getAttribute('title') ?? '');
    endRun(face);
    if (isControl) controls++;
    if (isField) values.push(...words.slice(before));
  }

  function add(node: Node, face?: Word['face']): boolean {
    if (isText(node)) {
      source += node.data.slice(0, MAX_LENGTH);
      if (isConcealed(node)) write(CONCEALED);
      else write(node.data, withTicks(node));
    } else if (isElement(node) && !node.matches(parts.includes(node) ? SILENT : APART)) {
      endRun(face);
      elements++;
      if (isRendered(node)) addElement(node, face);
      else source += node.textContent.slice(0, MAX_LENGTH);
    }
    return words.length >= maxWords || elements > MAX_ELEMENTS;
  }

  parts.some((part) => add(part));
  endRun(undefined);
  const all = parts.filter(isElement);
  return {
    // Beside its label alone, a field's value is its own state.
    words: controls === 1 && parts.length === 1 ? words.filter((word) => !values.includes(word)) : words,
    controls,
    source,
    touch: [':hover', ':focus-within'].map((state) => all.some((part) => part.matches(state))).join(),
    key: all.length === 1 ? keyOf(all[0] as Element) : '',
  };
}

/** Whether `now` reads as `before` did, but for its ticking digits. */
export const readsAs = (now: Word, before: Word): boolean =>
  now.text === before.text || (now.ticking !== undefined && fitsTicks(before.text, now.ticking));

export const readAlike = (now: Word[], before: Word[]): boolean =>
  now.length === before.length && now.every((word, at) => readsAs(word, before[at] as Word));

/** The words that went and those that came, in whatever order they stand. */
export function differenceOf(before: Word[], now: Word[]): { gone: Word[]; come: Word[] } {
  const gone = [...before];
  const come = now.filter((word) => {
    const at = gone.findIndex((old) => readsAs(word, old));
    return at < 0 || !gone.splice(at, 1);
  });
  return { gone, come };
}
