/** Runs in the page's own world. It reads and writes a code editor's whole document through the editor's API. */
import { tell } from '../dom/events.ts';
import { EDITOR_SIGNAL, type EditorDocument } from '../dom/signals.ts';

/** Lines and columns count from 0. */
interface Place {
  offset: number;
  line: number;
  column: number;
}

interface Adapter {
  read(): EditorDocument;
  /** One edit that can be undone, and that tells the page's listeners as a paste would. */
  replace(from: Place, to: Place, text: string): void;
  moveCaret(to: Place): void;
}

// biome-ignore lint/suspicious/noExplicitAny: the page's own objects, in whichever version it has
type Foreign = any;

function codeMirror6({ cmTile, cmView }: Foreign): Adapter | undefined {
  const view = cmTile?.root?.view ?? cmView?.rootView?.view ?? cmView?.view;
  if (!view?.state) return undefined;
  return {
    read: () => ({
      text: view.state.doc.toString(),
      readOnly: view.state.readOnly || view.contentDOM.contentEditable === 'false',
    }),
    replace(from, to, text) {
      const insert = text.replaceAll('\n', view.state.lineBreak);
      view.dispatch({ changes: { from: from.offset, to: to.offset, insert }, userEvent: 'input.paste' });
    },
    moveCaret: ({ offset }) => view.dispatch({ selection: { anchor: offset }, scrollIntoView: true }),
  };
}

function codeMirror5({ CodeMirror: editor }: Foreign): Adapter | undefined {
  if (!editor?.getValue) return undefined;
  const at = ({ line, column }: Place): object => ({ line, ch: column });
  return {
    read: () => ({ text: editor.getValue('\n'), readOnly: Boolean(editor.getOption('readOnly')) }),
    replace: (from, to, text) =>
      editor.replaceRange(text.replaceAll('\n', editor.lineSeparator?.() ?? '\n'), at(from), at(to), 'paste'),
    moveCaret: (to) => editor.setCursor(at(to)),
  };
}

function ace({ env }: Foreign): Adapter | undefined {
  const editor = env?.editor;
  if (!editor?.session) return undefined;
  const at = ({ line, column }: Place): object => ({ row: line, column });
  return {
    read: () => ({
      text: editor.session.getDocument().getAllLines().join('\n'),
      readOnly: Boolean(editor.getReadOnly()),
    }),
    replace: (from, to, text) => editor.session.replace({ start: at(from), end: at(to) }, text),
    moveCaret: ({ line, column }) => editor.gotoLine(line + 1, column, false),
  };
}

const MONACO_REGISTRY = '_codeEditors';
const monacoRegistries: WeakRef<object>[] = [];

/**
 * A bundled Monaco has no global, and its elements do not lead to their editors. Its editor service assigns its
 * registry of editors to a member of this name, which an inherited setter gets to see.
 */
export function noticeMonaco(): void {
  Reflect.defineProperty(Object.prototype, MONACO_REGISTRY, {
    configurable: true,
    set(this: object, value: unknown): void {
      const plain = { value, writable: true, enumerable: true, configurable: true };
      Reflect.defineProperty(this, MONACO_REGISTRY, plain);
      if (value && typeof value === 'object') monacoRegistries.push(new WeakRef(value));
    },
  });
}

function monaco(element: Foreign): Adapter | undefined {
  const editors: Foreign[] = [
    ...monacoRegistries.flatMap((registry) => Object.values(registry.deref() ?? {})),
    ...((window as Foreign).monaco?.editor?.getEditors?.() ?? []),
  ];
  const editor = editors.find((one) => one?.getDomNode?.() === element);
  if (!editor?.getModel()) return undefined;
  return {
    read: () => ({
      text: editor.getModel().getLinesContent().join('\n'),
      readOnly: Boolean(editor.getRawOptions().readOnly),
    }),
    replace(from, to, text) {
      const start = { startLineNumber: from.line + 1, startColumn: from.column + 1 };
      const range = { ...start, endLineNumber: to.line + 1, endColumn: to.column + 1 };
      editor.pushUndoStop();
      editor.executeEdits('paste', [{ range, text }]);
      editor.pushUndoStop();
    },
    moveCaret({ line, column }) {
      editor.setPosition({ lineNumber: line + 1, column: column + 1 });
      editor.revealLine(line + 1);
    },
  };
}

function placeIn(text: string, offset: number): Place {
  const lines = text.slice(0, offset).split('\n');
  return { offset, line: lines.length - 1, column: (lines.at(-1) as string).length };
}

const splitsPair = (text: string, offset: number): boolean => /[\uDC00-\uDFFF]/.test(text[offset] ?? '');

/** Replaces only what differs, so that folds, marks and protected ranges elsewhere stay. */
function write(adapter: Adapter, text: string): void {
  const { text: old, readOnly } = adapter.read();
  if (readOnly) return;
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  if (head > 0 && splitsPair(old, head)) head--;
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  if (splitsPair(old, old.length - tail)) tail--;
  const end = text.length - tail;
  if (old !== text)
    adapter.replace(placeIn(old, head), placeIn(old, old.length - tail), text.slice(head, end));
  if (adapter.read().text === text) adapter.moveCaret(placeIn(text, end));
}

function answer(event: Event): void {
  event.stopImmediatePropagation();
  const [element] = event.composedPath();
  const { detail } = event as CustomEvent<string | null>;
  try {
    const adapter = codeMirror6(element) ?? codeMirror5(element) ?? ace(element) ?? monaco(element);
    if (!adapter) return;
    if (detail !== null) write(adapter, detail);
    tell(EDITOR_SIGNAL.answer, JSON.stringify(adapter.read()));
  } catch {
    // With no answer the editor counts as out of reach, and a write is judged by reading it back.
  }
}

export function answerForEditors(): void {
  addEventListener(EDITOR_SIGNAL.ask, answer, true);
}
