import { createInterface } from 'node:readline';
import { login as signIn } from '@tabwarden/core';
import { type Command, printable } from '../command.ts';

export const login: Command = {
  summary:
    'Sign in by hand in a window, and keep the logins in a profile. Close the window or press Enter to end',
  positionals: ['url'],
  async run({ positionals: [url = ''], settings }, interrupt) {
    const enter = new AbortController();
    // Not a terminal interface, so that Ctrl+C stays a signal.
    const keyboard = createInterface({ input: process.stdin }).on('line', () => enter.abort());
    const result = await signIn(settings, url, {
      signal: AbortSignal.any([interrupt, enter.signal]),
      onMessage: (message) => console.error(printable(message)),
    });
    keyboard.close();
    process.stdin.destroy();
    return result;
  },
  show({ ok, changed, profile, cookies, origins }) {
    if (!ok) return '';
    return `${changed ? 'Saved in' : 'Nothing new for'} ${profile}. Cookies: ${cookies}; sites with localStorage: ${origins}.`;
  },
};
