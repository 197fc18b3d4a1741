import * as z from 'zod';
import type { Frame } from '../browser/cdp/frame.ts';
import {
  focusedFrame,
  isForeignKey,
  type Keys,
  pressKeys,
  requireFrameFocus,
  withKeys,
} from '../browser/tab/keys.ts';
import { inEveryFrame } from '../browser/tab/settle.ts';
import { TabwardenError } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import { type ActionContext, defineAction } from './action.ts';
import { ref } from './fields.ts';
import { ownText } from './output.ts';

const MODIFIERS = ['Control', 'Shift', 'Alt', 'Meta', 'ControlOrMeta', 'ControlLeft'];
const NAMED = [
  ...MODIFIERS,
  ...[
    'Enter',
    'Escape',
    'Tab',
    'Space',
    'Backspace',
    'Delete',
    'Insert',
    'Home',
    'End',
    'PageUp',
    'PageDown',
  ],
  ...['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'ContextMenu', 'CapsLock'],
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
];
const SPELLINGS = new Map([
  ...NAMED.map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries({ ctrl: 'Control', cmd: 'Meta', command: 'Meta', option: 'Alt', mod: 'ControlOrMeta' }),
  ...Object.entries({
    esc: 'Escape',
    return: 'Enter',
    del: 'Delete',
    spacebar: 'Space',
    pgup: 'PageUp',
    pgdn: 'PageDown',
  }),
  ...Object.entries({ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', plus: '+' }),
]);

function keyName(written: string): string | undefined {
  if (/^[!-~]$/.test(written) || isForeignKey(written)) return written;
  const code = /^(?:Key([A-Z])|Digit(\d))$/.exec(written);
  return code
    ? (code[1] ?? code[2])?.toLowerCase()
    : SPELLINGS.get(written.toLowerCase().replace(/[\s_-]/g, ''));
}

export const modifiers = z
  .array(z.string().max(60))
  .max(5)
  .transform((written, issues) => {
    const names = written
      .flatMap((one) => one.split(/[\s,+]+/))
      .filter(Boolean)
      .map((one) => keyName(one) ?? one);
    if (names.some((name) => !MODIFIERS.includes(name)))
      issues.addIssue({ code: 'custom', message: 'must be among Control, Shift, Alt and Meta' });
    return names;
  });

/** `ctrl+A` becomes `Control+a`. */
const key = z
  .string()
  .max(60)
  .transform((written, issues) => {
    const parts =
      written === ' '
        ? ['Space']
        : written
            .normalize()
            .trim()
            .split(/\s*\+\s*(?=.)/);
    const names = parts.map(keyName);
    const wrong = parts.find(
      (_, index) => !names[index] || (index < parts.length - 1 && !MODIFIERS.includes(names[index])),
    );
    if (wrong !== undefined) {
      const message = `"${wrong}" is not a key or modifier.${didYouMean(wrong, NAMED)} Give one such as Enter, a or Control+a`;
      issues.addIssue({ code: 'custom', message });
    }
    const shortcut = names.length > 1 && !names.includes('Shift');
    return names.map((name) => (shortcut && name?.length === 1 ? name.toLowerCase() : name)).join('+');
  });

function clipboardOf({ memory, secrets }: ActionContext): string {
  const text = memory.clipboard;
  secrets.typed.note(text);
  if (secrets.redact(text) === text) return text;
  throw new TabwardenError('secret_not_allowed', 'What was copied holds a secret, so it is not pasted.');
}

export const typesCharacter = (key: string): boolean => /^(Shift\+)?.$/.test(key);

const PASTE = /(Control(Left)?|Meta)\+(Shift\+)?v$|Shift\+Insert$/i;

/** `frame` is the one that has the focus. */
async function pressAnywhere(context: ActionContext, frame: Frame, combination: string): Promise<void> {
  const { tab } = context;
  if (!PASTE.test(combination)) return tab.bounded(pressKeys(tab, combination));
  const text = clipboardOf(context);
  const taken = (await frame.call('focusedField', false)) && (await frame.call('paste', text));
  if (!taken && text) await tab.bounded(tab.page.keyboard.insertText(text));
}

async function pressIn(context: ActionContext, keys: Keys, combination: string): Promise<void> {
  const { frame, target } = keys.element;
  const text = PASTE.test(combination) ? clipboardOf(context) : undefined;
  if (text !== undefined && ((await frame.call('pasteHere', target.ref, text)) || !text)) return;
  const { fate } = await (text === undefined ? keys.press(combination) : keys.insert(text));
  if (fate === 'arrived') return;
  const outcome =
    fate === 'cut'
      ? 'as the key went down there, so the key may have had no effect'
      : 'first, so no key was sent';
  throw new TabwardenError(
    'not_actionable',
    `The page moved the focus away from ${target.ref} ${outcome}. Take a snapshot.`,
  );
}

export const pressKey = defineAction({
  summary: 'Press a key such as Enter or Control+a, in ref if given',
  hint: 'such as Control+a',
  input: { key, ref: ref.optional() },
  output: { pressed: ownText },
  effect: 'interacts',
  async run(context, input) {
    const { tabs, tab, memory, secrets, receivers } = context;
    const copying = /(Control(Left)?|Meta)\+[cx]$/.test(input.key);
    const press = async (send: (frame: Frame) => Promise<void>): Promise<{ pressed: string }> => {
      const [frame] = await Promise.all([
        focusedFrame(tab),
        inEveryFrame(tab, (frame) => frame.call('expectInput', null)),
      ]);
      await receivers.check(tabs, frame);
      const field = await frame.call('focusedField', copying);
      if (copying) memory.clipboard = field?.selection || memory.clipboard;
      const types = typesCharacter(input.key);
      if (field?.password && (types || PASTE.test(input.key))) await receivers.beforePassword(tabs, frame);
      if (types) secrets.typed.noteKey(input.key.slice(-1));
      await send(frame);
      const secret = field?.password && types;
      return { pressed: secret ? '[hidden]' : input.key };
    };
    if (!input.ref) return press((frame) => pressAnywhere(context, frame, input.key));
    const element = context.element(input.ref);
    return withKeys(tab, element, async (keys) => {
      await context.retryUntilActionable(async () => {
        await element.frame.call('focus', element.target);
        await requireFrameFocus(element);
      });
      return press(() => pressIn(context, keys, input.key));
    });
  },
});
