/** Turns a person's mouse and keys into inputs for the page that they have taken over. */
import type { Input } from '../src/api.ts';
import { post } from './api.ts';

const BUTTONS = ['left', 'middle', 'right'] as const;
const NOT_KEYS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;

/** Sends inputs in order, one request at a time. Of several moves in a row only the last is sent. */
export function inputSender(session: string): (input: Input) => void {
  const waiting: Input[] = [];
  let sending = false;
  return async (input) => {
    if (input.type === 'move' && waiting.at(-1)?.type === 'move') waiting.pop();
    waiting.push(input);
    if (sending) return;
    sending = true;
    while (waiting.length > 0) await post(`sessions/${session}/input`, waiting.splice(0, 1000));
    sending = false;
  };
}

/** Where the event is in the page's window, which `picture` shows at another size. */
export function pointOf(
  event: MouseEvent,
  picture: Element,
  size: { width: number; height: number },
): { x: number; y: number } {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return {
    x: ((event.clientX - left) * size.width) / width,
    y: ((event.clientY - top) * size.height) / height,
  };
}

export const pressOf = ({
  button,
  detail,
}: MouseEvent): { button: (typeof BUTTONS)[number]; clicks: number } => ({
  button: BUTTONS[button] ?? 'left',
  clicks: Math.min(Math.max(detail, 1), 3),
});

/** Nothing for a key that stays with this browser: a modifier alone, or the one that pastes. */
export function keyOf(event: KeyboardEvent): string | undefined {
  const { key, shiftKey, altKey } = event;
  // Windows reports AltGr as Control and Alt.
  const commands = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  if (NOT_KEYS.test(key) || (commands && key.toLowerCase() === 'v') || (shiftKey && key === 'Insert'))
    return undefined;
  if ([...key].length === 1 && !commands) return key;
  return [commands && 'ControlOrMeta', altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+');
}
