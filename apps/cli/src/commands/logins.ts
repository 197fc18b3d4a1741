/** The commands in which a person signs in or uses a site, and the list of what that has saved. */
import { createInterface } from 'node:readline';
import { TabwardenError } from '@tabwarden/core';
import {
  type LoginList,
  type LoginOptions,
  listLogins,
  refusal,
  login as signIn,
  watchSite,
  withScheme,
} from '@tabwarden/core/internal';
import { allowlistFor, policyForLearning } from '../allowlist.ts';
import type { Command } from '../command.ts';
import { printable } from '../output.ts';

/** Runs work in which a person uses a window. Enter ends it, as Ctrl+C does. */
async function untilEnter<T>(
  interrupt: AbortSignal,
  work: (options: LoginOptions) => Promise<T>,
): Promise<T> {
  const enter = new AbortController();
  // Not a terminal interface, so that Ctrl+C stays a signal.
  const keyboard = createInterface({ input: process.stdin }).on('line', () => enter.abort());
  try {
    return await work({
      signal: AbortSignal.any([interrupt, enter.signal]),
      onMessage: (message) => console.error(printable(message)),
    });
  } finally {
    keyboard.close();
    process.stdin.destroy();
  }
}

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

function describe({ site, sign_in_origins: origins, with: others }: LoginList['signed_in'][number]): string {
  const notes = [
    origins.length > 0 && `signs in through ${origins.join(', ')}`,
    others.length > 0 && `with data of ${others.join(', ')}`,
  ];
  return [site, 'signed in', ...notes.filter(Boolean)].join('\t');
}

export const logins: Command = {
  summary:
    "List a profile's signed-in sites. `keep <site>` marks one as signed in, and `forget <site>` removes one with its data",
  positionals: ['keep or forget?', 'site?'],
  async run({ positionals: [action, site], settings }) {
    if (action === undefined) return listLogins(settings);
    if ((action === 'keep' || action === 'forget') && site) return listLogins(settings, { action, site });
    throw refusal('Write logins, logins keep <site> or logins forget <site>.');
  },
  show(result) {
    if (!result.ok) return '';
    const { profile, signed_in, withheld } = result as typeof result & LoginList;
    const lines = [
      ...signed_in.map(describe),
      ...withheld.map((site) => `${site}\twithheld: saved by an older version. Keep it or forget it`),
    ];
    return lines.join('\n') || `No site is signed in in ${profile}.`;
  },
};

export const learn: Command = {
  summary: 'Open a site in a window, and print a settings file with the hosts that it needed',
  positionals: ['url'],
  // The setting of this name is on unless it is turned off, and here the window is the default.
  flags: { headless: { summary: 'Only load the page, with no window' } },
  async run({ positionals: [written = ''], settings: given, flags }, signal) {
    const settings = { ...given, headless: Boolean(flags.headless) };
    const url = withScheme(written);
    const policy = policyForLearning(settings, url);
    const decision = await policy.check(url);
    if (!decision.allowed) throw new TabwardenError(decision.code, decision.reason);
    const origins = await (settings.headless
      ? watchSite(settings, policy, decision.url, { signal })
      : untilEnter(signal, (options) => watchSite(settings, policy, decision.url, options)));
    const learned = await allowlistFor(origins, settings, policy);
    if (learned.settings.allowHosts.length === 0)
      throw new TabwardenError('aborted', 'It was stopped before a page had opened. Run it again.');
    // Apart from the settings, so that those can be redirected into a file.
    if (!flags.json)
      for (const { host, reason } of learned.left_out)
        console.error(printable(`Left out ${host}: ${reason}`));
    return { ok: true, ...learned, content_trusted: false };
  },
  show: ({ ok, settings }) => (ok ? JSON.stringify(settings, null, 2) : ''),
};
