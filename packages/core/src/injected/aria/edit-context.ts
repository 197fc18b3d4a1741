/** Editors that take their text through an `EditContext`, and draw it themselves. */
import { tracked } from '../dom/dependencies.ts';

interface EditContext {
  readonly text: string;
  updateSelection(start: number, end: number): void;
}

export const editContextOf = (element: Element): EditContext | undefined =>
  (element as Element & { editContext?: EditContext | null }).editContext ?? undefined;

const withoutSpace = (text: string): string => text.replace(/[\s\u200B]/g, '');

/** The browser puts input into the context whether the page takes it or not, so text that the page draws outranks it. */
export function textOfEditor(editor: HTMLElement, context: EditContext): string {
  const held = tracked(() => context.text);
  const drawn = editor.localName === 'canvas' ? '' : editor.innerText;
  return ['', withoutSpace(held)].includes(withoutSpace(drawn)) ? held : drawn;
}
