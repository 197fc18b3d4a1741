import { markFor } from './identity.ts';
import { oneLine } from './marks.ts';
import { controlRole } from './roles.ts';

let heldBack = new Set<HTMLInputElement>();

const note = ({ target }: Event): void => void heldBack.add(target as HTMLInputElement);

/** The browser fires `invalid` at each field that holds a submission back. The event stays in its shadow root. */
export function watchValidation(root: Window | ShadowRoot): void {
  root.addEventListener('invalid', note, true);
}

export function takeInvalid(): { ref: string; message: string }[] {
  const fields = [...heldBack].filter((field) => field.isConnected && field.validationMessage);
  heldBack = new Set();
  return fields.slice(0, 20).map((field) => ({
    ref: markFor(field, controlRole(field) ?? 'textbox'),
    message: oneLine(field.validationMessage),
  }));
}
