import { clip, oneLine } from '../../shared/marks.ts';
import { labelOf, nameOf, textOf } from '../aria/names.ts';
import { CONTROLS, controlRole, FIELD_ROLES } from '../aria/roles.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { closest, isRendered, queryDeep } from '../dom/tree.ts';
import { markFor } from '../refs/identity.ts';

export interface FormControl {
  ref: string;
  kind: 'text' | 'choice' | 'checkbox' | 'radio' | 'file' | 'submit' | 'button';
  name: string;
  /** The legend over it. */
  group: string;
  /** Its `name` attribute, then other things that a caller may know it by. */
  aliases: string[];
  options: string[];
  /** The same for the controls of one form. */
  form: string;
}

const MAX_CONTROLS = 1000;

function kindOf(element: Element, role: string): FormControl['kind'] | undefined {
  const { type, form } = element as HTMLInputElement;
  if (type === 'file') return 'file';
  if (role === 'checkbox' || role === 'switch') return 'checkbox';
  if (role === 'radio') return 'radio';
  if (FIELD_ROLES.has(role)) return element.localName === 'select' ? 'choice' : 'text';
  if (role !== 'button' || type === 'reset' || element.localName === 'summary') return undefined;
  return form && (type === 'submit' || type === 'image') ? 'submit' : 'button';
}

function groupOf(element: Element): string {
  const group = closest(element, (at) => at.matches('fieldset, [role=radiogroup], [role=group]'));
  const legend = group?.querySelector('legend');
  return (group && labelOf(group)) || (legend ? textOf(legend) : '');
}

/** The text just before a field that has no label of its own, as in the cell to its left. */
function textBefore(element: Element): string {
  for (let at: Node | null = element, up = 0; at && up < 3; at = at.parentNode, up++) {
    for (let before = at.previousSibling; before; before = before.previousSibling) {
      if (before instanceof Element && (before.matches(CONTROLS) || before.querySelector(CONTROLS)))
        return '';
      const text = before instanceof Comment ? '' : oneLine(before.textContent ?? '');
      if (text) return clip(text, 80);
    }
  }
  return '';
}

/** The fields and buttons that a person could use. A styled label may stand in for a hidden input. */
export function formControls(): FormControl[] {
  const controls: FormControl[] = [];
  for (const element of queryDeep(document, CONTROLS)) {
    const role = controlRole(element) ?? '';
    const kind = kindOf(element, role);
    const { labels, form, value } = element as HTMLInputElement;
    const isToggle = kind === 'radio' || kind === 'checkbox';
    const shown = isRendered(element) || (kind !== 'text' && [...(labels ?? [])].some(isRendered));
    if (!kind || !shown || controls.length >= MAX_CONTROLS) continue;
    const attributes = ['name', 'id', 'placeholder'].map((name) => element.getAttribute(name) ?? '');
    const owner = form ?? closest(element, (at) => at.matches('form, [role=form], dialog'));
    const after = isToggle ? oneLine(element.nextSibling?.textContent ?? '') : '';
    controls.push({
      ref: markFor(element, role),
      kind,
      name: nameOf(element, role) || clip(after, 80) || textBefore(element),
      group: groupOf(element) || (kind === 'radio' ? (attributes[0] ?? '') : ''),
      aliases: [...attributes, isToggle ? value : ''].filter(Boolean),
      options:
        element instanceof HTMLSelectElement
          ? [...element.options].slice(0, 50).map(({ label }) => label)
          : [],
      form: owner ? String(nodeIdOf(owner)) : '',
    });
  }
  return controls;
}
