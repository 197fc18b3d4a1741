import { login as signIn } from '@tabwarden/core';
import type { Command } from '../command.ts';
import { untilEnter } from '../keyboard.ts';

export const login: Command = {
  summary:
    'Sign in by hand in a window, and keep the logins in a profile. Close the window or press Enter to end',
  positionals: ['url'],
  run: ({ positionals: [url = ''], settings }, signal) =>
    untilEnter(signal, (options) => signIn(settings, url, options)),
  show({ ok, changed, profile, cookies, origins }) {
    if (!ok) return '';
    return `${changed ? 'Saved in' : 'Nothing new for'} ${profile}. Cookies: ${cookies}; sites with stored data: ${origins}.`;
  },
};
