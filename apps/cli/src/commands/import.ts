import type { Result, Settings } from '@tabwarden/core';
import { absolute, copyLogins, type Imported, readBrowser, toFailure } from '@tabwarden/core/internal';
import type { Command } from '../command.ts';
import { cookiesOf } from '../import/cookies.ts';
import { readExport } from '../import/file.ts';

/** `source` is a file, or the CDP URL of a running browser. */
export function importLogins(
  settings: Settings,
  source: string,
  signal: AbortSignal = new AbortController().signal,
): Promise<Result<Imported>> {
  return copyLogins(settings, async (wanted, losses) => {
    if (!/^(http|ws)s?:\/\//i.test(source) || !URL.canParse(source)) return readExport(absolute(source));
    const { cookies, items } = await readBrowser(source, wanted, losses, signal);
    return [...cookiesOf(cookies), ...items];
  }).catch(toFailure);
}

type Row = Imported['taken'][number] & { reason?: string };

function describe({ host, cookies, items, databases, reason }: Row): string {
  const counts = Object.entries({ cookie: cookies, 'localStorage item': items, database: databases })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`);
  return `${reason ? 'Left' : 'Took'} ${host}: ${counts.join(', ')}${reason ? ` (${reason})` : ''}`;
}

export const importCommand: Command = {
  summary:
    "Copy the logins of --allow-host into --profile, from a storageState file, a cookies.txt, a cookie extension's JSON or a running browser",
  positionals: ['file or CDP URL'],
  run: ({ positionals: [source = ''], settings }, signal) => importLogins(settings, source.trim(), signal),
  show({ ok, profile, taken = [], left = [], logins_not_saved: lost }) {
    const rows = [...(taken as Row[]), ...(left as Row[])].map(describe);
    return [...rows, ...(lost ? [lost] : []), ...(ok ? [`Saved in ${profile}.`] : [])].join('\n');
  },
};
