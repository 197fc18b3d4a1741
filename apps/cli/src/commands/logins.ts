import { type LoginList, listLogins, TabwardenError } from '@tabwarden/core';
import type { Command } from '../command.ts';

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
    throw new TabwardenError('invalid_setting', 'Write logins, logins keep <site> or logins forget <site>.');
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
