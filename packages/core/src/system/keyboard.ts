/** A Mac has other keys for the same commands. Callers name the keys of a PC, since they do not know where the browser runs. */
import type { Platform } from './platform.ts';

/** Where a Mac does not simply have Command for Control. */
const ON_A_MAC = new Map([
  ['Home', 'Meta+ArrowUp'],
  ['End', 'Meta+ArrowDown'],
  ['ArrowLeft', 'Alt+ArrowLeft'],
  ['ArrowRight', 'Alt+ArrowRight'],
  ['Backspace', 'Alt+Backspace'],
  ['Delete', 'Alt+Delete'],
  ['Tab', 'Control+Tab'],
  ['Space', 'Control+Space'],
  ['y', 'Shift+Meta+z'],
]);

const isCommand = (name: string): boolean => name === 'Control' || name === 'ControlOrMeta';

/** The key to hold down for a modifier. `ControlLeft` is the Control key itself on every system. */
export function modifierOn(platform: Platform, name: string): string {
  if (isCommand(name)) return platform === 'darwin' ? 'Meta' : 'Control';
  return name === 'ControlLeft' ? 'Control' : name;
}

/** The modifiers and then the key with which a browser on that system does what `combination` does on a PC. */
export function keysOn(platform: Platform, combination: string): string[] {
  const modifiers = combination.split(/\+(?=.)/);
  const key = modifiers.pop() as string;
  const others = modifiers.filter((name) => name !== 'Shift');
  const only = others.length === 1 ? (others[0] as string) : '';
  if (platform !== 'darwin') {
    // Models that think of a Mac write its shortcuts.
    const asControl = only === 'Meta' && /^[a-z]$/i.test(key);
    return [
      ...modifiers.map((name) => (asControl && name === only ? 'Control' : modifierOn(platform, name))),
      key,
    ];
  }
  const own = isCommand(only) && ON_A_MAC.get(key);
  if (own) return [...new Set([...modifiers.filter((name) => name !== only), ...own.split('+')])];
  // With Meta beside it, Control cannot stand for Meta.
  const kept = modifiers.includes('Meta') ? 'Control' : undefined;
  return [...modifiers.map((name) => (name === kept ? name : modifierOn(platform, name))), key];
}

/** The system that a user agent names, by the rule that Playwright has too. */
export function platformOf(userAgent: string): Platform {
  return userAgent.includes('Windows') ? 'win32' : userAgent.includes('Macintosh') ? 'darwin' : 'linux';
}

/** A user agent for which `platformOf` gives that system. */
export function withPlatform(userAgent: string, platform: Platform): string {
  const name = platform === 'win32' ? 'Windows' : platform === 'darwin' ? 'Macintosh' : '';
  return platformOf(userAgent) === platform
    ? userAgent
    : `${userAgent.replace(/Windows|Macintosh/g, '')} ${name}`;
}
