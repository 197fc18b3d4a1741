import { learnHosts } from '@tabwarden/core';
import { type Command, printable } from '../command.ts';
import { untilEnter } from '../keyboard.ts';

export const learn: Command = {
  summary: 'Open a site in a window, and print a settings file with the hosts that it needed',
  positionals: ['url'],
  // The setting of this name is on unless it is turned off, and here the window is the default.
  flags: { headless: { summary: 'Only load the page, with no window' } },
  async run({ positionals: [url = ''], settings, flags }, signal) {
    const result = await (flags.headless
      ? learnHosts({ ...settings, headless: true }, url, { signal })
      : untilEnter(signal, (options) => learnHosts({ ...settings, headless: false }, url, options)));
    // Apart from the settings, so that those can be redirected into a file.
    if (result.ok && !flags.json)
      for (const { host, reason } of result.left_out) console.error(printable(`Left out ${host}: ${reason}`));
    return result;
  },
  show: ({ ok, settings }) => (ok ? JSON.stringify(settings, null, 2) : ''),
};
