import { oneLine } from '../../shared/marks.ts';
import { controlRole } from '../aria/roles.ts';
import { focusedElement, isInside } from '../dom/tree.ts';
import { markFor } from '../refs/identity.ts';

let heldBack = new Set<HTMLInputElement>();
let pressed: EventTarget | undefined;

/** The browser fires `invalid` at each field that holds a submission back. */
export function watchValidation(): void {
  addEventListener('invalid', ({ target }) => heldBack.add(target as HTMLInputElement), true);
  addEventListener('click', (event) => (pressed = event.composedPath()[0]), true);
}

/** That event does not leave a shadow root, but the browser also moves the focus to the first such field. */
function hiddenFault(): HTMLInputElement[] {
  const field = focusedElement();
  const moved = pressed instanceof Node && field && !isInside(pressed, field);
  return moved && field.getRootNode() !== document && field.matches(':user-invalid')
    ? [field as HTMLInputElement]
    : [];
}

export function takeInvalid(): { ref: string; message: string }[] {
  const fields = [...heldBack, ...hiddenFault()].filter(
    (field) => field.isConnected && field.validationMessage,
  );
  heldBack = new Set();
  pressed = undefined;
  return fields.slice(0, 20).map((field) => ({
    ref: markFor(field, controlRole(field) ?? 'textbox'),
    message: oneLine(field.validationMessage),
  }));
}
