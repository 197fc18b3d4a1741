/** The whole document of a code editor, which draws only the lines in view. page-world/editors.ts answers. */
import { EDITOR_SIGNAL, type EditorDocument } from './signals.ts';

/** Code editors that draw their own text and take keys through a hidden field. */
const DRAWN_EDITORS = '.monaco-editor[data-uri], .CodeMirror, .ace_editor';

export const CODE_EDITORS = `:is(div, pre):is(${DRAWN_EDITORS}), .cm-content`;
const HIDDEN_FIELDS = '.inputarea, .native-edit-context, .ace_text-input, .CodeMirror > div > textarea';

export function isDrawnEditor(element: Element): boolean {
  const tag = element.localName;
  return (tag === 'div' || tag === 'pre') && element.matches(DRAWN_EDITORS);
}

export const isCodeEditor = (element: Element): boolean => element.matches(CODE_EDITORS);

/** The code editor that the element is, takes the keys for, or wraps as a text box. */
export function editorOf(element: Element): Element | undefined {
  if (isCodeEditor(element)) return element;
  if (element.matches(HIDDEN_FIELDS)) return element.closest(DRAWN_EDITORS) ?? undefined;
  const wraps = element.matches('[role=textbox]') && !(element as HTMLElement).isContentEditable;
  return (wraps && element.querySelector(CODE_EDITORS)) || undefined;
}

/** A page can answer in the adapter's place, so nothing about the answer is taken for granted. */
function parse(json: string): EditorDocument | undefined {
  try {
    const { text, readOnly } = JSON.parse(json);
    return typeof text === 'string' ? { text, readOnly: readOnly === true } : undefined;
  } catch {
    return undefined;
  }
}

function ask(editor: Element, detail: string | null): EditorDocument | undefined {
  let answer: EditorDocument | undefined;
  const take = (event: Event): void => {
    answer = parse((event as CustomEvent<string>).detail);
  };
  addEventListener(EDITOR_SIGNAL.answer, take);
  editor.dispatchEvent(new CustomEvent(EDITOR_SIGNAL.ask, { detail, composed: true }));
  removeEventListener(EDITOR_SIGNAL.answer, take);
  return answer;
}

/** Nothing if the element is no code editor, or its API is out of reach. */
export const documentOf = (element: Element): EditorDocument | undefined =>
  isCodeEditor(element) ? ask(element, null) : undefined;

export function setDocument(editor: Element, text: string): void {
  ask(editor, text);
}

export function drawnLines(editor: Element): string {
  const lines = [...editor.querySelectorAll('.view-line, .CodeMirror-line, .ace_line, .cm-line')];
  return lines
    .map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent ?? '' }))
    .sort((a, b) => a.top - b.top)
    .map((line) => line.text.replaceAll('\xA0', ' ').replaceAll('\u200B', ''))
    .join('\n');
}

/** For an editor whose API is out of reach: whether it may hold more than it draws. */
export function mayHoldMore(editor: Element): boolean {
  if (!isDrawnEditor(editor)) return editor.querySelector('.cm-gap') !== null;
  const box = editor.getBoundingClientRect();
  const lines = editor.querySelector('.view-lines, .CodeMirror-sizer, .ace_scrollbar-v > *');
  const { top, height } = lines?.getBoundingClientRect() ?? box;
  // Monaco lets a document scroll until only its last line shows.
  const spare = editor.matches('.monaco-editor') ? 2 : 1;
  return !lines || top < box.top - 8 || height > box.height * spare - (spare - 1) * 30 + 8;
}
